/* Each mistake gets its place and its remedy. */
#include "tests/snap/fixture.h"

#define GRID "hexrender: 1\ngrid:\n"
#define VOXELS "hexrender: 1\nvoxels:\n  size: [2, 2, 2]\n"
#define FINE_ROOM "hexrender: 1\nvoxels: {size: [256, 256, 256], unit: 0.01}\n"
#define CHUNK VOXELS "  chunks:\n  - {at: [0, 0, 0], size: [2, 1, 1], "
#define JSON_ROOM "{\"hexrender\": 1, \"voxels\": {\"size\": [2, 2, 2]}, "

typedef struct refusal {
    const char *text, *place, *cause;
} refusal;

static const refusal malformed[] = {
    {"", " ", "empty"},
    {"# later\n---\n", " ", "only comments"},
    {ROOM "name: a\nname: b\n", "4:1: ", "repeated from line 3"},
    {JSON_ROOM "\"hexrender\": 1}", "1:", "duplicate"},
    {ROOM "---\n" ROOM, "4:1: ", "second document"},
    {JSON_ROOM "\"name\": \"a\"}\n{}", "2:", "one document"},
    {"{hexrender: 1}", "1:", "read as strict JSON"},
    {ROOM "player: {at: [1, 2", "3: ", "cut short"},
    {ROOM "name: \"Cry", "3: ", "cut short"},
    {ROOM "player: {at: [1, 2, 3]\nname: a\nambient: 1\n", "4:", "bracket on line 3"},
    {ROOM "player:\n\tyaw: 0\n", "4:1: ", "not tabs"},
    {MAP "    ##\n\t##\n", "5:1: ", "not tabs"},
    {ROOM "name: caf\xE9\n", "3: ", "UTF-8"},
    {MAP "      ##\n    ..##\n", "5:5: ", "map: |2"},
    {ROOM "lights:\n- {color: #ffb060, level: 3}\n- {level: 4}\n", "4: ", "colour in quotes"},
    {ROOM "materials: {a: {color: #ffb060}}\n", "3: ", "colour in quotes"},
    {ROOM "legend: {#: {material: brick}}\n", "3: ", "in quotes, as in \"#\""},
    {ROOM "legend:\n  *: {light: 3}\n", "4:", "quotes"},
    {ROOM "legend:\n  @: {light: 3}\n", "4:", "quotes"},
    {ROOM "legend:\n  >: {exit: up}\n", "4:", "quotes"},
    {ROOM "legend:\n  &: {actor: warden}\n", "4:", "quotes"},
    {ROOM "legend:\n  !: {loot: potion}\n", "4:", "quotes"},
    {"```yaml\n" ROOM "```\n", "1:1: ", "Markdown fence"},
    {"// made by a game\n{\n\"hexrender\": 1}", "3:", "// starts no comment"},
    {"hexrender:\xC2\xA0"
     "1\nname: a\n",
     "2:", "no-break spaces"},
    {ROOM "player:\xC2\xA0{yaw:\xC2\xA0-9}\nname: a\n", "4:", "no-break spaces"},
    {JSON_ROOM "\"name\": \"a\\u0000\"}", "1:", "may not hold a NUL"},
    {ROOM "x-a: &a [*a]\n", "3:10: ", "alias"},
    {ROOM "player: {<<: 3}\n", "3:14: ", "merges a mapping"},
    {ROOM "name: \"a\\0b\"\n", "3:7: ", "NUL"},
};

