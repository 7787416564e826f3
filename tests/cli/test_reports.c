/* `info` and --report, read back by a JSON parser. */
#include "formats/report/printer.h"
#include "render/base/hash.h"
#include "tests/cli/fixture.h"

#include <jansson.h>
#include <math.h>
#include <stdio.h>

static json_t *run_for_json(hx_scratch *scratch, const char *command, int status)
{
    const bool as_expected = hx_scratch_run(scratch, command) == status;
    json_t *document = json_loads(scratch->out, JSON_REJECT_DUPLICATES, NULL);
    expect(as_expected && document != NULL, scratch, command);
    return document;
}

/* Each member of `expected`, which is written with ' for ", must be in `object`. */
static void assert_members(const json_t *object, const char *expected)
{
    char text[512];
    (void)snprintf(text, sizeof text, "%s", expected);
    for (char *quote = strchr(text, '\''); quote != NULL; quote = strchr(quote, '\'')) {
        *quote = '"';
    }
    json_t *members = json_loads(text, 0, NULL);
    assert_non_null(members);
    const char *key = NULL;
    json_t *value = NULL;
    json_object_foreach(members, key, value)
    {
        if (!json_equal(json_object_get(object, key), value)) {
            fail_msg("\"%s\" differs in %s", key, json_dumps(object, 0));
        }
    }
    json_decref(members);
}

static const json_t *find_by_id(const json_t *list, const char *id)
{
    for (size_t i = 0; i < json_array_size(list); i++) {
        const json_t *item = json_array_get(list, i);
        if (strcmp(json_string_value(json_object_get(item, "id")), id) == 0) {
            return item;
        }
    }
    fail_msg("nothing has the id %s", id);
    return NULL;
}

static const json_t *item_of(const json_t *document, const char *list, size_t index)
{
    return json_array_get(json_object_get(document, list), index);
}

static void info_gives_counts_things_and_views(void **state)
{
    json_t *info = run_for_json(*state, "hexrender info room.snap --json", 0);
    assert_members(info, "{'name': 'Room', 'kind': 'grid', 'maps': [], 'sectors': 0, 'lines': 0,"
                         " 'threats': 1, 'loot': 1, 'keys': 0, 'exits': 1, 'notes': []}");
    assert_members(find_by_id(json_object_get(info, "things"), "cable-rat-1"),
                   "{'kind': 'actor', 'species': 'cable-rat', 'at': [3.5, 4.5, 0], 'line': 8}");
    assert_members(item_of(info, "views", 0),
                   "{'name': 'corner', 'at': [1.5, 1.5, 0], 'yaw': 45, 'pitch': -10}");
    json_decref(info);
}

static void info_gives_the_tight_box(void **state)
{
    static const char scene[] = "hexrender: 1\nvoxels:\n  size: [9, 9, 9]\n"
                                "  boxes: [{from: [1, 2, 3], to: [3, 5, 7], material: stone}]\n";
    hx_scratch_write(*state, "box.snap", scene, sizeof scene - 1);
    json_t *info = run_for_json(*state, "hexrender info --json - < box.snap", 0);
    assert_members(info, "{'kind': 'voxels', 'size': [2, 3, 4], 'min': [1, 2, 3],"
                         " 'solid_voxels': 24, 'name': null, 'things': []}");
    json_decref(info);
}

static void info_as_text_escapes_names(void **state)
{
    hx_scratch *scratch = *state;
    assert_int_equal(
        hx_scratch_run(scratch, "n=$(printf 'a\\033c.snap'); cp room.snap $n; hexrender info $n"),
        0);
    assert_non_null(strstr(scratch->out, "file:     a\\x1bc.snap\nname:     Room\n"));
    assert_non_null(
        strstr(scratch->out, "cable-rat-1, species: cable-rat, at: [3.5, 4.5, 0], line: 8\n"));
    assert_non_null(
        strstr(scratch->out, "views:\n  corner, at: [1.5, 1.5, 0], yaw: 45, pitch: -10\n"));
}

