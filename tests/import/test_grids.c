/* Text grids: the default legend, Sokoban, cub3D and Moving AI. */
#include <stdio.h>

#include "render/base/fixed.h"
#include "tests/import/plan_fixture.h"
#include "tests/support/program.h"

#define LEVEL(name, text) (&(folder){.files = {TEXT_FILE(name, text)}})
#define CUB "NO ./n.xpm\nC 10, 20 ,250\n\n2_TYPE DOOR\nF 220,100,0\n\n 1111\n10201\n1W0D5\n11111"
#define BOARDS "; Easy\n\n  ####\n###. #\n#@$* #\n######\n\n; hard one\n#####\n#+$-#\n#####\n"
#define OCTILE "type octile\nheight 2\nwidth 4\nmap\n@O.G\nTSW.\n"

static void each_format_gives_its_plan(void **state)
{
    (void)state;
    assert_imports_as(LEVEL("a.txt", "\n #####\n #@~+.\n #####\n"), " #####| #.~+.| #####|", NULL);
    assert_imports_as(LEVEL("a.cub", CUB), " ####|#.+.#|#..+#|#####|", "\"5\" is taken for a wall");
    assert_imports_as(LEVEL("a.txt", BOARDS), "  ####|###..#|#.oo.#|######|", "Sokoban");
    assert_imports_as(LEVEL("-", OCTILE), "##..|T.~.|", "no start");
    assert_imports_as(LEVEL("a.MAP", "\xEF\xBB\xBFtype octile\r\nwidth 2\r\nheight 1\r\nmap\r\n.@"),
                      ".#|", NULL);
    assert_imports_as(LEVEL("a.grid", "###\r#@#  \r###\r\r"), "###|#.#|###|", NULL);
    assert_imports_as(LEVEL("a.txt", "######\n#@$..#\n######\n"), "######|#....#|######|", NULL);
    assert_imports_as(LEVEL("a.txt", "hexrender: 1\ngrid: {map: ['#@']}\n"), "#.|", NULL);
}

static void a_cub_has_its_colours_and_its_facing(void **state)
{
    (void)state;
    hx_scene *scene = level_of(LEVEL("a.cub", CUB));
    const hx_thing *player = placed_thing(scene, "player", 1, 1);
    assert_int_equal(player->yaw, 3 * HX_QUARTER_TURN);
    assert_int_equal(player->source.line, 9);
    assert_int_equal(hx_rgb_from_linear(made_of(scene, 1, 1, -1)->reflectance), 0xDC6400);
    assert_int_equal(hx_rgb_from_linear(made_of(scene, 1, 1, 3)->reflectance), 0x0A14FA);
    hx_scene_destroy(scene);
}

static void boards_are_named_by_their_comments_or_else_numbered(void **state)
{
    (void)state;
    folder *boards = LEVEL("a.sok", BOARDS);
    boards->options.map = "HardOne";
    assert_imports_as(boards, "#####|#.o.#|#####|", NULL);
    boards->options.map = "3";
    assert_level_refused(boards, HX_ERROR_USAGE, "a.sok: ", "holds easy hardone");
    boards->files[0].bytes = bytes_of("####\n#@*#\n; 7\n\n#####\n#@$.#\n; 8\n");
    assert_level_refused(boards, HX_ERROR_USAGE, "a.sok: ", "holds 1 2");
}

static void the_chosen_start_is_in_the_largest_area_and_clear_of_threats(void **state)
{
    (void)state;
    hx_scene *scene = level_of(LEVEL("a.grid", "#############\n#...#....r..#\n#############\n"));
    assert_int_equal(placed_thing(scene, "player", 5, 1)->yaw, HX_QUARTER_TURN);
    hx_scene_destroy(scene);
    assert_imports_as(LEVEL("a.grid", "##\n"), "##|", "no floor");
}

static void wide_mazes_are_scaled_down(void **state)
{
    (void)state;
    char text[80 * 66];
    size_t size = (size_t)snprintf(text, sizeof text, "type octile\nheight 64\nwidth 64\nmap\n");
    for (int32_t i = 0; i < 65 * 64; i++) {
        text[size++] = (char)(i % 65 == 64 ? '\n' : ".@"[i % 65 == 30]);
    }
    folder maze = {.files = {{"a.map", {(uint8_t *)text, size}}}};
    for (hx_fixed unit_m = HX_ONE / 2; unit_m <= HX_ONE; unit_m *= 2) {
        hx_scene *scene = level_of(&maze);
        assert_int_equal(hx_scene_world_shape(scene)->unit_m, unit_m);
        hx_scene_destroy(scene);
        text[size - 3] = '@';
    }
}

