/* The result model: its writers, and merging what the JSON one wrote. */
#include "formats/buffer.h"
#include "formats/results.h"
#include "render/base/hash.h"
#include "tests/support/test.h"

#include <jansson.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static const char awkward[] = "<b>&\"'\033[2J%,:\n::x\xEF\xBF\xBF";

static hx_results_writer *const writers[] = {hx_write_results_json, hx_write_results_junit,
                                             hx_write_results_html, hx_write_results_github,
                                             hx_write_results_text};

static char *written(hx_results_writer *write, const hx_results *results)
{
    hx_error err;
    hx_buffer text = {0};
    const hx_sink sink = hx_buffer_sink(&text);
    assert_ok(write(sink, results, &err), err);
    assert_ok(sink.write(sink.context, "", 1, &err), err);
    return (char *)text.data;
}

static void add_random_evidence(hx_case *tested, uint32_t *seed)
{
    uint8_t png[200];
    for (size_t i = 0; i < sizeof png; i++) {
        png[i] = (uint8_t)hx_random_between(seed, 0, 255);
    }
    hx_case_note(tested, awkward);
    hx_case_fact(tested, "fix", "%s", awkward);
    hx_case_number(tested, "contrast", hx_random_between(seed, -9000000, 9000000), HX_ONE);
    hx_case_picture(tested, (hx_picture){.label = awkward, .variant = awkward, .file = awkward},
                    (hx_bytes){png, (size_t)hx_random_between(seed, 1, sizeof png)});
}

/* The same run for one seed, whatever the shard. Its pictures do not all fit. */
static hx_results random_run(uint32_t run_seed, hx_shard shard)
{
    hx_error err;
    hx_results results = {HX_CHECK_AUDIT, (hx_severity)(run_seed % 2), shard, .picture_room = 900};
    for (uint32_t i = 0; i < run_seed % 9; i++) {
        uint32_t seed = run_seed * 100 + i;
        const int64_t index = hx_results_deal(&results, awkward);
        if (index < 0) {
            continue;
        }
        hx_case tested = hx_case_begin(index, awkward, i % 2 == 0 ? awkward : NULL);
        add_random_evidence(&tested, &seed);
        for (int32_t left = hx_random_between(&seed, 0, 2); left > 0; left--) {
            const hx_severity severity = (hx_severity)hx_random_between(&seed, 0, 1);
            hx_case_find(&tested, (hx_finding){"flash", severity, awkward, awkward, .line = left},
                         "%s", awkward);
            add_random_evidence(&tested, &seed);
        }
        if (hx_random_between(&seed, 0, 5) == 0) {
            hx_case_break(&tested, (hx_source){0}, &(hx_error){HX_ERROR_IO, "gone"});
        }
        assert_ok(hx_results_add(&results, &tested, &err), err);
    }
    return results;
}

static hx_status add_shard(hx_merger *merger, uint32_t seed, hx_shard shard, hx_error *err)
{
    hx_results part = random_run(seed, shard);
    char *json = written(hx_write_results_json, &part);
    const hx_status status =
        hx_merger_add(merger, &(hx_file){"a.json", {(uint8_t *)json, strlen(json)}}, err);
    free(json);
    hx_results_release(&part);
    return status;
}

static void merged_shards_equal_the_whole_run(void **state)
{
    (void)state;
    for (uint32_t seed = 0; seed < 90; seed++) {
        hx_error err;
        hx_results whole = random_run(seed, (hx_shard){0});
        hx_merger merger = {.merged.picture_room = 900};
        const int32_t count = 1 + (int32_t)(seed % 5);
        for (int32_t number = count; number > 0; number--) {
            assert_ok(add_shard(&merger, seed, (hx_shard){number, count}, &err), err);
        }
        assert_ok(hx_merger_finish(&merger, &err), err);
        for (size_t i = 0; i < HX_COUNT(writers); i++) {
            char *expected = written(writers[i], &whole);
            char *actual = written(writers[i], &merger.merged);
            assert_string_equal(expected, actual);
            free(expected);
            free(actual);
        }
        hx_merger_release(&merger);
        hx_results_release(&whole);
    }
}

