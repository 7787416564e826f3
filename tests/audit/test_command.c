/* hexrender audit, as a user runs it. */
#include "tests/golden/fixture.h"

#include <jansson.h>

/* The shipped example without its timeline, which is slow and has tests of its own. */
static int set_up_levels(void **state)
{
    run(*state = furnished_scratch(),
        "mkdir levels && sed '/^events:/,$d' \"$CHECKOUT/scenes/unreadable.snap\" >levels/keep.snap"
        " && cp room.snap levels/",
        0, "");
    return 0;
}

#define LEVELS_TEST(test) cmocka_unit_test_setup_teardown(test, set_up_levels, tear_down)

static void every_shipped_scene_passes_but_the_example(void **state)
{
    run(*state,
        "hexrender audit \"$CHECKOUT/scenes\" --exclude '*unreadable*' --palette default "
        "--palette protan --palette deutan --palette tritan --palette high-contrast",
        0, " 0 failed");
    run(*state,
        "hexrender audit \"$CHECKOUT/scenes/unreadable.snap\" | grep -o '[a-z]* \\[[a-z-]*\\]' | "
        "uniq | tr '\\n' ,",
        0,
        "error [glance-threat],error [glance-exit],error [camouflage],error [mimic-tell],"
        "error [hue-only],error [flash],error [unreachable],warning [glance-loot],");
}

static void a_level_of_passages_has_rooms_and_fixes(void **state)
{
    static const char maze[] = "hexrender: 1\ngrid: {map: ['########', '#@...#$#', '########']}\n";
    hx_scratch_write(*state, "maze.snap", maze, sizeof maze - 1);
    run(*state, "hexrender audit maze.snap --size 40x12", 1, "(2 rooms, ");
    run(*state, "hexrender audit maze.snap --size 40x12", 1, "fix: move ");
}

static void a_findings_command_shows_the_frame_that_was_judged(void **state)
{
    hx_scratch *scratch = *state;
    run(scratch, "cp levels/keep.snap \"./-it's \\$a.snap\"; hexrender audit --json -- -it*", 1,
        "1 failed");
    json_t *report = json_loads(scratch->out, 0, NULL);
    int pass = 1, line = 0;
    const char *rule = NULL, *severity = NULL, *subject = NULL, *file = NULL, *see = NULL;
    double measured = 0, contrast = 0;
    assert_int_equal(json_unpack(report, "{s:b,s:[{s:s,s:s,s:s,s:s,s:i,s:{s:s,s:F}}]}", "pass",
                                 &pass, "findings", "rule", &rule, "severity", &severity, "subject",
                                 &subject, "file", &file, "line", &line, "facts", "see", &see,
                                 "measured", &measured),
                     0);
    assert_true(!pass && line == 15 && strstr(see, "--open=door-2") != NULL);
    assert_string_equal(rule, "glance-threat");
    assert_string_equal(severity, "error");
    assert_string_equal(file, "-it's $a.snap");
    char command[400];
    (void)snprintf(command, sizeof command, "%s --report", see);
    run(scratch, command, 0, subject);
    json_t *shown = json_loads(scratch->out, 0, NULL), *marks = NULL;
    assert_int_equal(json_unpack(shown, "{s:[{s:o}]}", "frames", "marks", &marks), 0);
    for (size_t i = 0; i < json_array_size(marks); i++) {
        const json_t *mark = json_array_get(marks, i);
        if (strcmp(json_string_value(json_object_get(mark, "id")), subject) == 0) {
            contrast = json_number_value(json_object_get(mark, "contrast"));
        }
    }
    assert_true(measured > 1 && contrast > measured - 0.011 && contrast < measured + 0.011);
    json_decref(shown);
    json_decref(report);
}

static void a_door_can_be_drawn_open(void **state)
{
    run(*state,
        "set -- --yaw 90 --at 8.5,11.5,0 --hash; "
        "hexrender levels/keep.snap \"$@\" --open door-1 | cut -c-16 >opened; "
        "hexrender levels/keep.snap \"$@\" | cut -c-16 >shut; ! cmp -s opened shut && "
        "{ cat levels/keep.snap; echo 'ticks: [{time: 0, doors: [{id: door-1, open: true}]}]'; } | "
        "hexrender - \"$@\" | cut -c-16 | cmp - opened",
        0, "");
    run(*state, "hexrender levels/keep.snap --open key-1", 2, "no door has the id \"key-1\"");
}

static void warnings_fail_only_when_asked_to(void **state)
{
    run(*state,
        "echo 'loot: [{at: [3.5, 1.1, 0]}]' >>room.snap; echo 'player: {at: [3.5, 3, 0]}' "
        ">>room.snap; "
        "hexrender audit room.snap",
        0, "WARN room.snap");
    run(*state, "hexrender audit room.snap --fail-on warning --github", 1,
        "::warning file=room.snap,line=");
}

