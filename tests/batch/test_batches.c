/* Many scenes and frames through the real program: the same bytes on any number of threads, and
 * nothing half written when a run is cut short. */
#include "tests/cli/fixture.h"

#include <signal.h>
#include <stdio.h>

/* Scenes that differ, with a bad one, one seen from inside a wall and one that imports. */
#define LEVELS \
    "mkdir in; mv cube.vox model.snap in; echo 'hexrender: [' > in/2-bad.snap;" \
    "for n in 1 3 4 5 6 7 8 9; do" \
    " { cat room.snap; echo \"player: {pitch: -${n}0}\"; } > in/$n.snap; done;" \
    "{ cat room.snap; echo 'player: {at: [0.5, 3.5, 1]}'; } > in/4-wall.snap;"
#define MANY "mkdir in out; for n in $(seq 100 299); do ln room.snap in/$n.snap; done;"
#define ALL_FILES \
    " --ansi={name}.ans --text={name}.txt --hash={name}.hash --cast {name}.cast --report"

static void run_well(hx_scratch *scratch, const char *command)
{
    expect(hx_scratch_run(scratch, command) == 0, scratch, command);
}

/* Compares every file, both streams and the status with those of one thread. */
static void expect_same_on_any_threads(hx_scratch *scratch, const char *arguments)
{
    char command[1024];
    (void)snprintf(command, sizeof command,
                   "rm -rf t?; for n in 1 2 3 9; do mkdir t$n; (cd t$n;"
                   " hexrender %s --threads $n > out 2> err < ../room.snap; echo $? > status);"
                   " diff -r t1 t$n || exit; done; test -s t1/out",
                   arguments);
    run_well(scratch, command);
}

static void a_sequence_is_the_same_on_any_threads(void **state)
{
    static const char *const cases[] = {
        "../room.snap --size 24x8 --path ../turn.path --fps 990 --png a.png" ALL_FILES,
        "- --size 24x8 --path ../turn.path --fps 1000 --frames 3:99 --color 16 --png {frame}.png "
        "--ansi",
        "../room.snap --size 200x90 --path ../turn.path --frames 2:3 --png - --cast a.cast",
    };
    for (size_t i = 0; i < HX_COUNT(cases); i++) {
        expect_same_on_any_threads(*state, cases[i]);
        run_well(*state, "grep -qx 0 t1/status");
    }
}

static void a_batch_is_the_same_on_any_threads(void **state)
{
    static const char *const cases[] = {
        "../in - --size 24x8 --png {name}.png" ALL_FILES,
        "../in - --size 24x8 --path ../turn.path --fps 200 --png {name}.png" ALL_FILES,
        "../in --size 24x8 --path ../turn.path --ansi",
    };
    hx_scratch *scratch = *state;
    run_well(scratch, LEVELS);
    for (size_t i = 0; i < HX_COUNT(cases); i++) {
        expect_same_on_any_threads(scratch, cases[i]);
        run_well(scratch, "cat t9/status; cut -d: -f2 t9/err");
        assert_string_equal(scratch->out,
                            "2\n skipped 1 file\n ../in/2-bad.snap\n ../in/4-wall.snap\n");
    }
}

static void a_batch_gives_what_its_scenes_give_alone(void **state)
{
    run_well(*state, LEVELS "rm in/2-bad.snap; o='--size 24x8 --path turn.path --fps 200';"
                            "for s in in/*.snap; do hexrender $s $o --threads 1; done > alone;"
                            "hexrender in/*.snap $o --threads 3 | cmp - alone");
}

static void a_failed_write_is_said_once_and_leaves_whole_files(void **state)
{
    static const struct {
        const char *command, *message;
    } cases[] = {
        {"hexrender in --hash --png out/{name}.png --size 24x8 --threads 3 > /dev/full",
         "No space left on device; stopped after 0 of 200 scenes"},
        {"ln -s /dev/full out/107.png; hexrender in --png out/{name}.png --text=out/{name}.txt"
         " --size 24x8 --threads 3; s=$?; rm out/107.png; ls -A out; exit $s",
         "out/107.png: cannot write: No space left on device; stopped after 7 of 200 scenes"},
        {"ulimit -f 1; hexrender in --png out/{name}.png --threads 3; s=$?; ls -A out; exit $s",
         "out/100.png: cannot write: File too large; stopped after 0 of 200"},
        {"{ hexrender in --ansi --threads 3; echo $? > s; } | true; exit $(cat s)", "Broken pipe"},
    };
    for (size_t i = 0; i < HX_COUNT(cases); i++) {
        hx_scratch *scratch = renew_scratch(state);
        run_well(scratch, MANY);
        expect(hx_scratch_run(scratch, cases[i].command) == 2 &&
                   said_only(scratch, cases[i].message) &&
                   count_of(scratch->out, "\n") == (i == 1 ? 2 * 7 : 0),
               scratch, cases[i].command);
    }
}