static const refusal invalid[] = {
    {"grid: {map: [.]}\n", "1:1: ", "`hexrender: 1`"},
    {"just some words\n", "1:1: ", "`hexrender: 1`"},
    {"hexrender: one\n", "1:12: ", "version"},
    {"hexrender-path: 1\n", "1:1: ", "this is a camera path"},
    {"hexrender: 1\n", "1:1: ", "no world"},
    {ROOM "grid: {map: [.]}\n", "2:1: ", "one world"},
    {ROOM "ligths: []\n", "3:1: ", "unknown key \"ligths\"; did you mean \"lights\"?"},
    {JSON_ROOM "\"loot\": [{\"at\": [0, 0, 0]}, {\"nmae\": 1}]}", " loot[1].nmae: ", "\"name\"?"},
    {JSON_ROOM "\"loot\": [{\"at\": [0, true, 0]}]}", " loot[0].at[1]: ", "needs a number"},
    {ROOM "stratum: Deep\n", "3:10: ", "mean \"deep\""},
    {ROOM "actors: [{species: rat}]\n", "3:20: ", "mean \"cable-rat\""},
    {ROOM "species: {a: {mimics: wardn}}\n", "3:23: ", "mean \"warden\""},
    {MAP "    .\n  wall: birck\n", "5:9: ", "mean \"brick\""},
    {ROOM "actors: [{at: [1, 1, 1]}]\n", "3:10: ", "needs the key \"species\""},
    {ROOM "ropes: [{to: [1, 1, 1]}]\n", "3:9: ", "needs the key \"from\""},
    {ROOM "player: {yaw: 90}\n", "3:9: ", "needs the key \"at\""},
    {ROOM "player: {yaw:90}\n", "3:10: ", "space after the colon"},
    {ROOM "loot: {at: [1, 1, 1]}\n", "3:7: ", "with a dash"},
    {ROOM "player: {at: [1,5, 2,5, 0]}\n", "3:14: ", "decimals with a point"},
    {ROOM "player: {at: [1,5, 2]}\n", "3:15: ", "is 1,5 one number or two?"},
    {ROOM "player: {at: [2.5,\n  -1,25]}\n", "4:3: ", "is -1,25 one number or two?"},
    {ROOM "materials: {a: {flow: [0, 1,5]}}\n", "3:27: ", "decimals with a point"},
    {ROOM "player: {eye: 1,5}\n", "3:17: ", "decimals with a point"},
    {ROOM "player:\n  eye: 1,5\n", "4:8: ", "decimals with a point"},
    {ROOM "player: {at: [1, 2]}\n", "3:14: ", "three numbers"},
    {ROOM "player: {at: [1, 2, 1e9]}\n", "3:21: ", "-12000 to 12000"},
    {ROOM "player: {pitch: 91}\n", "3:17: ", "-90 to 90"},
    {ROOM "player: {eye: 0}\n", "3:15: ", "above 0"},
    {ROOM "ambient: 24\n", "3:10: ", "0 to 23"},
    {ROOM "ambient: 0.5\n", "3:10: ", "whole number"},
    {ROOM "paused: maybe\n", "3:9: ", "true or false"},
    {ROOM "held: #1 wand\n", "3:", "# starts a comment"},
    {ROOM "materials:\n  a:\n    color: #ffb060\n", "5:", "quotes"},
    {ROOM "materials: {a: {color: '#fb0'}}\n", "3:24: ", "six hex digits"},
    {ROOM "materials: {a: {color: '#ffb060', reflectance: 1}}\n", "3:16: ", "not both"},
    {ROOM "species: {a: {glyph: ab}}\n", "3:22: ", "one character"},
    {ROOM "species: {a: {glyph: \xE9\xBC\xA0}}\n", "3:22: ", "one cell"},
    {ROOM "species: {a: {role: loot}}\n", "3:21: ", "Known: neutral, threat"},
    {MAP "      ###\n    ###.#\n    #####\n", "5:5: ", "map: |2"},
    {MAP "    ###\n    #.#\n  ###\n", "6:3: ", "map: |2"},
    {MAP "  ###\n  #.#\n", "4:3: ", "map: |2"},
    {GRID "  map:\n    ###\n    #.#\n", "3:", "map: |"},
    {GRID "  map:\n    ...\n    .@.\n", "4:5: ", "map: |"},
    {GRID "  map: >\n    ###\n    #.#\n", "3:8: ", "`map: >` joins the rows"},
    {GRID "  map: '###\n    #.#'\n", "3:8: ", "quotes join the rows"},
    {GRID "  map:\n  - ...\n  - ###\n", "5:", "put it in quotes"},
    {GRID "  map:\n  - .. #\n", "4:5: ", "put it in quotes"},
    {GRID "  map: []\n", "3:8: ", "no rows"},
    {MAP "    ##\n    #\t#\n", "5:6: ", "tab"},
    {MAP "    @.\n    .@\n", "5:6: ", "second starting place"},
    {MAP "    #\xC2\xA0#\n", "4:6: ", "U+00A0"},
    {"{\"hexrender\": 1, \"grid\": {\"map\": [\".\", \"..?\"]}}", " grid.map: ", "3 of row 2"},
    {MAP "    .k\nspecies: {kobold: {glyph: k}}\n", "4:6: ", "glyph of \"kobold\""},
    {MAP "    .x\nlegend: {x: {material: wood, height: 4}}\n", "4:6: ", "only 3 high"},
    {MAP "    .\n  sky: true\n  ceiling: wood\n", "3:3: ", "not both"},
    {ROOM "legend:\n  x: {floor: wood}\n  #: {material: brick}\nname: a\n", "5:3: ", "quotes"},
    {ROOM "legend:\n  #:\n    material: brick\n", "4:3: ", "quotes"},
    {ROOM "legend: {xy: {}}\n", "3:10: ", "one character"},
    {ROOM "legend: {x: brick}\n", "3:13: ", "{material: brick}"},
    {ROOM "legend: {x: {loot: a, exit: b}}\n", "3:29: ", "one thing"},
    {ROOM "legend: {x: {loot: {at: [0, 0, 0]}}}\n", "3:20: ", "leave out \"at\""},
    {"hexrender: 1\nvoxels: {size: [2, 0, 2]}\n", "2:9: ", "at least 1"},
    {VOXELS "  boxes: [{from: [0, 0, 0], to: [3, 1, 1], material: air}]\n", "4:11: ", "outside"},
    {VOXELS "  boxes: [{from: [0, 0, 0], to: [1, 1, 0], material: air}]\n", "4:11: ", "excluded"},
    {VOXELS "  layers: [{z: 2, map: [.]}]\n", "4:16: ", "0 to 1"},
    {VOXELS "  layers: [{z: [1, 1], map: [.]}]\n", "4:16: ", "excluded"},
    {VOXELS "  layers: [{z: 0, map: [...]}]\n", "4:24: ", "3 by 1"},
    {CHUNK "materials: AA*=}\n", "5:", "not base64"},
    {CHUNK "materials: AAAA}\n", "5:", "holds 3 bytes"},
    {CHUNK "materials: AAE=, palette: [air]}\n", "5:", "byte 1 of \"materials\" is 1"},
    {CHUNK "materials: AAE=, light: ABg=}\n", "5:", "is 24"},
    {"hexrender: 1\nimport: a.vox\n", "2:9: ", "no other file"},
    {ROOM "exits:\n- {id: a, at: [0, 0, 0]}\n- {id: a, at: [1, 0, 0]}\n", "5:3: ", "a.snap:4:3"},
    {ROOM "ticks: [{time: 2}, {time: 1}]\n", "3:20: ", "order of time"},
    {ROOM "ticks: [{time: 1, remove: [ghost]}]\n", "3:28: ", "\"ghost\""},
    {ROOM "ticks: [{time: 1, remove: [null]}]\n", "3:28: ", "needs a single value"},
    {MAP "    @r+\nticks: [{time: 1, remove: [rat-1]}]\n", "5:28: ", "mean \"cable-rat-1\"?"},
    {MAP "    @r+\nticks: [{time: 1, teleport: [palyer]}]\n", "5:30: ", "mean \"player\"?"},
    {MAP "    @r+\nticks: [{time: 1, doors: [{id: rat}]}]\n",
     "5:27: ", "a new door needs \"at\"; did you mean \"door-1\"?"},
    {MAP "    $\nticks: [{time: 1, remove: [loot-1, loot-1]}]\n", "5:36: ", "already been removed"},
    {ROOM "ticks: [{time: 1, player: {eye: 1}}]\n", "3:28: ", "unknown key \"eye\""},
    {ROOM "ticks: [{time: 1, sounds: [{caption: a}]}]\n", "3:28: ", "needs the key \"at\""},
};

