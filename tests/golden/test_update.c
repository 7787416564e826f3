/* golden update and review: what is written and removed, and what never is. */
#include "tests/golden/fixture.h"

#include <signal.h>

static void only_what_changed_is_rewritten(void **state)
{
    run(*state, "touch -d 2001-01-01 golden/*; " MOVE_THE_RAT "hexrender golden update", 0,
        "0 added, 3 updated, 0 removed, 2 unchanged");
    run(*state, "find golden -name '*.ans' ! -newer golden/suite.yaml | sort | tr '\\n' ' '", 0,
        "golden/behind.ans golden/other.ans ");
    run(*state, "hexrender golden check", 0, "5 passed");
}

static void only_its_own_stale_goldens_are_pruned(void **state)
{
    hx_scratch *scratch = *state;
    run(scratch,
        "cp golden/other.ans golden/copy.ans; hexrender room.snap > golden/mine.ans; "
        "sed 's/name: /name: second-/' golden/suite.yaml > golden/second.yaml; "
        "hexrender golden update golden/second.yaml",
        0, "5 added, 0 updated, 0 removed");
    run(scratch, "hexrender golden update --filter behind --shard 2/2", 0, "0 removed");
    run(scratch, DROP_A_CASE "hexrender golden update --filter behind", 0,
        "removed other\n0 added, 0 updated, 1 removed");
    run(scratch, "ls golden/*.ans | wc -l", 0, "11\n");
}

static void nothing_is_pruned_while_a_case_does_not_load(void **state)
{
    hx_scratch *scratch = *state;
    run(scratch, DROP_A_CASE "rm turn.path", 0, "");
    char *before = inventory(scratch);
    run(scratch, "hexrender golden update", 2, "turn.path: cannot open");
    run(scratch, "hexrender golden update --filter behind", 0, "the case \"turn\" does not load");
    run(scratch, "yes | hexrender golden review", 2, "turn.path: cannot open");
    expect_inventory(scratch, before, "update");
    run(scratch, "echo 'hexrender-suite: 1' > golden/suite.yaml; hexrender golden update", 2,
        "no cases");
    run(scratch, "rm golden/suite.yaml; hexrender golden update", 2, "start one there with");
    run(scratch, "ls golden/*.ans | wc -l", 0, "5\n");
}

static void files_that_are_not_its_own_are_never_replaced(void **state)
{
    hx_scratch *scratch = *state;
    run(scratch,
        MOVE_THE_RAT "echo mine > golden/behind.ans; mv golden/turn.ans outside; "
                     "ln -s ../outside golden/turn.ans; cp golden/suite.yaml golden/twin.yaml",
        0, "");
    char *before = inventory(scratch);
    run(scratch, "hexrender golden update --filter behind", 2, "is not a golden");
    run(scratch, "hexrender golden update --filter turn", 2, "is a link");
    run(scratch, "hexrender golden update golden/twin.yaml --filter other", 2,
        "is a golden of suite.yaml");
    expect_inventory(scratch, before, "update");
}

static void any_name_stays_text_and_inside_the_folder(void **state)
{
    static const char suite[] =
        "hexrender-suite: 1\ncases:\n"
        "  - {name: \"<i>&\\\"'\\e[2J\\n\\u202e\", scene: ../room.snap}\n"
        "  - {name: \".hidden/-a\\\\b\", scene: ../room.snap}\n"
        "  - {name: \"地下室\", scene: ../room.snap, matrix: {path: [../turn.path]}}\n";
    hx_scratch *scratch = *state;
    hx_scratch_write(scratch, "golden/suite.yaml", suite, sizeof suite - 1);
    run(scratch, "hexrender golden check --out golden --github", 1,
        "FAIL <i>&\"'\\x1b[2J\\x0a\\u202e\n");
    assert_null(strchr(scratch->out, '\033'));
    run(scratch, "hexrender golden update", 0, "3 added, 0 updated, 5 removed");
    assert_null(strchr(scratch->out, '\033'));
    run(scratch, "find . -name '*.ans' | LC_ALL=C sort", 0, "");
    assert_string_equal(scratch->out, "./golden/%2Ehidden.-a%5Cb.ans\n"
                                      "./golden/%3Ci%3E%26%22%27%1B%5B2J%0A%E2%80%AE.ans\n"
                                      "./golden/地下室....turn.path.ans\n");
    run(scratch, "hexrender golden check", 0, "3 passed");
}