static void a_wrong_set_of_shards_is_refused(void **state)
{
    (void)state;
    static const struct {
        uint32_t seed;
        hx_shard shard;
        const char *message;
    } seconds[] = {{4, {1, 3}, "both shard 1/3"},
                   {4, {2, 2}, "numbers of shards"},
                   {6, {2, 3}, "lists of cases"},
                   {13, {2, 3}, "--fail-on"},
                   {4, {3, 3}, "no report was given for shard 2/3"}};
    for (size_t i = 0; i < HX_COUNT(seconds); i++) {
        hx_error err;
        hx_merger merger = {0};
        assert_ok(add_shard(&merger, 4, (hx_shard){1, 3}, &err), err);
        assert_false(add_shard(&merger, seconds[i].seed, seconds[i].shard, &err) == HX_OK &&
                     hx_merger_finish(&merger, &err) == HX_OK);
        assert_non_null(strstr(err.message, seconds[i].message));
        hx_merger_release(&merger);
    }
}

static void damaged_reports_are_read_or_refused_cleanly(void **state)
{
    (void)state;
    hx_results run = random_run(3, (hx_shard){1, 1});
    char *json = written(hx_write_results_json, &run);
    const size_t size = strlen(json);
    size_t refused = 0;
    for (size_t at = 0; at < size; at += 5) {
        const char before = json[at];
        json[at] = '7';
        hx_merger merger = {0};
        refused +=
            hx_merger_add(&merger, &(hx_file){"a", {(uint8_t *)json, size}}, NULL) != HX_OK ||
            hx_merger_finish(&merger, NULL) != HX_OK;
        free(written(hx_write_results_html, &merger.merged));
        hx_merger_release(&merger);
        json[at] = before;
    }
    assert_in_range(refused, size / 25, size / 5);
    free(json);
    hx_results_release(&run);
}

static void names_stay_text(void **state)
{
    (void)state;
    static const char markup[] = "&#x3C;b&#x3E;&#x26;&#x22;&#x27;\\x1b[2J%,:\\x0a::x\\uffff";
    static const char *const spellings[] = {
        "<b>&\\\"'\\u001B[2J%,:\\n::x\\uFFFF", markup, markup,
        "file=<b>&\"'\\x1b[2J%25%2C%3A\\x0a%3A%3Ax\\uffff,line=", "<b>&\"'\\x1b[2J%,:\\x0a::x"};
    hx_results run = random_run(8, (hx_shard){0});
    for (size_t i = 0; i < HX_COUNT(writers); i++) {
        char *text = written(writers[i], &run);
        assert_non_null(strstr(text, spellings[i]));
        assert_null(strchr(text, '\033'));
        assert_null(strstr(text, "\n::x"));
        assert_true(spellings[i] != markup || strstr(text, "<b>") == NULL);
        free(text);
    }
    char *text = written(hx_write_results_json, &run);
    json_t *root = json_loads(text, 0, NULL);
    const char *name = NULL;
    assert_int_equal(json_unpack(root, "{s:[{s:s}]}", "cases", "name", &name), 0);
    assert_string_equal(name, awkward);
    json_decref(root);
    free(text);
    hx_results_release(&run);
}

static void warnings_fail_only_when_asked_to(void **state)
{
    (void)state;
    hx_error err;
    hx_results results = {0};
    hx_case tested = hx_case_begin(hx_results_deal(&results, "hall"), "hall", NULL);
    hx_case_find(&tested, (hx_finding){"glance-loot", .severity = HX_SEVERITY_WARNING}, "hidden");
    assert_ok(hx_results_add(&results, &tested, &err), err);
    assert_int_equal(hx_results_tally(&results).passed, 1);
    results.fail_on = HX_SEVERITY_WARNING;
    assert_int_equal(hx_results_tally(&results).failed, 1);
    hx_results_release(&results);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(merged_shards_equal_the_whole_run),
        cmocka_unit_test(a_wrong_set_of_shards_is_refused),
        cmocka_unit_test(damaged_reports_are_read_or_refused_cleanly),
        cmocka_unit_test(names_stay_text),
        cmocka_unit_test(warnings_fail_only_when_asked_to),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
