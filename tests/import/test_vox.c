#include <stdio.h>

#include "render/base/fixed.h"
#include "render/base/memory.h"
#include "tests/import/vox_fixture.h"

static const hx_material *material_at(int32_t x, int32_t y, int32_t z)
{
    size_t count = 0;
    return &hx_scene_materials(scene, &count)[hx_scene_voxel(scene, (hx_ivec3){{x, y, z}})];
}

static bool has_note(const char *part)
{
    size_t count = 0;
    const char *const *notes = hx_scene_notes(scene, &count);
    for (size_t i = 0; i < count; i++) {
        if (strstr(notes[i], part) != NULL) {
            return true;
        }
    }
    return false;
}

static void assert_only_voxel(int32_t x, int32_t y, int32_t z, const char *material)
{
    assert_ok(import(), err);
    const hx_box expected = {{{x, y, z}}, {{x + 1, y + 1, z + 1}}};
    assert_memory_equal(&hx_scene_world_shape(scene)->bounds, &expected, sizeof expected);
    assert_string_equal(material_at(x, y, z)->name, material);
}

static void importers_are_found_by_magic_or_name(void **state)
{
    (void)state;
    static const struct {
        const char *path, *content;
        bool found, named;
    } cases[] = {
        {"a.vox", "", true, true},          {"A.VoX", "junk", true, true},
        {"-", "VOX ....", true, false},     {"a.snap", "VOX", false, false},
        {"vox", "junk", false, false},      {"a.vox/b", "junk", false, false},
        {"a.voxels", "junk", false, false},
    };
    for (size_t i = 0; i < HX_COUNT(cases); i++) {
        const hx_file file = {cases[i].path,
                              {(const uint8_t *)cases[i].content, strlen(cases[i].content)}};
        assert_int_equal(hx_importer_for(&file) != NULL, cases[i].found);
        assert_int_equal(hx_is_import_name(cases[i].path), cases[i].named);
    }
}

static void without_nodes_the_first_model_is_centred(void **state)
{
    (void)state;
    vox_start(&vox, 150);
    vox_model(&vox, (hx_ivec3){{3, 4, 5}}, (const uint8_t[]){2, 0, 1, 7, 0, 3, 4, 0}, 2);
    vox_dot(&vox, 8);
    assert_only_voxel(1, -2, -1, "vox-7");
    assert_int_equal(hx_scene_find_material(scene, "vox-8"), -1);
    assert_true(has_note("first frame"));
}

static void a_file_without_models_is_an_empty_world(void **state)
{
    (void)state;
    vox_start(&vox, 150);
    assert_ok(import(), err);
    assert_int_equal(hx_scene_census(scene).solid_voxels, 0);
    assert_true(has_note("no visible voxels"));
}

static void the_scale_is_a_noted_guess_unless_given(void **state)
{
    (void)state;
    vox_start(&vox, 150);
    vox_dot(&vox, 1);
    assert_ok(import(), err);
    assert_int_equal(hx_scene_world_shape(scene)->unit_m, HX_ONE / 8);
    assert_true(has_note("0.125 m"));
    assert_ok(import_at_scale(HX_ONE), err);
    assert_int_equal(hx_scene_world_shape(scene)->unit_m, HX_ONE);
    assert_false(has_note("0.125 m"));
}

/* A matrix on doubled coordinates, in which a voxel's centre is odd: a second way to the answer. */
static bool turn(int packed, int32_t point[3])
{
    const int columns[3] = {packed & 3, packed >> 2 & 3, 3 - (packed & 3) - (packed >> 2 & 3)};
    if (columns[0] == 3 || columns[1] == 3 || columns[0] == columns[1]) {
        return false;
    }
    const int32_t before[3] = {point[0], point[1], point[2]};
    for (int row = 0; row < 3; row++) {
        point[row] = (packed >> (4 + row) & 1) != 0 ? -before[columns[row]] : before[columns[row]];
    }
    return true;
}

