/* What the render command writes, and where, as shell sessions with their exact output. */
#include "tests/cli/fixture.h"

#include <stdio.h>

typedef struct session {
    const char *script;  /* stops at the first command that fails */
    const char *output;  /* exactly */
    const char *message; /* part of the one line on standard error, or NULL for none */
} session;

/* `room` draws small, for speed; `same` and `differ` compare the output of two sets of options. */
static const char helpers[] =
    "set -e; room() { hexrender room.snap --size 40x12 \"$@\"; }; labels() { cut -c 19-; };"
    "both() { eval \"room $1 > ../1; room $2 > ../2\"; test -s ../1; };"
    "same() { both \"$@\"; cmp ../1 ../2; }; differ() { both \"$@\"; ! cmp -s ../1 ../2; };";

static void check_sessions(void **state, const session *cases, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        hx_scratch *scratch = renew_scratch(state);
        char command[2048];
        (void)snprintf(command, sizeof command, "%s%s", helpers, cases[i].script);
        const int status = hx_scratch_run(scratch, command);
        expect(status == 0 && strcmp(scratch->out, cases[i].output) == 0 &&
                   said_only(scratch, cases[i].message),
               scratch, cases[i].script);
    }
}

static void each_output_has_its_form(void **state)
{
    static const session cases[] = {
        {"same '' --ansi; hexrender --ansi room.snap | grep -c \"$(printf '\\033')\\[0m$\"", "36\n",
         NULL},
        {"hexrender render room.snap --text --glyphs ascii | wc -lL | xargs", "36 120\n", NULL},
        {"room --text --size 1x1 | wc -l; room --text --size 1000X500 | wc -l", "1\n500\n", NULL},
        {"room --hash | grep -Ec '^[0-9a-f]{16}  room.snap$'", "1\n", NULL},
        {"room --png a.png; head -c 4 a.png | tail -c 3; grep -c acTL a.png || :", "PNG0\n", NULL},
        {"room --path turn.path --png a.png; grep -ao fcTL a.png | wc -l", "7\n", NULL},
        {"room --path turn.path --frames 3:4 --cast - | cut -d, -f1",
         "{\"version\":2\n[0.000000\n[0.016666\n", NULL},
        {"room --path turn.path --frames 5:6 --png {name}-{frame}.png; ls *.png;"
         "room --path turn.path --frame 6 --png - | cmp - room-0006.png",
         "room-0005.png\nroom-0006.png\n", NULL},
        {"room --path turn.path --ansi=ansi --text=text --hash=hash --report=report --png png "
         "--cast cast; for o in ansi text hash report png cast; do"
         " room --path turn.path --$o=- | cmp - $o; done; ls -A | wc -l",
         "10\n", NULL},
        {"hexrender --version | grep -c '^hexrender " HX_VERSION " (look revision [0-9]*)$'", "1\n",
         NULL},
        {"hexrender -h | grep -o -- '--[a-z]\\+' | sort -u | while read -r option; do"
         " grep -q -- \"$option\" \"$CHECKOUT/docs/cli.md\" || echo $option; done;"
         "hexrender info --help | grep -c '^  --'",
         "9\n", NULL},
    };
    check_sessions(state, cases, HX_COUNT(cases));
}

static void options_reach_the_picture(void **state)
{
    static const session cases[] = {
        {"for o in '--color 256' '--color 16' '--color none' '--glyphs ascii' '--view corner' "
         "'--at 2.5,1.5,0' '--yaw -20' '--pitch 20' '--fov 40'; do"
         " differ '' \"$o\"; done",
         "", NULL},
        {"echo '  plan: {camera: tactical}' >> room.snap; same '' '--camera first --view plan'", "",
         NULL},
        {"same '--view corner' '--at \"1.5, 1.5, 0\" --yaw 45 --pitch=-10'", "", NULL},
        {"same '--yaw 10 --view corner' '--at 1.5,1.5,0 --yaw 370 --pitch -10'", "", NULL},
        {"same '--path turn.path --frame 6 --pitch 5' '--time 0.1 --yaw 90 --pitch 5'", "", NULL},
        {"same '--path turn.path --frame 3' '--path turn.path --time 0.05'", "", NULL},
        {"same '--path turn.path' '--path turn.path --yaw 7'", "", "--yaw has no effect"},
        {"differ '--path turn.path' '--path turn.path --view corner'", "", NULL},
        {"same '--path turn.path --threads 1 --kernel scalar' '--path turn.path --threads 3'", "",
         NULL},
        {"room --at 0.5,0.5,0 --duration 0.05 --hash | wc -l", "4\n", "inside a wall"},
        {"same '' '--slice 1'", "", "--slice has no effect"},
        {"same '--camera tactical' '--camera tactical --fov 30'", "", "--fov has no effect"},
        {"room --camera tactical --slice 1 --hash | wc -l", "1\n", NULL},
        {"room --fps 30 --hash | wc -l", "1\n", "--fps has no effect"},
        {"room > a; export TERM=dumb NO_COLOR=1 COLUMNS=9 LC_ALL=de_DE POSIXLY_CORRECT=1;"
         "room | cmp - a",
         "", NULL},
    };
    check_sessions(state, cases, HX_COUNT(cases));
}

