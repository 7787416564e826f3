/* Every text format, as people save it, gives the frames that a clean file does. */
#include "tests/trust/samples.h"

#define HASH " --size 24x8 --hash >hashes && cut -c1-16 hashes"

/* `$file` is the one that is saved again, and its folder is `$home`. */
static const struct {
    const char *file, *command;
} uses[] = {
    {"cell.snap", "hexrender \"$home/$file\"" HASH},
    {"json.snap", "hexrender \"$home/$file\"" HASH},
    {"model.snap", "hexrender \"$home/$file\"" HASH},
    {"plain.txt", "hexrender \"$home/$file\"" HASH},
    {"boards.sok", "hexrender \"$home/$file\"" HASH},
    {"maze.cub", "hexrender \"$home/$file\"" HASH},
    {"field.map", "hexrender \"$home/$file\"" HASH},
    {"yard.tmx", "hexrender \"$home/$file\"" HASH},
    {"yard.tmj", "hexrender \"$home/$file\"" HASH},
    {"turn.path", "hexrender plain.txt --path \"$home/$file\"" HASH},
    {"game.jsonl", "hexrender --stream <\"$home/$file\"" HASH},
    {"tiles.tsx", "hexrender \"$home/yard.tmx\"" HASH},
    {"coin.tx", "hexrender \"$home/yard.tmx\"" HASH},
    {"suite.yaml", "hexrender golden check \"$home/$file\" | tail -n 1 | grep '1 passed'"},
    {"a.0.ans", "hexrender golden check \"$home/suite.yaml\" | tail -n 1 | grep '1 passed'"},
    {"accepted", "hexrender audit \"$home/dark.snap\" --size 24x8 --color 256 --palette default "
                 "--baseline \"$home/$file\" | grep 'accepted by'"},
};

static const char *const habits[] = {
    "sed 's/$/\\r/' $file",
    "printf '\\357\\273\\277'; cat $file",
    "printf %s \"$(cat $file)\"",
    "printf '\\357\\273\\277%s' \"$(sed 's/$/\\r/' $file)\" | head -c -1",
    "cat $file; printf '\\n\\r\\n'",
    /* In a golden a space is a cell. */
    "if [ $file = a.0.ans ]; then cat $file; else sed 's/$/  /' $file; fi",
};

static void run_in_copy(hx_scratch *scratch, size_t use, const char *change, const char *wanted)
{
    char command[1024];
    (void)snprintf(command, sizeof command,
                   "file=%s home='mes donn\xC3\xA9"
                   "es'; rm -f \"$home\"/*; cp clean/* \"$home\"; "
                   "%s; %s",
                   uses[use].file, change, uses[use].command);
    const int status = hx_scratch_run(scratch, command);
    expect(status == 0 && (wanted == NULL || strcmp(scratch->out, wanted) == 0), scratch, command);
}

static void a_file_s_habits_change_no_frame(void **state)
{
    static const char dark[] =
        "hexrender: 1\nambient: 0\nlantern: 0\ngrid: {map: ['#$#', '#.#', '#@#']}\n";
    hx_scratch *scratch = *state;
    hx_scratch_write(scratch, "dark.snap", dark, sizeof dark - 1);
    const char *preparation =
        "hexrender golden update suite.yaml && hexrender audit dark.snap --size 24x8 "
        "--write-baseline accepted && mkdir clean 'mes donn\xC3\xA9"
        "es' && cp *.* accepted clean";
    expect(hx_scratch_run(scratch, preparation) == 0, scratch, preparation);
    for (size_t use = 0; use < HX_COUNT(uses); use++) {
        run_in_copy(scratch, use, "home=clean", NULL);
        char wanted[256];
        (void)snprintf(wanted, sizeof wanted, "%s", scratch->out);
        for (size_t i = 0; i < HX_COUNT(habits); i++) {
            char change[256];
            (void)snprintf(change, sizeof change, "{ %s; } >\"$home/$file\"", habits[i]);
            run_in_copy(scratch, use, change, wanted);
        }
        /* A golden belongs to the suite of that name. */
        if (strcmp(uses[use].file, "suite.yaml") == 0) {
            continue;
        }
        run_in_copy(scratch, use,
                    "new=\"\xC3\x89t\xC3\xA9 $(echo $file | tr a-z A-Z)\"; "
                    "cp $file \"$home/$new\"; file=$new",
                    wanted);
    }
}