static void write_nested_turns(int outer, int inner)
{
    char frame[64];
    vox_start(&vox, 150);
    vox_model(&vox, (hx_ivec3){{3, 4, 7}}, (const uint8_t[]){0, 3, 6, 1}, 1);
    (void)snprintf(frame, sizeof frame, "_r=%d;_t=100 -200 300;", outer);
    vox_transform(&vox, 0, 10, frame);
    vox_group(&vox, 10, 7, 0, 1);
    (void)snprintf(frame, sizeof frame, "_t=10 20 -40;_r=%d;", inner);
    vox_transform(&vox, 7, 5, frame);
    vox_shape(&vox, 5, 0);
}

static void every_pair_of_rotations_turns_the_voxel_centre(void **state)
{
    (void)state;
    int valid = 0;
    for (int pair = 0; pair < 128 * 128; pair++) {
        int32_t centre[3] = {2 * (0 - 1) + 1, 2 * (3 - 2) + 1, 2 * (6 - 3) + 1};
        const bool inner_is_valid = turn(pair % 128, centre);
        int32_t moved[3] = {centre[0] + 20, centre[1] + 40, centre[2] - 80};
        write_nested_turns(pair / 128, pair % 128);
        if (inner_is_valid && turn(pair / 128, moved)) {
            assert_only_voxel((moved[0] >> 1) + 100, (moved[1] >> 1) - 200, (moved[2] >> 1) + 300,
                              "vox-1");
            valid++;
        } else if (pair / 128 == 4) {
            assert_int_equal(import(), HX_ERROR_INVALID);
        }
    }
    assert_int_equal(valid, 48 * 48);
}

static void hiding_passes_down_through_groups(void **state)
{
    (void)state;
    static const struct {
        const char *attributes;
        int32_t layer;
        bool shown;
    } cases[] = {
        {"", -1, true}, {"_hidden=0;", 1, true}, {"_name=a;_hidden=1;", 1, false},
        {"", 2, false}, {"", 3, true},
    };
    for (size_t i = 0; i < HX_COUNT(cases); i++) {
        vox_start(&vox, 150);
        vox_dot(&vox, 1);
        vox_open_transform(&vox, 0, cases[i].attributes, 1, cases[i].layer, 0);
        vox_group(&vox, 1, 2, 0, 1);
        vox_transform(&vox, 2, 3, "");
        vox_shape(&vox, 3, 0);
        vox_node(&vox, "LAYR", 2, "_hidden=1;");
        vox_node(&vox, "LAYR", 1, "_hidden=0;");
        vox_node(&vox, "LAYR", -1, "_hidden=1;");
        assert_ok(import(), err);
        assert_int_equal(hx_scene_census(scene).solid_voxels, cases[i].shown);
        assert_int_equal(has_note("hidden"), !cases[i].shown);
    }
}

static void the_earliest_keyframes_are_shown(void **state)
{
    (void)state;
    vox_start(&vox, 200);
    vox_model(&vox, (hx_ivec3){{1, 1, 1}}, (const uint8_t[]){0}, 0);
    vox_dot(&vox, 1);
    vox_dot(&vox, 2);
    vox_open_transform(&vox, 0, "", 1, -1, 3);
    vox_dictionary(&vox, "_f=10;_t=1 1 1;");
    vox_dictionary(&vox, "_f=9;_t=2 3 4;");
    vox_dictionary(&vox, "_f=11;_t=3 3 3;");
    vox_node(&vox, "nSHP", 1, "");
    vox_int(&vox, 2);
    vox_int(&vox, 1);
    vox_dictionary(&vox, "_f=3;");
    vox_int(&vox, 2);
    vox_dictionary(&vox, "");
    assert_only_voxel(2, 3, 4, "vox-2");
    assert_true(has_note("first frame"));
}

