/* Grids, voxel worlds and imports. */
#include "tests/snap/fixture.h"

#include "render/base/error.h"

/* The materials from z = -2 upward, joined by spaces. */
static void assert_column(const hx_scene *scene, int32_t x, int32_t y, const char *expected)
{
    draft names = {0};
    for (int32_t z = -2; z < hx_scene_world_shape(scene)->bounds.to.z; z++) {
        append(&names, " ", z > -2);
        append(&names, material_at(scene, x, y, z), 1);
    }
    assert_string_equal(names.items, expected);
    hx_release(NULL, names.items);
}

static void each_character_raises_its_column(void **state)
{
    static const struct {
        const char *character, *legend, *column;
    } cases[] = {
        {"#", "", "air stone stone stone stone vault"},
        {".", "", "air flagstone air air air vault"},
        {" ", "", "air air air air air air"},
        {"~", "", "flagstone water air air air vault"},
        {"+", "", "air flagstone door door stone vault"},
        {"L", "", "air flagstone locked-door locked-door stone vault"},
        {"#", "'#': {material: brick}", "air brick brick brick brick vault"},
        {"x", "x: {material: glass}", "air flagstone glass glass glass vault"},
        {"x", "x: {material: gas}", "air flagstone gas gas gas vault"},
        {"x", "x: {material: wheat, floor: dirt}", "air dirt wheat air air vault"},
        {"x", "x: {material: wood, height: 1}", "air flagstone wood air air vault"},
        {"x", "x: {material: water, height: 1}", "flagstone water water air air vault"},
        {"x", "x: {door: {height: 3}}", "air flagstone door door door vault"},
        {"x", "x: {door: {open: true}}", "air flagstone air air stone vault"},
        {"\xE2\x96\x92", "\xE2\x96\x92: {floor: moss}", "air moss air air air vault"},
        {" ", "' ': {}", "air flagstone air air air vault"},
    };
    (void)state;
    for (size_t i = 0; i < HX_COUNT(cases); i++) {
        char text[256];
        (void)snprintf(text, sizeof text, MAP "    ...\n    #%s#\nlegend: {%s}\n",
                       cases[i].character, cases[i].legend);
        hx_scene *scene = scene_of(text);
        assert_column(scene, 1, 0, cases[i].column);
        hx_scene_destroy(scene);
    }
}

static void grid_keys_choose_height_and_materials(void **state)
{
    (void)state;
    hx_scene *scene = scene_of(MAP "    #.+#\n  sky: true\n  height: 1\n  wall: leaves\n");
    assert_true(hx_scene_settings(scene)->sky);
    assert_int_equal(hx_scene_world_shape(scene)->kind, HX_WORLD_GRID);
    assert_column(scene, 0, 0, "air leaves leaves");
    assert_column(scene, 1, 0, "air grass air");
    assert_column(scene, 2, 0, "air grass door");
    hx_scene_destroy(scene);
    scene = scene_of(MAP "    .\n  height: 2\n  floor: wood\n  ceiling: metal\n");
    assert_column(scene, 0, 0, "air wood air air metal");
    hx_scene_destroy(scene);
}

static void things_stand_where_they_are_written(void **state)
{
    (void)state;
    hx_scene *scene = scene_of(MAP "    #######\n"
                                   "    #*.k.L#\n"
                                   "    #\xC2\xA7r*$*#\n"
                                   "    #@.>.t#\n"
                                   "    ###\n"
                                   "    ..*\n"
                                   "legend: {t: {material: wood, height: 1, loot: cup}}\n"
                                   "player: {yaw: 90}\n");
    assert_point(thing_of(scene, "player")->at, 1.5, 2.5, 0);
    assert_int_equal(thing_of(scene, "player")->yaw, HX_QUARTER_TURN);
    assert_point(thing_of(scene, "warden-1")->at, 1.5, 3.5, 0);
    assert_int_equal(thing_of(scene, "cable-rat-1")->source.line, 6);
    assert_int_equal(thing_of(scene, "cable-rat-1")->source.column, 7);
    assert_point(thing_of(scene, "light-1")->at, 1.5, 4.75, 2);
    assert_point(thing_of(scene, "light-2")->at, 3.5, 3.5, 2);
    assert_point(thing_of(scene, "light-3")->at, 5.75, 3.5, 2);
    assert_point(thing_of(scene, "light-4")->at, 2.5, 0.75, 2);
    assert_string_equal(thing_of(scene, "key-1")->lock, thing_of(scene, "door-1")->lock);
    assert_string_equal(thing_of(scene, "loot-1")->name, "gold");
    assert_string_equal(thing_of(scene, "exit-1")->name, "exit");
    assert_point(thing_of(scene, "loot-2")->at, 5.5, 2.5, 1);
    hx_scene_destroy(scene);
}