static void a_folder_search_takes_upper_case_endings(void **state)
{
    hx_scratch *scratch = *state;
    const char *command = "mkdir levels && for file in cell.snap plain.txt boards.sok maze.cub "
                          "field.map yard.tmx yard.tmj graph.vox doom.wad; do "
                          "cp $file \"levels/\xC3\xA9 $(echo $file | tr a-z A-Z)\"; done; "
                          "hexrender levels --size 8x3 --hash";
    expect(hx_scratch_run(scratch, command) == 0 && count_of(scratch->out, "\n") == 9, scratch,
           command);
}

static void what_is_unclear_is_named_with_its_line(void **state)
{
    static const struct {
        const char *file, *edit, *place, *cause;
    } cases[] = {
        {"cell.snap", "s/#[.]@/#\\t@/", "cell.snap:9:", "tab"},
        {"plain.txt", "s/#[.]@/#\\t@/", "plain.txt:4:", "tab"},
        {"boards.sok", "s/^  #/\\t#/", "boards.sok:3:", "tab"},
        {"maze.cub", "s/^ 1111/\\t1111/", "maze.cub:5:", "tab"},
        {"field.map", "s/TS/T\\t/", "field.map:6:", "tab"},
        {"cell.snap", "s/1, 1, 1/1,5, 1, 1/", "cell.snap:11:", "decimal"},
        {"json.snap", "s/0[.]10*/0,1/", "json.snap:3:", "decimal"},
        {"turn.path", "s/0[.]1/0,1/", "turn.path:4:", "decimal"},
        {"yard.tmx", "s/x='5'/x='5,5'/", "yard.tmx:11:", "5,5"},
        {"yard.tmj", "s/ 2, \"layers/ 2,5, \"layers/", "yard.tmj:1:", "decimal"},
        {"game.jsonl", "s/0[.]02/0,02/", "<stdin>:2:", "decimal"},
        {"cell.snap", "s/\"#202020\"/#202020/", "cell.snap:3:", "quotes"},
        {"cell.snap", "$a grid: {}", "cell.snap:12:", "repeated"},
        {"json.snap", "s/\"ticks\"/\"grid\"/", "json.snap:3:", "duplicate"},
        {"turn.path", "s/yaw: 90/yaw: 90, yaw: 9/", "turn.path:4:", "repeated"},
        {"suite.yaml", "$a cases: []", "suite.yaml:5:", "repeated"},
        {"yard.tmx", "s/x='5'/x='5' x='6'/", "yard.tmx:11:", "duplicate"},
        {"yard.tmj", "s/\"height/\"width/", "yard.tmj:1:", "duplicate"},
        {"maze.cub", "s/^C/F/", "maze.cub:3:", "already"},
        {"field.map", "2p", "field.map:3:", "already"},
        {"game.jsonl", "s/\"lights\"/\"time\"/", "<stdin>:3:", "duplicate"},
    };
    hx_scratch *scratch = *state;
    for (size_t i = 0; i < HX_COUNT(cases); i++) {
        size_t use = 0;
        while (strcmp(uses[use].file, cases[i].file) != 0) {
            use++;
        }
        char command[512];
        (void)snprintf(
            command, sizeof command,
            "file=%s home=bad; mkdir -p bad; cp *.* bad; sed -f edit $file >bad/$file; %s",
            cases[i].file, uses[use].command);
        hx_scratch_write(scratch, "edit", cases[i].edit, strlen(cases[i].edit));
        expect(hx_scratch_run(scratch, command) != 0 &&
                   strstr(scratch->err, cases[i].place) != NULL &&
                   strstr(scratch->err, cases[i].cause) != NULL,
               scratch, cases[i].edit);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        SAMPLES_TEST(a_file_s_habits_change_no_frame),
        SAMPLES_TEST(a_folder_search_takes_upper_case_endings),
        SAMPLES_TEST(what_is_unclear_is_named_with_its_line),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