static void the_version_decides_which_overlap_wins(void **state)
{
    (void)state;
    for (int32_t version = 150; version <= 200; version += 50) {
        vox_start(&vox, version);
        vox_transform(&vox, 0, 1, "");
        vox_group(&vox, 1, 2, 2, 2);
        for (int32_t model = 0; model < 2; model++) {
            vox_dot(&vox, (uint8_t)(model + 1));
            vox_transform(&vox, 2 + 2 * model, 3 + 2 * model, "");
            vox_shape(&vox, 3 + 2 * model, model);
        }
        assert_only_voxel(0, 0, 0, version == 150 ? "vox-2" : "vox-1");
    }
}

static void colours_come_from_the_default_palette(void **state)
{
    (void)state;
    static const hx_rgb cases[][2] = {
        {1, 0xFFFFFF},   {2, 0xFFFFCC},   {36, 0xFF0000},  {215, 0x000033},
        {216, 0xEE0000}, {228, 0x00BB00}, {240, 0x000088}, {255, 0x111111},
    };
    for (size_t i = 0; i < HX_COUNT(cases); i++) {
        vox_start(&vox, 150);
        vox_dot(&vox, (uint8_t)cases[i][0]);
        assert_ok(import(), err);
        assert_int_equal(hx_rgb_from_linear(material_at(0, 0, 0)->reflectance), cases[i][1]);
        assert_true(has_note("no palette"));
    }
}

static void a_palette_starts_at_colour_one_and_keeps_earlier_finishes(void **state)
{
    (void)state;
    vox_start(&vox, 150);
    vox_dot(&vox, 255);
    vox_node(&vox, "MATL", 255, "_type=_metal;");
    vox_chunk(&vox, "RGBA");
    for (int entry = 0; entry < 256; entry++) {
        vox_bytes(&vox, (const uint8_t[]){(uint8_t)entry, 0x34, 0x56, 0}, 4);
    }
    assert_ok(import(), err);
    assert_int_equal(hx_rgb_from_linear(material_at(0, 0, 0)->reflectance), 0xFE3456);
    assert_int_equal(material_at(0, 0, 0)->material_class, HX_CLASS_METAL);
    assert_false(has_note("no palette"));
}

typedef struct finish {
    hx_material_class material_class;
    int32_t glow;
    hx_fixed opacity; /* 0: the class's own */
} finish;

static void assert_finish(finish expected)
{
    assert_ok(import(), err);
    const hx_material *material = material_at(0, 0, 0);
    const hx_fixed usual = hx_material_defaults(expected.material_class).opacity;
    assert_int_equal(material->material_class, expected.material_class);
    assert_int_equal(material->glow, expected.glow);
    assert_int_equal(material->opacity, expected.opacity != 0 ? expected.opacity : usual);
    assert_int_equal(material->texture, HX_TEXTURE_NONE);
}

static void materials_follow_their_type(void **state)
{
    (void)state;
    static const struct {
        const char *properties;
        finish expected;
    } cases[] = {
        {"_emit=1;_alpha=nan;_metal=1;", {HX_CLASS_PLAIN, 0, 0}},
        {"_type=_diffuse;_weight=1;", {HX_CLASS_PLAIN, 0, 0}},
        {"_type=_metal;_emit=1;", {HX_CLASS_METAL, 0, 0}},
        {"_type=_emit;_flux=2;", {HX_CLASS_PLAIN, 0, 0}},
        {"_type=_emit;_weight=0.3;_flux=1;", {HX_CLASS_PLAIN, 12, 0}},
        {"_type=_emit;_weight=1;_emit=1e-2;", {HX_CLASS_PLAIN, 8, 0}},
        {"_type=_emit;_emit=9;_flux=9;", {HX_CLASS_PLAIN, HX_MAX_LIGHT_LEVEL, 0}},
        {"_type=_glass;", {HX_CLASS_GLASS, 0, 0}},
        {"_type=_glass;_weight=0.25;", {HX_CLASS_GLASS, 0, HX_FIXED(0.75)}},
        {"_type=_glass;_weight=0.25;_alpha=0.5;", {HX_CLASS_GLASS, 0, HX_FIXED(0.5)}},
        {"_type=_glass;_trans=1;", {HX_CLASS_GLASS, 0, HX_FIXED(0.1)}},
        {"_type=_media;_d=0.0625;", {HX_CLASS_GAS, 0, HX_FIXED(0.5)}},
        {"_type=_blend;_alpha=0;_emit=0;_metal=0;_flux=1;", {HX_CLASS_PLAIN, 0, 0}},
        {"_type=_blend;_metal=0.5;", {HX_CLASS_METAL, 0, 0}},
        {"_type=_blend;_alpha=0.75;_emit=1;_metal=1;", {HX_CLASS_GLASS, 15, HX_FIXED(0.25)}},
    };
    for (size_t i = 0; i < HX_COUNT(cases); i++) {
        vox_start(&vox, 150);
        vox_dot(&vox, 9);
        vox_node(&vox, "MATL", 9, cases[i].properties);
        vox_node(&vox, "MATL", 256, "_type=_glass;");
        assert_finish(cases[i].expected);
    }
}

