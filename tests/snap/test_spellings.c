/* One scene, saved in many ways. */
#include "tests/snap/fixture.h"

#include "render/base/utf8.h"

#define HEAD "hexrender: 1\nname: Caf\xC3\xA9 \"9\"\n"
#define BLOCK "grid:\n  map: |\n    #####\n    #@\xC2\xA7*#\n    ###\n"
#define RATS \
    "actors:\n" \
    "  - {species: cable-rat, at: [1.1, 100.00000762939453125, -3e-1], visible: true}\n" \
    "  - {species: cable-rat, at: [2, 1, 0], visible: true}\n"
#define JSON \
    "{\"hexrender\": 1.0, \"name\": \"Caf\\u00e9 \\\"9\\\"\", \"x-7\\\\\": [-5, \"6\"],\n" \
    "\t\"grid\": {\"map\": \"#####\\r\\n#@\\u00a7*#\\r\\n###\\r\\n\"}, \"actors\": [\n" \
    "{\"species\": \"cable-rat\", \"at\": [1.1, 100.00000762939453125, -3E-1], " \
    "\"visible\": true, \"id\": null},\n" \
    "{\"species\": \"cable-rat\", \"at\": [2,1,0], \"visible\": true}]}\n"

static const char *const spellings[] = {
    HEAD BLOCK RATS,
    HEAD RATS BLOCK,
    JSON,
    "\n  " JSON,
    "---\n" JSON,
    "%YAML 1.1\n---\n" HEAD BLOCK RATS "...\n---\n",
    HEAD "grid:\n  map: ['#####', \"#@\xC2\xA7*#\", '###  ']\n" RATS,
    HEAD "grid:\n  map: '#####\n\n    #@\xC2\xA7*#\n\n    ###\n\n    '\n" RATS,
    HEAD BLOCK "      \n\n" RATS,
    HEAD BLOCK "  #height: 4\n" RATS,
    HEAD BLOCK "# the rats\n" RATS,
    HEAD BLOCK "\n##########\n" RATS,
    HEAD BLOCK "legend:\n  # note: nothing yet\n" RATS,
    HEAD BLOCK "x-rat: &rat {species: cable-rat, visible: true, at: &home [2, 1, 0]}\n"
               "actors:\n"
               "  - {<<: *rat, at: [1.1, 100.00000762939453125, -0.3]}\n"
               "  - {at: *home, <<: [{visible: true}, *rat]}\n",
};

typedef struct habit {
    const char *start, *line_end;
    int utf16; /* 0, or the byte of each pair that is the low one: 1 or 2 */
    bool no_last_line_end;
} habit;

static const habit habits[] = {
    {"", "\n", 0, false},
    {"", "\r\n", 0, false},
    {"", "\r", 0, false},
    {"", "  \n", 0, false},
    {"", "\n", 0, true},
    {"\xEF\xBB\xBF", "\r\n", 0, true},
    {"\xEF\xBB\xBF", "\r\n", 1, false},
    {"\xEF\xBB\xBF", "\n", 2, false},
};

/* The bytes last until the next call. */
static hx_bytes save(const char *text, habit way)
{
    static uint8_t bytes[4096];
    draft typed = {0};
    append(&typed, way.start, 1);
    for (; *text != '\0'; text++) {
        const bool dropped = way.no_last_line_end && strcmp(text, "\n") == 0;
        append(&typed, *text == '\n' ? way.line_end : (char[]){*text, '\0'}, !dropped);
    }
    size_t size = 0;
    for (size_t at = 0; at < typed.count;) {
        uint32_t unit = (uint8_t)typed.items[at];
        at += way.utf16 != 0 ? hx_utf8_decode(typed.items + at, &unit) : 1;
        bytes[size++] = (uint8_t)(way.utf16 == 2 ? unit >> 8 : unit);
        if (way.utf16 != 0) {
            bytes[size++] = (uint8_t)(way.utf16 == 2 ? unit : unit >> 8);
        }
    }
    hx_release(NULL, typed.items);
    return (hx_bytes){bytes, size};
}

static void every_spelling_gives_the_same_scene(void **state)
{
    (void)state;
    hx_scene *clean = scene_of(spellings[0]);
    assert_int_equal(thing_of(clean, "cable-rat-1")->at.y, 100 * HX_ONE + 1);
    for (size_t i = 0; i < HX_COUNT(spellings); i++) {
        for (size_t h = 0; h < HX_COUNT(habits); h++) {
            hx_scene *scene = scene_of_bytes(save(spellings[i], habits[h]));
            assert_same_scene(scene, clean);
            hx_scene_destroy(scene);
        }
    }
    hx_scene_destroy(clean);
}

static void traps_are_found_however_the_file_is_saved(void **state)
{
    (void)state;
    for (size_t h = 0; h < HX_COUNT(habits); h++) {
        assert_refused(save(HEAD "grid:\n  map: |\n      ##\n    ###\n", habits[h]),
                       HX_ERROR_INVALID, "a.snap:6:5: ", "map: |2");
        assert_refused(save(HEAD BLOCK "legend:\n  #: {material: brick}\n", habits[h]),
                       HX_ERROR_INVALID, "a.snap:9:3: ", "\"#\": {material");
        assert_refused(save(HEAD BLOCK "    \xC2\xA7?\n", habits[h]), HX_ERROR_INVALID,
                       "a.snap:8:6: ", "not in the legend");
    }
}

static void cut_json_is_never_a_scene(void **state)
{
    (void)state;
    for (size_t size = 1; size < strlen(JSON) - 1; size++) {
        assert_refused((hx_bytes){(const uint8_t *)JSON, size}, HX_ERROR_SYNTAX,
                       "a.snap:", "cut short");
    }
}

static void damaged_files_load_or_name_the_file(void **state)
{
    static const char symbols[] = "#:{}[],-*&!|>\"'\\ \t\n0.e@~\xC3\xFF";
    (void)state;
    uint32_t seed = 7;
    int refusals = 0;
    for (size_t round = 0; round < 6000; round++) {
        const hx_bytes whole = save(spellings[round % HX_COUNT(spellings)],
                                    habits[hx_random_between(&seed, 0, HX_COUNT(habits) - 1)]);
        const int32_t last = (int32_t)whole.size - 1;
        uint8_t bytes[4096];
        memcpy(bytes, whole.data, whole.size);
        for (int edits = hx_random_between(&seed, 1, 3); edits > 0; edits--) {
            const char symbol = symbols[hx_random_between(&seed, 0, sizeof symbols - 1)];
            bytes[hx_random_between(&seed, 0, last)] = (uint8_t)symbol;
        }
        const size_t size = round % 3 == 0 ? (size_t)hx_random_between(&seed, 0, last) : whole.size;
        hx_scene *scene = NULL;
        hx_error err;
        if (try_scene((hx_bytes){bytes, size}, &scene, &err) != HX_OK) {
            assert_error(&err, "a.snap:", " ");
            refusals++;
        }
        hx_scene_destroy(scene);
    }
    assert_in_range(refusals, 3000, 5999);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_spelling_gives_the_same_scene),
        cmocka_unit_test(traps_are_found_however_the_file_is_saved),
        cmocka_unit_test(cut_json_is_never_a_scene),
        cmocka_unit_test(damaged_files_load_or_name_the_file),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