static void an_interrupt_leaves_only_finished_scenes(void **state)
{
    hx_scratch *scratch = *state;
    run_well(scratch, MANY);
    /* The pipe fills, so the run cannot end before the signal comes. */
    hx_scratch_start(scratch,
                     "exec hexrender in --size 24x8 --path turn.path --threads 3 --report"
                     " --png out/{name}.png",
                     (hx_plumbing){0});
    (void)hx_scratch_await(scratch, 0, "in/102.snap");
    assert_int_equal(kill(scratch->process, SIGINT), 0);
    assert_int_equal(hx_scratch_finish(scratch), 128 + SIGINT);
    assert_string_equal(scratch->err, "");
    run_well(scratch, "for f in $(ls -A out); do cmp out/100.png out/$f || exit; done;"
                      "test -e out/101.png && test ! -e out/299.png");
}

static void an_import_is_found_however_it_is_spelled(void **state)
{
    static const char *const writers[] = {
        "printf '%s\\n' 'hexrender: 1' '\"\\x69mport\": cube.vox'",
        "printf '%s' '{\"hexrender\": 1, \"\\u0069mport\": \"cube.vox\"}'",
        "printf 'hexrender: 1\\nimport: cube.vox\\n' | iconv -t UTF-16",
    };
    for (size_t i = 0; i < HX_COUNT(writers); i++) {
        hx_scratch *scratch = renew_scratch(state);
        char command[256];
        (void)snprintf(command, sizeof command, "%s > model.snap; hexrender . --hash", writers[i]);
        run_well(scratch, command);
        expect(said_only(scratch, "1 imported by a scene"), scratch, command);
    }
}

/* The first scene is a named pipe, filled a while after it is opened, so the run is slow enough. */
static void start_slow_run(hx_scratch *scratch, const char *ending)
{
    char command[512];
    (void)snprintf(command, sizeof command,
                   "mkfifo slow; echo x > bad.snap; { sleep 0.6; cat room.snap; } > slow &"
                   "TERM=xterm hexrender slow bad.snap room.snap --size 24x8 2>&1 %s",
                   ending);
    hx_scratch_start(scratch, command, (hx_plumbing){.terminal_columns = 80, .terminal_rows = 24});
}

static void progress_is_erased_and_never_meets_a_picture(void **state)
{
    static const struct {
        const char *ending;
        bool shown;
    } cases[] = {{"--hash", true}, {"--ansi", false}, {"--ansi | cat", false}};
    hx_scratch *runs[HX_COUNT(cases)];
    (void)state;
    for (size_t i = 0; i < HX_COUNT(cases); i++) {
        runs[i] = furnished_scratch();
        start_slow_run(runs[i], cases[i].ending);
    }
    for (size_t i = 0; i < HX_COUNT(cases); i++) {
        (void)hx_scratch_finish(runs[i]);
        const char *sign = cases[i].shown ? "1 of 3 scenes\r\033[Khexrender: bad.snap" : " of 3 ";
        expect(count_of(runs[i]->out, sign) == cases[i].shown &&
                   count_of(runs[i]->out, "bad.snap") == 1,
               runs[i], cases[i].ending);
        hx_scratch_destroy(runs[i]);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        CLI_TEST(a_sequence_is_the_same_on_any_threads),
        CLI_TEST(a_batch_is_the_same_on_any_threads),
        CLI_TEST(a_batch_gives_what_its_scenes_give_alone),
        CLI_TEST(a_failed_write_is_said_once_and_leaves_whole_files),
        CLI_TEST(an_interrupt_leaves_only_finished_scenes),
        CLI_TEST(an_import_is_found_however_it_is_spelled),
        cmocka_unit_test(progress_is_erased_and_never_meets_a_picture),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