static void names_trouble_neither_windows_nor_a_ci_log(void **state)
{
    static const char suite[] = "hexrender-suite: 1\ncases:\n"
                                "  - {name: Aux/hall, scene: ../room.snap}\n"
                                "  - {name: com1, scene: ../room.snap}\n"
                                "  - {name: common, scene: ../room.snap}\n"
                                "  - {name: 'a###[error]b ##vso[c]', scene: ../room.snap}\n";
    hx_scratch *scratch = *state;
    hx_scratch_write(scratch, "golden/suite.yaml", suite, sizeof suite - 1);
    run(scratch, "hexrender golden check --github; hexrender golden update", 0,
        "FAIL a#\\x23#[error]b \\x23#vso[c]\n");
    assert_int_equal(count_of(scratch->out, "##[") + count_of(scratch->out, "##vso["), 0);
    run(scratch, "cd golden; ls %41ux.hall.ans %63om1.ans common.ans", 0, "");
}

static void a_killed_update_leaves_every_golden_whole(void **state)
{
    static const char *const moments[] = {"updated a/1:", "updated a/7:", "updated a/20:"};
    hx_scratch *scratch = *state;
    run(scratch,
        "echo \"  - {name: a, scene: ../hall.snap, matrix: {fov: [$(seq -s, 75)]}}\" >> "
        "golden/suite.yaml; "
        "hexrender golden update && cp -r golden old && sed -i 's/48x20/50x20/' */suite.yaml && "
        "cp -r old new && hexrender golden update new",
        0, "80 updated");
    static const char *const whole =
        "for f in old/*.ans; do g=golden/${f#*/}; "
        "cmp -s $g $f || cmp -s $g new/${f#*/} || { echo $g; exit 1; }; done";
    for (size_t i = 0; i < HX_COUNT(moments); i++) {
        hx_scratch_start(scratch, "cp old/* golden; exec hexrender golden update",
                         (hx_plumbing){0});
        (void)hx_scratch_await(scratch, 0, moments[i]);
        assert_int_equal(kill(scratch->process, SIGKILL), 0);
        (void)hx_scratch_finish(scratch);
        run(scratch, whole, 0, "");
    }
    /* A limit on a file's size stops it in the very middle of each write. */
    run(scratch, "cp old/* golden; ulimit -f 2; hexrender golden update 2>&1 | tail -1", 0,
        "80 failed");
    run(scratch, whole, 0, "");
    run(scratch, "hexrender golden update && hexrender golden check", 0, "80 passed");
}

static void review_accepts_only_what_it_is_told_to(void **state)
{
    hx_scratch *scratch = *state;
    run(scratch, MOVE_THE_RAT DROP_A_CASE "true", 0, "");
    char *before = inventory(scratch);
    run(scratch, "hexrender golden review", 1, "the rest were not looked at");
    run(scratch, "printf 'yesterday\\n\\nn\\nq\\ny\\n' | hexrender golden review", 1,
        "[difference] ahead/truecolor");
    expect_inventory(scratch, before, "review");
    run(scratch, "printf 'n\\nY\\r\\nn\\ny\\n' | hexrender golden review", 1,
        "2 accepted, 2 not accepted");
    run(scratch, "hexrender golden check | grep FAIL | tr '\\n' ' '", 0, "");
    assert_string_equal(scratch->out, "FAIL ahead/truecolor FAIL turn ");
    run(scratch, "yes | hexrender golden review && hexrender golden check", 0, "4 passed");
}

static void review_fits_a_small_window(void **state)
{
    hx_scratch *scratch = *state;
    hx_scratch_start(scratch, MOVE_THE_RAT "hexrender golden review",
                     (hx_plumbing){.terminal_columns = 30, .terminal_rows = 14});
    assert_int_equal(hx_scratch_finish(scratch), 1);
    assert_int_equal(count_of(scratch->out, "\033[0m\r\n"), 6);
    assert_non_null(strstr(scratch->out, "[actual, cut to the window]"));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        SUITE_TEST(only_what_changed_is_rewritten),
        SUITE_TEST(only_its_own_stale_goldens_are_pruned),
        SUITE_TEST(nothing_is_pruned_while_a_case_does_not_load),
        SUITE_TEST(files_that_are_not_its_own_are_never_replaced),
        SUITE_TEST(any_name_stays_text_and_inside_the_folder),
        SUITE_TEST(names_trouble_neither_windows_nor_a_ci_log),
        SUITE_TEST(a_killed_update_leaves_every_golden_whole),
        SUITE_TEST(review_accepts_only_what_it_is_told_to),
        SUITE_TEST(review_fits_a_small_window),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