static const refusal unsupported[] = {
    {"hexrender: 2\nportals: []\n", "1:12: ", "use a newer hexrender"},
};

static void assert_all_refused(const refusal *cases, size_t count, hx_status status)
{
    for (size_t i = 0; i < count; i++) {
        char place[64];
        (void)snprintf(place, sizeof place, "a.snap:%s", cases[i].place);
        assert_refused(bytes_of(cases[i].text), status, place, cases[i].cause);
    }
}

static void malformed_files_are_explained(void **state)
{
    (void)state;
    assert_all_refused(malformed, HX_COUNT(malformed), HX_ERROR_SYNTAX);
}

static void impossible_scenes_are_explained(void **state)
{
    (void)state;
    assert_all_refused(invalid, HX_COUNT(invalid), HX_ERROR_INVALID);
}

static void commas_that_cannot_be_decimal_are_accepted(void **state)
{
    static const char *const scenes[] = {
        ROOM "player: {at: [1,5,2]}\n",
        ROOM "player: {at: [1.0,5, 2]}\n",
        ROOM "player: {at: [1, 5,2.0]}\n",
        "hexrender: 1\nvoxels: {size: [8,8, 4]}\nplayer:\n  at:\n  - 1\n  - 5\n  - 2\n",
        JSON_ROOM "\"player\": {\"at\": [1,5, 2]}}",
    };
    (void)state;
    for (size_t i = 0; i < HX_COUNT(scenes); i++) {
        hx_scene *scene = scene_of(scenes[i]);
        assert_point(thing_of(scene, "player")->at, 1, 5, 2);
        hx_scene_destroy(scene);
    }
}

