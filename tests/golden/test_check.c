/* golden check: what fails, and what it says. */
#include "tests/golden/fixture.h"

#include <stdio.h>

static void a_change_fails_the_cases_that_show_it_and_is_named(void **state)
{
    static const struct {
        const char *edit, *failures, *message;
    } changes[] = {
        {"s/3.5, 7.5/4.5, 7.5/", "ahead/truecolor ahead/16 turn ",
         ": actor rat: at was [3.5, 7.5, 0], now [4.5, 7.5, 0]; "},
        {"s/3.5, 7.5/2.5, 7.5/", "ahead/truecolor ahead/16 turn ", "- rat moved from column"},
        {"/^actors/d", "ahead/truecolor ahead/16 turn ", ": rat no longer drawn"},
        {"s/c08060/c08061/", "behind ", ": material plaster: color was #c08060, now #c08061"},
        {"s/id: purse,/id: purse, color: \"#605020\",/", "behind ", "- purse fell from "},
        {"s/id: purse/id: coins/", "", "5 passed"},
    };
    hx_scratch *scratch = *state;
    run(scratch, "cp hall.snap original", 0, "");
    for (size_t i = 0; i < HX_COUNT(changes); i++) {
        char command[256];
        (void)snprintf(command, sizeof command,
                       "sed '%s' original > hall.snap; hexrender golden check", changes[i].edit);
        run(scratch, command, changes[i].failures[0] != '\0', changes[i].message);
        run(scratch, "hexrender golden check | sed -n 's/^FAIL //p' | tr '\\n' ' '", 0, "");
        assert_string_equal(scratch->out, changes[i].failures);
    }
    run(scratch, "sed 's/level: 14/level: 13/' original > hall.snap; hexrender golden check", 1,
        "light lamp: level was 14, now 13");
    run(scratch, "sed /^lights/d original > hall.snap; hexrender golden check", 1,
        "light lamp is gone");
}

static void a_sequence_names_its_first_differing_frame(void **state)
{
    hx_scratch *scratch = *state;
    run(scratch, "echo '  - {time: 0.2, yaw: 90}' >> turn.path; hexrender golden check", 1,
        "the frames were 0 to 6, now 0 to 12");
    run(scratch,
        "sed -i '$d' turn.path; sed -i 's/time: 0.1/&, pitch: 5/' turn.path; hexrender golden "
        "check",
        1, "- camera at the end: pitch was 0, now 5");
    run(scratch,
        "hexrender golden update; sed -i '/\"frame\": 4/s/\": \"/&0/; /\"frame\": 4/s/.\"}/\"}/' "
        "golden/turn.ans; hexrender golden check",
        1, "1 of 7 frames differs, the first being frame 4; no cells");
}

static void a_change_between_key_frames_leaves_a_picture_and_says_why(void **state)
{
    hx_scratch *scratch = *state;
    run(scratch,
        "echo '  - {name: wait, scene: ../hall.snap, options: [--duration 2, --fps 10]}' >> "
        "golden/suite.yaml; "
        "hexrender golden update; "
        "echo 'ticks: [{time: 0.2, loot: [{id: gem, at: [2.5, 7.5, 0]}]}, {time: 0.7, remove: "
        "[gem]}]' >> hall.snap; "
        "hexrender golden check --out pictures",
        1,
        ": gem now drawn; 5 of 21 frames differ, the first being frame 2 and the last frame 6; no "
        "cells");
    assert_non_null(strstr(scratch->out, "add a case with --frame 4\n"));
    run(scratch, "hexrender hall.snap --size 48x20 --time 0.4 --png 4.png && cmp 4.png pictures/*",
        0, "");
}

static void edits_to_voxels_and_options_are_named(void **state)
{
    static const char *const edits[][2] = {
        {"s/##P##/#####/", " cells of plaster now show stone\n"},
        {"s/#..@..#/&\\n    #..P..#/; 11d", "- the world has gained 3 solid voxels\n"},
        {"s/--yaw 180/&, --fov 60/", ": camera: fov was the default, now 60; "},
        {"s/--yaw 180/&, --size 49x20/", ": the size was 48x20, now 49x20; "},
    };
    hx_scratch *scratch = *state;
    for (size_t i = 0; i < HX_COUNT(edits); i++) {
        char command[256];
        (void)snprintf(
            command, sizeof command,
            "rm -rf copy; mkdir copy; cp -r *.snap golden copy; cd copy; "
            "sed -i '%s' hall.snap golden/suite.yaml; hexrender golden check --filter behind",
            edits[i][0]);
        run(scratch, command, 1, edits[i][1]);
    }
    run(scratch,
        "sed -i 's/level: 14}/&, {id: buried, at: [0.5, 0.5, 1], level: 0}/' "
        "hall.snap; " MOVE_THE_RAT "hexrender golden check --filter ahead/16",
        1, ": actor rat: at was");
}

static void an_upgrade_is_given_as_the_cause(void **state)
{
    hx_scratch *scratch = *state;
    run(scratch,
        "sed -i 's/\"look_revision\": [0-9]*/\"look_revision\": 0/' golden/*.ans; "
        "hexrender golden check",
        0, "5 passed");
    run(scratch, MOVE_THE_RAT "hexrender golden check", 1, "version is the cause");
    run(scratch, "hexrender golden update", 0, "5 updated");
}