static void a_report_agrees_with_the_other_outputs(void **state)
{
    hx_scratch *scratch = *state;
    json_t *report = run_for_json(
        scratch, "hexrender room.snap --frames 3:4 --glyphs ascii --report --hash=h --text=t", 0);
    char *hashes = hx_scratch_read(scratch, "h", NULL);
    char *text = hx_scratch_read(scratch, "t", NULL);
    assert_int_equal(json_array_size(json_object_get(report, "frames")), 2);
    const json_t *frame = item_of(report, "frames", 0);
    assert_members(frame, "{'scene': 'room.snap', 'frame': 3, 'time': 0.05, 'dropped_marks': 0}");
    assert_memory_equal(json_string_value(json_object_get(frame, "hash")), hashes, 16);
    assert_in_range(json_number_value(json_object_get(frame, "floor_share")) * 100, 1, 100);
    assert_in_range(json_number_value(json_object_get(frame, "mean_luminance")) * 1000, 1, 1000);

    const json_t *rat = find_by_id(json_object_get(frame, "marks"), "cable-rat-1");
    assert_members(rat, "{'role': 'threat'}");
    assert_in_range(json_number_value(json_object_get(rat, "contrast")), 3, 21);
    assert_int_equal(text[json_integer_value(json_object_get(rat, "row")) * 121 +
                          json_integer_value(json_object_get(rat, "column"))],
                     'r');
    free(hashes);
    free(text);
    json_decref(report);
}

static void a_report_stays_valid_whatever_the_files(void **state)
{
    hx_scratch *scratch = *state;
    static const char *const names[][2] = {
        {"1 \"q\" \\ \n\t\033 %s \xC3\xA9.snap", "./1 \"q\" \\ \n\t\033 %s \xC3\xA9.snap"},
        {"2 \xFF\xC3.snap", "./2 \\xff\\xc3.snap"},
    };
    for (size_t i = 0; i < HX_COUNT(names); i++) {
        hx_scratch_write(scratch, names[i][0], room_scene, sizeof room_scene - 1);
    }
    hx_scratch_write(scratch, "0 broken.snap", "[", 1);
    json_t *report = run_for_json(scratch, "hexrender . --size 8x4 --report", 2);
    assert_int_equal(json_array_size(json_object_get(report, "frames")), 4);
    for (size_t i = 0; i < HX_COUNT(names); i++) {
        const json_t *frame = item_of(report, "frames", i);
        assert_string_equal(json_string_value(json_object_get(frame, "scene")), names[i][1]);
    }
    json_decref(report);

    report = run_for_json(scratch, "hexrender a.snap b.snap --report", 2);
    assert_members(report, "{'frames': []}");
    json_decref(report);
}

static void fractions_print_to_the_nearest_place(void **state)
{
    (void)state;
    assert_string_equal(hx_decimal_of(100, 1, 3).text, "100");
    assert_string_equal(hx_decimal_of(-1, 8, 2).text, "-0.13");
    assert_string_equal(hx_decimal_of(-1, HX_ONE, 4).text, "0");
    assert_string_equal(hx_decimal_of(3 * HX_ONE - 1, HX_ONE, 5).text, "2.99998");
    uint32_t seed = 1;
    for (int i = 0; i < 2000; i++) {
        const int32_t numerator = hx_random_between(&seed, -2000000, 2000000);
        const int32_t denominator = hx_random_between(&seed, 1, 70000);
        const double printed = strtod(hx_decimal_of(numerator, denominator, 4).text, NULL);
        assert_true(fabs(printed - (double)numerator / denominator) < 0.0000501);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        CLI_TEST(info_gives_counts_things_and_views),
        CLI_TEST(info_gives_the_tight_box),
        CLI_TEST(info_as_text_escapes_names),
        CLI_TEST(a_report_agrees_with_the_other_outputs),
        CLI_TEST(a_report_stays_valid_whatever_the_files),
        cmocka_unit_test(fractions_print_to_the_nearest_place),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