static void declared_species_join_the_legend(void **state)
{
    (void)state;
    hx_scene *scene = scene_of(MAP "    @gr$k\n"
                                   "species:\n"
                                   "  goblin: {glyph: g}\n"
                                   "  rogue: {glyph: r}\n"
                                   "  human: {glyph: '@'}\n"
                                   "  hoard: {glyph: $, mimics: goblin}\n"
                                   "  kobold: {glyph: k}\n"
                                   "legend: {k: {actor: {species: kobold, status: cursed}}}\n");
    assert_point(thing_of(scene, "player")->at, 0.5, 0.5, 0);
    assert_point(thing_of(scene, "goblin-1")->at, 1.5, 0.5, 0);
    assert_point(thing_of(scene, "rogue-1")->at, 2.5, 0.5, 0);
    assert_point(thing_of(scene, "loot-1")->at, 3.5, 0.5, 0);
    assert_int_equal(thing_of(scene, "kobold-1")->conditions, 1 << HX_CURSED);
    hx_scene_destroy(scene);
}

static void ragged_maps_keep_every_cell(void **state)
{
    static const char *const cells[][2] = {{"#", "stone"}, {".", "flagstone"}, {" ", "air"}};
    enum { SIDE = 12 };
    (void)state;
    for (uint32_t seed = 0; seed < 100; seed++) {
        uint32_t random = seed;
        const char *expected[SIDE][SIDE];
        draft text = {0};
        append(&text, "hexrender: 1\ngrid:\n  map: |2\n", 1);
        for (int y = SIDE - 1; y >= 0; y--) {
            const int32_t width = y == 0 ? SIDE : hx_random_between(&random, 0, SIDE);
            append(&text, " ", 4);
            for (int x = 0; x < SIDE; x++) {
                const int32_t cell = x < width ? hx_random_between(&random, 0, y == 0 ? 1 : 2) : 2;
                append(&text, cells[cell][0], x < width);
                expected[y][x] = cells[cell][1];
            }
            append(&text, "\n", 1);
        }
        hx_scene *scene = scene_of(text.items);
        for (int cell = 0; cell < SIDE * SIDE; cell++) {
            assert_string_equal(material_at(scene, cell % SIDE, cell / SIDE, -1),
                                expected[cell / SIDE][cell % SIDE]);
        }
        hx_scene_destroy(scene);
        hx_release(NULL, text.items);
    }
}

static void boxes_then_layers_then_chunks(void **state)
{
    (void)state;
    hx_scene *scene =
        scene_of("hexrender: 1\n"
                 "voxels:\n"
                 "  chunks:\n"
                 "    - {at: [-2, 10, 3], size: [2, 2, 2], palette: [air, moss, sand],\n"
                 "       materials: AAEAAAAAAgA=, light: FxcXFwAAAAA=}\n"
                 "    - {at: [1, 10, 0], size: [1, 1, 1], materials: Bg==}\n"
                 "  layers: [{z: [1, 4], map: ['r', '#. #']}]\n"
                 "  boxes:\n"
                 "    - {from: [-2, 10, 0], to: [2, 14, 5], material: brick}\n"
                 "    - {from: [0, 10, 0], to: [2, 11, 2], material: wood}\n"
                 "  size: [4, 4, 5]\n"
                 "  origin: [-2, 10, 0]\n"
                 "  unit: 0.5\n"
                 "  outside: solid\n");
    assert_column(scene, -2, 10, "stone stone brick stone stone air air");
    assert_column(scene, -1, 10, "stone stone brick air air moss air");
    assert_column(scene, 0, 10, "stone stone wood wood brick brick brick");
    assert_column(scene, 1, 10, "stone stone water stone stone stone brick");
    assert_column(scene, -2, 11, "stone stone brick air air air sand");
    assert_point(thing_of(scene, "cable-rat-1")->at, -0.75, 5.75, 0.5);
    assert_int_equal(hx_world_at(&scene->given_light, (hx_ivec3){{-1, 11, 3}}), 23 + 1);
    hx_scene_destroy(scene);
}