static void sequences_include_both_ends(void **state)
{
    static const session cases[] = {
        {"room --duration 0.1 --fps 20 --hash | labels",
         "room.snap frame 0\nroom.snap frame 1\nroom.snap frame 2\n", NULL},
        {"for o in 0 0.033333 0.0333 '1 --fps 29.97' '0.2 --path turn.path'; do"
         " room --hash --duration $o | wc -l; done",
         "1\n3\n2\n30\n13\n", NULL},
        {"room --path turn.path --hash > all; for n in 0 1 2 3 4 5 6; do"
         " room --path turn.path --frame $n --hash; done | cmp - all",
         "", NULL},
        {"room --frames 600:601 --hash | labels", "room.snap frame 600\nroom.snap frame 601\n",
         NULL},
    };
    check_sessions(state, cases, HX_COUNT(cases));
}

static void files_are_replaced_with_care(void **state)
{
    static const session cases[] = {
        {"mkdir d; echo old > d/real; chmod 660 d/real; ln -s real d/link; ln -s d/link top;"
         "umask 077; room --hash=top; test -L top; test -L d/link; stat -c %a d/real;"
         "labels < d/real; ls -A d",
         "660\nroom.snap\nlink\nreal\n", NULL},
        {"echo old > a; exec 3< a; room --hash=a; cat <&3", "old\n", NULL},
        {"ln -s new link; umask 027; room --hash=link; stat -c %a new", "640\n", NULL},
        {"mkfifo pipe; room --hash=pipe & labels < pipe; wait $!; test -p pipe", "room.snap\n",
         NULL},
        {"{ echo one; room --hash=/dev/stdout; echo two; } > log; wc -l < log", "3\n", NULL},
        {"echo one > log; room --hash=/dev/fd/3 3>> log; wc -l < log", "2\n", NULL},
        {"room --ansi=/dev/null --png /dev/null --hash | labels", "room.snap\n", NULL},
        {"room --hash=a >&- 2>&- <&-; labels < a", "room.snap\n", NULL},
        {"n=$(printf %0255d 0); room --hash=$n; labels < $n", "room.snap\n", NULL},
    };
    check_sessions(state, cases, HX_COUNT(cases));
}

static void scenes_come_from_streams_and_folders(void **state)
{
    static const session cases[] = {
        {"room > a; cat room.snap | hexrender - --size 40x12 | cmp - a", "", NULL},
        {"hexrender - --hash={name}.txt < model.snap; labels < stdin.txt", "<stdin>\n", NULL},
        {"cp room.snap ./-x.snap; hexrender --hash -- -x.snap | labels", "-x.snap\n", NULL},
        {"mkdir d; mv model.snap cube.vox d; hexrender d/model.snap --hash | labels",
         "d/model.snap\n", NULL},
        {"mkdir -p d/a d/.git; for n in b.snap B.SNAP a.snap a/z.snap .git/x.snap; do"
         " cp room.snap d/$n; done; ln -s .. d/up; hexrender d/ --hash | labels",
         "d/B.SNAP\nd/a.snap\nd/a/z.snap\nd/b.snap\n", "skipped 1 file: "},
        {"mkdir old; cp room.snap old; cp room.snap wip-1.snap;"
         "hexrender . --exclude old --exclude 'wip-*' --hash | labels",
         "./model.snap\n./room.snap\n", "4 files: 1 imported by a scene, 2 excluded, 1 of other"},
        {"hexrender model.snap cube.vox --hash | labels", "model.snap\ncube.vox\n", NULL},
        {"echo 'hexrender: [' > bad.snap;"
         "hexrender room.snap bad.snap cube.vox --png {name}.png || echo $?; ls *.png",
         "2\ncube.png\nroom.png\n", "bad.snap"},
        {"p='--size 40x12 --path turn.path'; hexrender cube.vox $p > a; hexrender room.snap $p >> "
         "a;"
         "hexrender cube.vox room.snap $p | cmp - a",
         "", NULL},
    };
    check_sessions(state, cases, HX_COUNT(cases));
}

static void a_non_blocking_pipe_gets_every_byte(void **state)
{
    /* One frame is many times what a pipe holds, so a single write cannot take it. */
    hx_scratch *scratch = *state;
    assert_int_equal(hx_scratch_run(scratch, "hexrender room.snap --size 600x200 > whole"), 0);
    size_t size = 0;
    char *whole = hx_scratch_read(scratch, "whole", &size);
    assert_true(size > 200000);
    hx_scratch_start(scratch, "hexrender room.snap --size 600x200",
                     (hx_plumbing){.non_blocking = true});
    assert_int_equal(hx_scratch_finish(scratch), 0);
    assert_int_equal(scratch->out_size, size);
    assert_memory_equal(scratch->out, whole, size);
    free(whole);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        CLI_TEST(each_output_has_its_form),
        CLI_TEST(options_reach_the_picture),
        CLI_TEST(sequences_include_both_ends),
        CLI_TEST(files_are_replaced_with_care),
        CLI_TEST(scenes_come_from_streams_and_folders),
        CLI_TEST(a_non_blocking_pipe_gets_every_byte),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