static void missing_stale_damaged_and_empty_all_fail(void **state)
{
    hx_scratch *scratch = *state;
    run(scratch,
        DROP_A_CASE "rm golden/behind.ans; truncate -s 3000 golden/turn.ans; "
                    "sed -i '4i <<<<<<< ours\n$d' golden/ahead.16.ans",
        0, "");
    char *before = inventory(scratch);
    run(scratch, "hexrender golden check", 1, "5 cases: 1 passed, 4 failed");
    assert_int_equal(count_of(scratch->out, "[missing]"), 1);
    assert_int_equal(count_of(scratch->out, "[stale] golden/other.ans"), 1);
    assert_int_equal(count_of(scratch->out, "[damaged]"), 2);
    assert_int_equal(count_of(scratch->out, "golden/ahead.16.ans:4: "), 1);
    expect_inventory(scratch, before, "check");
    run(scratch, "hexrender golden check --filter '*truecolor'", 0, "1 case: 1 passed");
    run(scratch, "echo 'hexrender-suite: 1' > empty.yaml; hexrender golden check empty.yaml", 1,
        "[empty]");
}

static void a_bad_merge_fails_though_the_right_picture_ends_the_file(void **state)
{
    run(*state, "sed -i '4i <<<<<<< ours' golden/other.ans; hexrender golden check", 1,
        "[damaged] golden/suite.yaml:9: golden/other.ans:4: ");
    run(*state,
        "hexrender golden update; sed -n '/^{\"frame\"/,$p' golden/other.ans >> golden/behind.ans; "
        "sed -n '1,2p' golden/other.ans > both; sed 1,2d golden/behind.ans >> both; "
        "mv both golden/other.ans; hexrender golden check --filter other",
        1, "[damaged]");
}

static void goldens_survive_other_line_ends(void **state)
{
    run(*state, "sed -i 's/$/\\r/; 1s/^/\\xef\\xbb\\xbf/' golden/*; hexrender golden check golden/",
        0, "5 passed");
    run(*state, "hexrender golden update", 0, "5 unchanged");
}

static void failures_leave_pictures_until_they_pass(void **state)
{
    hx_scratch *scratch = *state;
    run(scratch,
        "hexrender hall.snap --size 48x20 --png old.png && " MOVE_THE_RAT
        "hexrender hall.snap --size 48x20 --png new.png && hexrender golden check --out a/b",
        1, "see a/b/ahead.truecolor.difference.png");
    run(scratch,
        "cmp old.png a/b/ahead.truecolor.expected.png && cmp new.png "
        "a/b/ahead.truecolor.actual.png",
        0, "");
    run(scratch, "hexrender golden update && hexrender golden check --out a/b && rmdir a/b", 0, "");
}

static void merged_shards_equal_the_unsharded_reports(void **state)
{
    hx_scratch *scratch = *state;
    run(scratch,
        MOVE_THE_RAT DROP_A_CASE
        "hexrender golden check --json=a.json --junit a.xml --html a.html --github > a.txt",
        1, "");
    run(scratch,
        "for k in 1 2 3 4 5 6; do hexrender golden check --shard $k/6 --json=s$k.json; done", 0,
        "0 cases in shard 6/6");
    run(scratch,
        "hexrender merge s?.json --json=b.json --junit b.xml --html b.html --github > b.txt", 1,
        "");
    run(scratch,
        "for e in json xml html txt; do cmp a.$e b.$e || exit; done; grep -c '<img' b.html", 0,
        "9\n");
    run(scratch, "hexrender merge s[1-4].json", 2, "no report was given for shards 5/6, 6/6");
    run(scratch, "hexrender merge s?.json --json=s1.json", 2, "s1.json is an input");
    run(scratch,
        "sed -i 's/yaw 180/yaw 170/' golden/suite.yaml; "
        "hexrender golden check --shard 2/6 --json=s2.json; hexrender merge s?.json",
        2, "not shards of one run");
    run(scratch, "head -c 99 s1.json | hexrender merge -", 2, "not a whole JSON report");
}

static void the_manuals_suite_and_recipes_work(void **state)
{
    hx_scratch *scratch = *state;
    run(scratch,
        "block() { sed -n \"/^...$1\\$/,/^...\\$/p\" \"$CHECKOUT/docs/golden.md\" | sed '1d; "
        "/^...$/,$d'; }; "
        "block yaml > golden/suite.yaml; block sh > recipe; hexrender golden update",
        0, "5 added");
    run(scratch,
        "sed -i 's/r\\.\\.#/.r.#/' room.snap; "
        "HOME=$PWD sh recipe",
        1, "\n6 cases: 0 passed, 6 failed\n");
    run(scratch,
        "export HEXRENDER=hexrender INPUT_COMMAND='golden check' INPUT_REPORTS='my $(reports)' "
        "INPUT_ARGUMENTS=\"$(printf -- '--filter\\nhall/*')\"; "
        "for k in 1 2; do INPUT_SHARD=$k/2 \"$CHECKOUT/scripts/action.sh\"; done; "
        "INPUT_COMMAND=merge INPUT_ARGUMENTS= \"$CHECKOUT/scripts/action.sh\"",
        1, "\n4 cases: 0 passed");
    assert_int_equal(count_of(scratch->out, "::error file=golden/suite.yaml,line=4,"), 4);
    run(scratch, "test -s 'my $(reports)/report.html'", 0, "");
    run(scratch, "echo '[' >> golden/suite.yaml; HOME=$PWD sh recipe", 2, "shard-*.json");
    run(scratch,
        "HEXRENDER=hexrender INPUT_COMMAND='golden check' INPUT_REPORTS='my $(reports)' "
        "INPUT_SHARD=1/2 \"$CHECKOUT/scripts/action.sh\"; test ! -e 'my $(reports)/shard-1.json'",
        0, "");
}