static hx_status open_model(void *context, const char *from, const char *name, hx_file *file,
                            hx_error *err)
{
    /* One voxel, of colour 1. */
    static const char model[] = "VOX \x96\0\0\0MAIN\0\0\0\0\x2C\0\0\0"
                                "SIZE\x0C\0\0\0\0\0\0\0\1\0\0\0\1\0\0\0\1\0\0\0"
                                "XYZI\x08\0\0\0\0\0\0\0\1\0\0\0\0\0\0\1";
    (void)context;
    assert_string_equal(from, "a.snap");
    if (strcmp(name, "lost.vox") == 0) {
        return hx_fail(err, HX_ERROR_IO, "no such file");
    }
    const hx_bytes voxels = {(const uint8_t *)model, sizeof model - 1};
    *file = (hx_file){name, strcmp(name, "dot.vox") == 0 ? voxels : bytes_of(ROOM)};
    return HX_OK;
}

static hx_status try_import(const char *keys, hx_scene **scene, hx_error *err)
{
    char text[256];
    (void)snprintf(text, sizeof text, "hexrender: 1\n%s", keys);
    return hx_read_scene(&(hx_file){"a.snap", bytes_of(text)}, &(hx_resolver){open_model, NULL},
                         scene, err);
}

static const hx_material *only_material(const hx_scene *scene)
{
    size_t count = 0;
    const hx_census census = hx_scene_census(scene);
    assert_int_equal(census.solid_voxels, 1);
    return &hx_scene_materials(scene, &count)[hx_scene_voxel(scene, census.solid_box.from)];
}

static void an_import_can_be_restyled_and_furnished(void **state)
{
    (void)state;
    hx_scene *scene = NULL;
    hx_error err;
    assert_ok(try_import("import: dot.vox", &scene, &err), err);
    char keys[200];
    (void)snprintf(keys, sizeof keys,
                   "materials: {'%s': {glow: 9}}\nimport: {file: dot.vox, unit: 2}\n"
                   "loot: [{at: [1, 1, 2]}]\nambient: 3",
                   only_material(scene)->name);
    const hx_linear color = only_material(scene)->reflectance;
    hx_scene_destroy(scene);

    assert_ok(try_import(keys, &scene, &err), err);
    assert_int_equal(only_material(scene)->glow, 9);
    assert_memory_equal(&only_material(scene)->reflectance, &color, sizeof color);
    assert_int_equal(hx_scene_world_shape(scene)->unit_m, 2 * HX_ONE);
    assert_int_equal(hx_scene_settings(scene)->ambient, 3);
    assert_point(thing_of(scene, "loot-1")->at, 1, 1, 2);
    hx_scene_destroy(scene);

    assert_int_equal(try_import("import: lost.vox", &scene, &err), HX_ERROR_IO);
    assert_error(&err, "a.snap:2:9: ", "no such file");
    assert_int_equal(try_import("import: a.snap", &scene, &err), HX_ERROR_UNSUPPORTED);
    assert_error(&err, "a.snap:2:9: ", "not in a format that can be imported");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_character_raises_its_column),
        cmocka_unit_test(grid_keys_choose_height_and_materials),
        cmocka_unit_test(things_stand_where_they_are_written),
        cmocka_unit_test(declared_species_join_the_legend),
        cmocka_unit_test(ragged_maps_keep_every_cell),
        cmocka_unit_test(boxes_then_layers_then_chunks),
        cmocka_unit_test(an_import_can_be_restyled_and_furnished),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
