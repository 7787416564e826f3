/* Whatever cannot be done gets status 2 and one message, and leaves every file as it was. */
#include "tests/cli/fixture.h"

typedef struct refusal {
    const char *command, *message;
    const char *preparation; /* or NULL */
} refusal;

#define ROOM "hexrender room.snap "
#define REFUSAL(command, message) \
    { \
        command, message, NULL \
    }

static void check_refusals(void **state, const refusal *cases, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        hx_scratch *scratch = renew_scratch(state);
        if (cases[i].preparation != NULL) {
            expect(hx_scratch_run(scratch, cases[i].preparation) == 0, scratch,
                   cases[i].preparation);
        }
        char *before = inventory(scratch);
        const int status = hx_scratch_run(scratch, cases[i].command);
        expect(status == 2 && scratch->out_size == 0 && said_only(scratch, cases[i].message),
               scratch, cases[i].command);
        expect_inventory(scratch, before, cases[i].command);
    }
}

static void typos_get_the_nearest_spelling(void **state)
{
    static const refusal cases[] = {
        REFUSAL(ROOM "--colour 256", "no option --colour; did you mean --color?"),
        REFUSAL(ROOM "--ans", "did you mean --ansi?"),
        REFUSAL(ROOM "--fram=2", "did you mean --frame?"),
        REFUSAL(ROOM "turn.path", "use --path turn.path"),
        REFUSAL("hexrender help", "use hexrender --help"),
        REFUSAL(ROOM "-hash", "such as --hash"),
        REFUSAL(ROOM "--color truecolour", "did you mean \"truecolor\"?"),
        REFUSAL(ROOM "--kernel scaler", "did you mean \"scalar\"?"),
        REFUSAL(ROOM "--view conrer --png a.png", "no view \"conrer\"; did you mean \"corner\"?"),
        REFUSAL("hexrender cube.vox --view top", "this scene has no views"),
        REFUSAL("hexrender inof room.snap", "the nearest command is \"info\""),
        REFUSAL("hexrender info room.snap --jsno", "did you mean --json?"),
        REFUSAL(ROOM "--json", "--json does not apply to this command"),
        REFUSAL(ROOM "--ansi out.ans", "use --ansi=out.ans"),
        REFUSAL("hexrender --report out.json room.snap", "use --report=out.json"),
        {ROOM "--text old.txt", "use --text=old.txt", "echo old > old.txt"},
    };
    check_refusals(state, cases, HX_COUNT(cases));
}

static void bad_values_say_what_is_wanted(void **state)
{
    static const refusal cases[] = {
        REFUSAL("hexrender", "name a scene"),
        REFUSAL("hexrender --png room.snap", "the word after --png"),
        REFUSAL("hexrender info", "one scene, not 0"),
        REFUSAL(ROOM "--png", "--png needs a value: FILE"),
        REFUSAL(ROOM "--png --ansi", "--png needs a value"),
        REFUSAL(ROOM "--ansi=", "--ansi needs a value"),
        REFUSAL(ROOM "--help=me", "--help takes no value"),
        REFUSAL(ROOM "--size 0x0", "from 1x1 to 1000x500"),
        REFUSAL(ROOM "--size 80x501", "from 1x1 to 1000x500"),
        REFUSAL(ROOM "--size 4294967376x24", "from 1x1 to 1000x500"),
        REFUSAL(ROOM "--size 80", "such as 120x36"),
        REFUSAL(ROOM "--size 80x24x2", "such as 120x36"),
        REFUSAL(ROOM "--at 1,2", "three distances"),
        REFUSAL(ROOM "--at '1, ,2'", "three distances"),
        REFUSAL(ROOM "--at 1,2,1e99", "from -12000 to 12000"),
        REFUSAL(ROOM "--yaw nan", "--yaw takes degrees"),
        REFUSAL(ROOM "--pitch 90.1", "from -90 to 90"),
        REFUSAL(ROOM "--fov 76", "from 1 to 75"),
        REFUSAL(ROOM "--time -1", "from 0 to 86400"),
        REFUSAL(ROOM "--fps 0", "from 1 to 1000"),
        REFUSAL(ROOM "--threads 0", "from 1 to 64"),
        REFUSAL(ROOM "--frame 1.5", "a whole number"),
        REFUSAL(ROOM "--frames 5:2", "ends before it starts"),
        REFUSAL(ROOM "--path turn.path --frame 7", "no frame 7; the sequence has 0 to 6"),
        REFUSAL(ROOM "--duration 86400", "5184001 frames are more than the limit of 1000000"),
        REFUSAL(ROOM "--time 1 --duration 2", "--time and --duration both choose"),
        REFUSAL(ROOM "--frame 1 --frames 1:2", "--frame and --frames both choose"),
    };
    check_refusals(state, cases, HX_COUNT(cases));
}

static void bad_inputs_are_named(void **state)
{
    static const refusal cases[] = {
        REFUSAL("hexrender lost.snap --png a.png", "lost.snap: cannot open: No such file"),
        REFUSAL(ROOM "--path lost.path", "lost.path: cannot open"),
        REFUSAL("hexrender info .", ".: cannot read: Is a directory"),
        REFUSAL("hexrender - <&-", "<stdin>: cannot read"),
        REFUSAL("hexrender - --path - < room.snap", "only once"),
        REFUSAL("hexrender \"$(printf 'a\\033[2J\\n.snap')\"", "a\\x1b[2J\\x0a.snap: cannot open"),
        {"hexrender cut.vox --png a.png", "cut.vox", "head -c 50 cube.vox > cut.vox"},
        {"hexrender empty.snap", "empty.snap", ": > empty.snap"},
        {"hexrender model.snap", "cube.vox: not a regular file", "rm cube.vox; mkfifo cube.vox"},
        {"hexrender none", "none: no scenes found", "mkdir none"},
        REFUSAL("truncate -s 257M big.vox; hexrender big.vox; s=$?; rm big.vox; exit $s",
                "big.vox: larger than the limit of 256 MiB"),
        REFUSAL("hexrender - < /dev/zero", "<stdin>: larger than the limit of 256 MiB"),
    };
    check_refusals(state, cases, HX_COUNT(cases));
}