static void other_formats_are_named_as_such(void **state)
{
    static const uint8_t picture[] = "\x89PNG\r\n\x1A\n\0\0\0\rIHDR";
    (void)state;
    assert_all_refused(unsupported, HX_COUNT(unsupported), HX_ERROR_UNSUPPORTED);
    assert_refused((hx_bytes){picture, sizeof picture}, HX_ERROR_UNSUPPORTED, "a.snap: ", "binary");
}

static void small_files_cannot_ask_for_much_work(void **state)
{
    static const struct {
        const char *head, *repeated;
        int times;
        const char *tail, *cause;
    } cases[] = {
        {ROOM "x-deep: ", "[", 100000, "", "nested"},
        {JSON_ROOM "\"x-deep\": ", "[", 100000, "", "nested"},
        {ROOM "x-a:\n- &a [1]\n", "- &a [*a, *a, *a]\n", 40, "", "aliases repeat"},
        {FINE_ROOM "doors:\n", "- at: [1, 1, 0]\n", 3000, "", "doors up to here"},
        {FINE_ROOM "doors: [{id: a, at: [1, 1, 0]}]\nticks:\n",
         "- {time: 1, doors: [{id: a, open: true}, {id: a, open: false}]}\n", 1500, "",
         "doors up to here"},
        {"", "%TAG !a! b\n", 101, "---\n" ROOM, "directives"},
        {ROOM "name: ", "n", 1001, "", "longer than 1000"},
        {MAP, "    .\n", 4097, "", "more than 4096 rows"},
        {MAP "    ", ".", 4097, "", "4096"},
        {ROOM "species:\n  a:\n    art: |\n", "      o\n", 65, "", "at most 64 rows"},
        {"hexrender: 1\nvoxels:\n  size: [4096, 4096, 2048]\nticks:\n- time: 0\n  boxes:\n",
         "  - {from: [0, 0, 0], to: [4096, 4096, 2048], material: stone}\n", 5000, "",
         "rewrite too much"},
        {"hexrender: 1\nvoxels:\n  size: [256, 256, 256]\n  boxes:\n",
         "  - {from: [0, 0, 0], to: [256, 256, 256], material: air}\n"
         "  - {from: [1, 1, 1], to: [255, 255, 255], material: stone}\n",
         5000, "", "rewrite too much"},
    };
    (void)state;
    for (size_t i = 0; i < HX_COUNT(cases); i++) {
        draft text = {0};
        append(&text, cases[i].head, 1);
        append(&text, cases[i].repeated, cases[i].times);
        append(&text, cases[i].tail, 1);
        assert_refused(bytes_of(text.items), HX_ERROR_LIMIT, "a.snap:", cases[i].cause);
        hx_release(NULL, text.items);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(malformed_files_are_explained),
        cmocka_unit_test(impossible_scenes_are_explained),
        cmocka_unit_test(commas_that_cannot_be_decimal_are_accepted),
        cmocka_unit_test(other_formats_are_named_as_such),
        cmocka_unit_test(small_files_cannot_ask_for_much_work),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