static void old_materials_follow_their_kind(void **state)
{
    (void)state;
    enum { QUARTER = 0x3E800000, ONE = 0x3F800000, NOT_A_NUMBER = 0x7FC00000 };
    static const struct {
        int32_t kind, weight_bits;
        finish expected;
    } cases[] = {
        {0, ONE, {HX_CLASS_PLAIN, 0, 0}},
        {1, ONE, {HX_CLASS_METAL, 0, 0}},
        {2, QUARTER, {HX_CLASS_GLASS, 0, HX_FIXED(0.75)}},
        {3, ONE, {HX_CLASS_PLAIN, 15, 0}},
        {3, NOT_A_NUMBER, {HX_CLASS_PLAIN, 0, 0}},
    };
    for (size_t i = 0; i < HX_COUNT(cases); i++) {
        vox_start(&vox, 150);
        vox_dot(&vox, 9);
        vox_chunk(&vox, "MATT");
        vox_int(&vox, 9);
        vox_int(&vox, cases[i].kind);
        vox_int(&vox, cases[i].weight_bits);
        vox_int(&vox, 0);
        assert_finish(cases[i].expected);
    }
}

static void unknown_chunks_and_a_careless_container_lose_nothing(void **state)
{
    (void)state;
    vox_start(&vox, 999);
    vox_node(&vox, "NEW!", 1, "a=b;");
    vox_dot(&vox, 1);
    assert_only_voxel(0, 0, 0, "vox-1");
    vox_set_int(&vox, VOX_MAIN_AT + 8, 0);
    assert_only_voxel(0, 0, 0, "vox-1");
    vox_chunk(&vox, "NEW!");
    vox.data[vox.size++] = '\n';
    assert_only_voxel(0, 0, 0, "vox-1");
    assert_true(has_note("after the last chunk"));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(importers_are_found_by_magic_or_name),
        cmocka_unit_test(without_nodes_the_first_model_is_centred),
        cmocka_unit_test(a_file_without_models_is_an_empty_world),
        cmocka_unit_test(the_scale_is_a_noted_guess_unless_given),
        cmocka_unit_test(every_pair_of_rotations_turns_the_voxel_centre),
        cmocka_unit_test(hiding_passes_down_through_groups),
        cmocka_unit_test(the_earliest_keyframes_are_shown),
        cmocka_unit_test(the_version_decides_which_overlap_wins),
        cmocka_unit_test(colours_come_from_the_default_palette),
        cmocka_unit_test(a_palette_starts_at_colour_one_and_keeps_earlier_finishes),
        cmocka_unit_test(materials_follow_their_type),
        cmocka_unit_test(old_materials_follow_their_kind),
        cmocka_unit_test(unknown_chunks_and_a_careless_container_lose_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, release_scene);
}