static void outputs_never_clash(void **state)
{
    static const refusal cases[] = {
        REFUSAL(ROOM "--ansi --hash", "--ansi and --hash would both write to standard output"),
        REFUSAL(ROOM "--text --png /dev/stdout", "would both write to /dev/stdout"),
        REFUSAL(ROOM "--text=a --hash=./a", "--text and --hash would both write to ./a"),
        {ROOM "--text=a --hash=link", "would both write to link", "ln -s a link"},
        {ROOM "--text --hash=a >> a", "would both write to a", ": > a"},
        REFUSAL(ROOM "--png a.png --png b.png", "--png is given twice"),
        REFUSAL(ROOM "--frames 0:1 --png {frame} --text=0001", "would both write to 0001"),
        REFUSAL(ROOM "--text={frame}.txt", "{frame} is for --png"),
        REFUSAL(ROOM "cube.vox --png a.png", "must hold {name}"),
        REFUSAL(ROOM "cube.vox --report=a.json", "must hold {name}"),
        REFUSAL(ROOM "cube.vox --png -", "must hold {name}"),
        {ROOM "room.vox --png {name}.png", "--png for room.snap and --png for room.vox would both",
         "cp cube.vox room.vox"},
    };
    check_refusals(state, cases, HX_COUNT(cases));
}

static void outputs_never_replace_sources(void **state)
{
    static const char odd_import[] = "mv cube.vox data; sed -i s/cube.vox/data/ model.snap";
    static const refusal cases[] = {
        REFUSAL("hexrender --png model.snap room.snap", "never replaces a scene or a path"),
        REFUSAL(ROOM "--cast turn.path", "never replaces a scene or a path"),
        REFUSAL(ROOM "--text=NEW.VOX", "never replaces a scene or a path"),
        {ROOM "--text=a.txt", "a.txt, which looks like a level", "printf '###\\n#@.\\n' > a.txt"},
        {ROOM "--hash=b", "looks like a level", "cp room.snap a.yaml; ln -s a.yaml b"},
        {ROOM "--report=a.json", "looks like a level",
         "hexrender convert room.snap a.json --to json"},
        {"hexrender audit room.snap --json=a.json", "looks like a level",
         "echo '{\"layers\": [], \"tileheight\": 8}' > a.json"},
        {ROOM "--png a.tsx", "looks like a level", "echo '<tileset name=\"a\"/>' > a.tsx"},
        {ROOM "--png a.png", "would write to model.snap", "ln -s model.snap a.png"},
        {ROOM "--png a.png", "a.png is an input, and --png would", "ln room.snap a.png"},
        REFUSAL("hexrender info model.snap >> cube.vox", "is an input, and info would"),
        REFUSAL(ROOM ">> room.snap", "is an input, and --ansi would"),
        {"hexrender - --text=plan < plan", "plan is an input", "cp room.snap plan"},
        {ROOM "--path keys --hash=keys", "keys is an input", "cp turn.path keys"},
        {"hexrender model.snap --png data", "data is an input", odd_import},
        {"hexrender data.snap model.snap --png {name}", "data is an input",
         "mv cube.vox data; sed -i s/cube.vox/data/ model.snap; cp room.snap data.snap"},
    };
    check_refusals(state, cases, HX_COUNT(cases));
}

static void failed_writes_leave_nothing_behind(void **state)
{
    static const refusal cases[] = {
        REFUSAL(ROOM ">&-", "standard output: cannot write"),
        REFUSAL(ROOM "--text=a.txt --hash >&-", "standard output: cannot write"),
        REFUSAL("hexrender --version >&-", "standard output: cannot write"),
        REFUSAL("hexrender info room.snap > /dev/full", "No space left on device"),
        REFUSAL(ROOM "> /dev/full", "standard output: cannot write: No space left on device"),
        REFUSAL(ROOM "cube.vox --hash > /dev/full", "No space left on device"),
        REFUSAL(ROOM "--text=a.txt --report=/dev/full", "/dev/full: cannot write"),
        REFUSAL(ROOM "--path turn.path --cast /dev/full --png a.png", "/dev/full: cannot write"),
        {"ulimit -f 1; " ROOM "--hash=a --png a.png", "a.png: cannot write: File too large",
         "echo old > a; echo old > a.png"},
        REFUSAL("exit $({ { " ROOM "--duration 60 --png a.png --ansi; echo $? >&3; } |"
                " head -c 1 > /dev/null; } 3>&1)",
                "standard output: cannot write: Broken pipe"),
        REFUSAL(ROOM "--png lost/a.png", "its folder does not exist"),
        REFUSAL(ROOM "--png .", "it is a folder"),
        {ROOM "--png loop", "Too many levels of symbolic links", "ln -s loop loop"},
        REFUSAL(ROOM "--png $(printf %05000d 0)", "at most 4095 bytes"),
    };
    check_refusals(state, cases, HX_COUNT(cases));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        CLI_TEST(typos_get_the_nearest_spelling), CLI_TEST(bad_values_say_what_is_wanted),
        CLI_TEST(bad_inputs_are_named),           CLI_TEST(outputs_never_clash),
        CLI_TEST(outputs_never_replace_sources),  CLI_TEST(failed_writes_leave_nothing_behind),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