static void faults_are_located(void **state)
{
    (void)state;
    static const struct {
        const char *name, *text, *place, *cause;
    } cases[] = {
        {"a.txt", "###\n#?#\n", "a.txt:2:2: ", "under \"grid\" in a .snap"},
        {"a.txt", "###\n#@@\n", "a.txt:2:3: ", "second starting place"},
        {"a.txt", "###\n\t#@\n", "a.txt:2:1: ", "tab"},
        {"a.txt", "###\n#\xA7#\n", "a.txt:2:2: ", "UTF-8"},
        {"a.grid", "\n", "a.grid: ", "no rows"},
        {"a.sok", "#####\n#@$.#\n##x##\n", "a.sok:3:3: ", "Sokoban board"},
        {"a.txt", "; 1\n####\n\n#@*#\n", "a.txt:2: ", "no player"},
        {"a.cub", "F 1,2,256\n111\n", "a.cub:1: ", "three numbers"},
        {"a.cub", "C 1,2,3\nC 1,2,3\n111\n", "a.cub:2: ", "already"},
        {"a.cub", "111\n1N1\n\nF 1,2,3\n", "a.cub:4: ", "comes last"},
        {"a.map", "type octile\nheight 2\nwidth 2\nmap\n..\n", "a.map:5: ", "height is 2"},
        {"a.map", "type octile\nheight 2\nwidth 2\nmap\n...\n..\n", "a.map:5: ", "width is 2"},
        {"a.map", "type octile\nheight 2\nmap\n", "a.map:3: ", "header"},
    };
    for (size_t i = 0; i < HX_COUNT(cases); i++) {
        assert_level_refused(LEVEL(cases[i].name, cases[i].text), HX_ERROR_INVALID, cases[i].place,
                             cases[i].cause);
    }
    assert_level_refused(LEVEL("a.map", "// Game: Quake\n{\n}\n"), HX_ERROR_UNSUPPORTED,
                         "a.map: ", "Quake");
    char tall[2 * HX_MAX_WORLD_SIDE + 3] = "";
    for (size_t i = 0; i + 1 < sizeof tall; i++) {
        tall[i] = "#\n"[i % 2];
    }
    assert_level_refused(LEVEL("a.grid", tall), HX_ERROR_LIMIT, "a.grid:4097: ", "at most");
    assert_survives_damage(*LEVEL("a.cub", CUB));
    assert_survives_damage(*LEVEL("a.sok", BOARDS));
    assert_survives_damage(*LEVEL("a.map", OCTILE));
}

static void a_search_takes_only_the_levels(void **state)
{
    (void)state;
    static const char *const files[][2] = {
        {"board.txt", BOARDS},
        {"maze.map", OCTILE},
        {"room.txt", "####\n#@.#\n####\n"},
        {"town.json", "{\"width\":1,\"height\":1,\"tilewidth\":8,\"tileheight\":8,\"layers\":[]}"},
        {"README.txt", "#########\n# Notes #\n#########\nWrite to me@home.\n"},
        {"linker.map", "Memory Configuration\n"},
        {"report.json", "{\"frames\": [{\"scene\": \"layers\", \"id\": \"tileheight\"}]}"},
        {"set.json", "{\"tilewidth\":8,\"tileheight\":8,\"type\":\"tileset\"}"},
        {"set.tsx", "<tileset/>"},
    };
    hx_scratch *scratch = hx_scratch_create();
    for (size_t i = 0; i < HX_COUNT(files); i++) {
        hx_scratch_write(scratch, files[i][0], files[i][1], strlen(files[i][1]));
    }
    assert_int_equal(hx_scratch_run(scratch, "hexrender . --size 8x4 --hash | cut -c21-"), 0);
    assert_string_equal(scratch->out, "board.txt\nmaze.map\nroom.txt\ntown.json\n");
    assert_non_null(strstr(scratch->err, "skipped 5 files"));
    assert_non_null(strstr(scratch->err, "town.json: walls: none found"));
    assert_int_equal(
        hx_scratch_run(scratch, "hexrender town.json --walls none --roof ceiling --text=o.txt"), 0);
    assert_string_equal(scratch->err, "");
    assert_int_equal(hx_scratch_run(scratch, "hexrender room.txt --text=room.txt"), 2);
    assert_int_equal(hx_scratch_run(scratch, "hexrender set.json"), 2);
    assert_non_null(strstr(scratch->err, "a Tiled tileset"));
    hx_scratch_destroy(scratch);
}

/* Such a scene's list of things is NULL, and clang's sanitizer objects to any offset from that. */
static void a_start_and_a_facing_are_chosen_among_no_things(void **state)
{
    (void)state;
    static const char *const corridors[][2] = {{"a.grid", "#######\n#.....#\n#######\n"},
                                               {"a.sok", "#######\n#@    #\n#######\n"}};
    for (size_t i = 0; i < HX_COUNT(corridors); i++) {
        hx_scene *scene = level_of(LEVEL(corridors[i][0], corridors[i][1]));
        size_t count = 0;
        const hx_thing *player = hx_scene_things(scene, &count);
        assert_int_equal(count, 1);
        assert_int_equal(player->at.y >> 16, 1);
        assert_int_equal(player->yaw % (2 * HX_QUARTER_TURN), HX_QUARTER_TURN);
        hx_scene_destroy(scene);
    }
}

static void a_repeated_texture_is_noted_once(void **state)
{
    (void)state;
    hx_scene *once = level_of(LEVEL("a.cub", "F ./a\n1N1\n"));
    hx_scene *twice = level_of(LEVEL("a.cub", "F ./a\nF ./b\n1N1\n"));
    size_t counts[2] = {0};
    (void)hx_scene_notes(once, &counts[0]);
    (void)hx_scene_notes(twice, &counts[1]);
    assert_noted(twice, "the floor's texture");
    assert_int_equal(counts[0], counts[1]);
    hx_scene_destroy(once);
    hx_scene_destroy(twice);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_format_gives_its_plan),
        cmocka_unit_test(a_cub_has_its_colours_and_its_facing),
        cmocka_unit_test(boards_are_named_by_their_comments_or_else_numbered),
        cmocka_unit_test(the_chosen_start_is_in_the_largest_area_and_clear_of_threats),
        cmocka_unit_test(wide_mazes_are_scaled_down),
        cmocka_unit_test(faults_are_located),
        cmocka_unit_test(a_search_takes_only_the_levels),
        cmocka_unit_test(a_start_and_a_facing_are_chosen_among_no_things),
        cmocka_unit_test(a_repeated_texture_is_noted_once),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