static void mistakes_are_refused_with_their_place(void **state)
{
    static const char *const mistakes[][2] = {
        {"{name: ../x, scene: a}", "s.yaml:3:5: \"../x\" cannot name a case"},
        {"{name: /tmp/x, scene: a}", "cannot name a case"},
        {"{name: a, scene: a}, {name: A, scene: a}", "would share a golden"},
        {"{name: a/b, scene: a}, {name: a.b, scene: a}", "would share a golden"},
        {"{name: a, scene: a, options: [--png, x]}", "s.yaml:3:5: --png does not apply"},
        {"{name: a, scene: a, options: [--yaw, 1,2]}", "put quotes around"},
        {"{name: a, scene: a, matrix: {colour: [16]}}", "did you mean --color?"},
        {"{name: a, scene: a, matrix: {<<: {colour: [16]}, fov: [60]}}", "did you mean --color?"},
        {"{name: a, scene: a, matrix: {color: []}}", "lists no values"},
        {"{name: a, scen: a}", "did you mean \"scene\""},
        {"{name: a, scene: gone.snap}", "[load] s.yaml:3: gone.snap: cannot open"},
        {"{name: a, scene: /dev/null}", "not a regular file"},
        {"{name: a, scene: room.snap, options: [--view, x]}", "did you mean \"corner\""},
    };
    hx_scratch *scratch = *state;
    for (size_t i = 0; i < HX_COUNT(mistakes); i++) {
        char suite[256];
        (void)snprintf(suite, sizeof suite, "hexrender-suite: 1\ncases:\n   [%s]\n",
                       mistakes[i][0]);
        hx_scratch_write(scratch, "s.yaml", suite, strlen(suite));
        run(scratch, "hexrender golden check s.yaml", 2, mistakes[i][1]);
    }
    run(scratch, "hexrender golden check room.snap", 2, "not a suite");
    run(scratch, "hexrender golden check --filter nothing", 2, "matches none");
    run(scratch, "hexrender golden check --shard 3/2", 2, "past the last");
    run(scratch, "hexrender golden check --json a.json", 2, "--json=a.json");
    run(scratch, "hexrender golden check --json --github", 2, "would both write");
    run(scratch, "hexrender golden check --html golden/turn.ans", 2, "never replaces a golden");
    run(scratch, "hexrender golden check --html golden/suite.yaml", 2, "is an input");
    run(scratch, "hexrender golden update --html a.html", 2, "only to golden check");
}

static void the_projects_suite_covers_all_that_is_shipped(void **state)
{
    run(*state,
        "cd \"$CHECKOUT\"; for file in scenes/*.snap scenes/*.path; do "
        "grep -qF \"../$file\" golden/suite.yaml || { echo \"$file has no case\"; exit 1; }; done",
        0, "");
    const char *const *lists[] = {hx_camera_names, hx_palette_names};
    for (size_t list = 0; list < HX_COUNT(lists); list++) {
        for (const char *const *word = lists[list]; *word != NULL; word++) {
            char command[128];
            (void)snprintf(command, sizeof command,
                           "grep -qF '\"%s\": \"%s\"' \"$CHECKOUT\"/golden/*.ans",
                           list == 0 ? "view" : "palette", *word);
            run(*state, command, 0, "");
        }
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        SUITE_TEST(a_change_fails_the_cases_that_show_it_and_is_named),
        SUITE_TEST(a_sequence_names_its_first_differing_frame),
        SUITE_TEST(a_change_between_key_frames_leaves_a_picture_and_says_why),
        SUITE_TEST(edits_to_voxels_and_options_are_named),
        SUITE_TEST(an_upgrade_is_given_as_the_cause),
        SUITE_TEST(missing_stale_damaged_and_empty_all_fail),
        SUITE_TEST(a_bad_merge_fails_though_the_right_picture_ends_the_file),
        SUITE_TEST(goldens_survive_other_line_ends),
        SUITE_TEST(failures_leave_pictures_until_they_pass),
        SUITE_TEST(merged_shards_equal_the_unsharded_reports),
        SUITE_TEST(the_manuals_suite_and_recipes_work),
        SUITE_TEST(mistakes_are_refused_with_their_place),
        CLI_TEST(the_projects_suite_covers_all_that_is_shipped),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