static void a_baseline_accepts_only_what_it_lists(void **state)
{
    hx_scratch *scratch = *state;
    run(scratch, "mkdir ci && hexrender audit levels --write-baseline ci/accepted.json", 0,
        "now accepts");
    run(scratch, "cat ci/accepted.json", 0,
        "{\"scene\": \"../levels/keep.snap\", \"rule\": \"glance-exit\", \"subject\": \"exit-1\", "
        "\"severity\": \"error\"}");
    run(scratch, "cd levels && hexrender audit . --fail-on warning --baseline ../ci/accepted.json",
        0, "accepted by the baseline");
    run(scratch,
        "sed '/exit-1/s/error/warning/' ci/accepted.json >ci/old.json; "
        "hexrender audit levels --baseline ci/old.json",
        1, "glance-exit");
    assert_int_equal(count_of(scratch->out, "  error ["), 1);
    run(scratch,
        "cp levels/keep.snap levels/new.snap; hexrender audit levels --baseline ci/accepted.json",
        1, "2 passed, 1 failed");
    run(scratch,
        "sed s/glance-exit/glance-exti/ ci/accepted.json | hexrender audit levels --baseline -", 2,
        "did you mean \"glance-exit\"");
    run(scratch, "hexrender audit levels --baseline room.snap", 2,
        "make one with --write-baseline");
}

static void shards_and_threads_change_no_report(void **state)
{
    run(*state,
        "hexrender generate --seed 3 --rooms 20 levels/a.snap; echo 'ambient: 3' >>levels/a.snap; "
        "set -- --size 40x12 --color 256 --palette default; "
        "hexrender audit levels \"$@\" --threads 1 --html whole.html --junit whole.xml >whole.txt; "
        "for k in 1 2 3 4; do hexrender audit levels \"$@\" --threads 3 --shard $k/4 "
        "--json=$k.json; done; "
        "hexrender merge 4.json 2.json 1.json 3.json --html merged.html --junit merged.xml "
        ">merged.txt; "
        "for kind in html xml txt; do cmp whole.$kind merged.$kind || exit 3; done; "
        "grep -q 'data-label=\"with the fix\" data-variant=\"tritan\"' whole.html",
        0, "");
}

static void a_level_that_does_not_load_is_annotated_at_its_line(void **state)
{
    run(*state, "printf 'hexrender: 1\\ngird: 3\\n' >bad.snap; hexrender audit bad.snap --github",
        2, "::error file=bad.snap,line=2,title=bad.snap (load)::column 1: unknown key");
    run(*state, "echo no >bad.vox; hexrender audit bad.vox", 2, "[load] bad.vox: not a Magica");
}

static void a_path_is_watched_for_flashes(void **state)
{
    run(*state,
        "{ echo 'hexrender-path: 1'; echo keys:; for n in 0 1 2 3 4 5 6 7 8 9; do "
        "echo \"  - {time: 0.$n, at: [3.5, 5.5, 0], yaw: $((n % 2 * 170 + 300))}\"; done; } "
        ">spin.path; "
        "printf 'ambient: 2\\nlantern: 0\\nlights: [{at: [1.5, 6, 2], level: 23}]\\n' >>room.snap; "
        "hexrender audit room.snap --size 40x12 --path spin.path",
        1, "hexrender room.snap --path=spin.path --duration ");
}

static void an_imported_level_may_have_other_ways_about(void **state)
{
    run(*state,
        "printf 'hexrender: 1\\nimport: {file: cube.vox, unit: 4}\\nplayer: {at: [2, 2, 4]}\\n"
        "exits: [{at: [30, 2, 4]}]\\n' >lifted.snap; hexrender audit lifted.snap | grep "
        "unreachable",
        0, "warning [unreachable]");
}

static void trouble_is_status_2_and_costs_nothing(void **state)
{
    static const char *const cases[][2] = {
        {"", "needs a scene or a folder"},
        {"room.snap --filter nothing", "no level matches"},
        {"room.snap --html room.snap", "room.snap"},
        {"room.snap --write-baseline room.snap", "room.snap"},
        {"room.snap --write-baseline b.json --shard 1/2", "--shard would leave some out"},
        {"room.snap missing.snap --write-baseline b.json", "b.json was not written"},
        {"room.snap --baseline missing.json", "missing.json"},
        {"room.snap --json out.json", "--json=out.json"},
        {"room.snap --yaw 3", "does not apply"},
        {"missing.snap room.snap", "1 passed, 0 failed, 1 could not be loaded"}};
    char *before = inventory(*state);
    for (size_t i = 0; i < HX_COUNT(cases); i++) {
        char command[200];
        (void)snprintf(command, sizeof command, "hexrender audit %s", cases[i][0]);
        run(*state, command, 2, cases[i][1]);
    }
    expect_inventory(*state, before, "audit");
}

static void odd_levels_and_sizes_are_judged(void **state)
{
    run(*state,
        "for size in 1x1 7x3 9x60; do hexrender audit levels cube.vox --size $size --glyphs ascii "
        "--color none --html a.html >out; test $? -le 1 || exit 3; done; tail -1 out",
        0, "3 levels");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        LEVELS_TEST(every_shipped_scene_passes_but_the_example),
        LEVELS_TEST(a_findings_command_shows_the_frame_that_was_judged),
        LEVELS_TEST(a_door_can_be_drawn_open),
        LEVELS_TEST(warnings_fail_only_when_asked_to),
        LEVELS_TEST(a_baseline_accepts_only_what_it_lists),
        LEVELS_TEST(shards_and_threads_change_no_report),
        LEVELS_TEST(a_level_that_does_not_load_is_annotated_at_its_line),
        LEVELS_TEST(a_path_is_watched_for_flashes),
        LEVELS_TEST(an_imported_level_may_have_other_ways_about),
        CLI_TEST(a_level_of_passages_has_rooms_and_fixes),
        CLI_TEST(trouble_is_status_2_and_costs_nothing),
        LEVELS_TEST(odd_levels_and_sizes_are_judged),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
