#include "formats/import/vox/vox.h"
#include "render/base/hash.h"
#include "render/base/memory.h"
#include "tests/import/vox_fixture.h"

static void assert_refused(hx_status status, const char *part)
{
    assert_int_equal(import(), status);
    if (strncmp(err.message, "model.vox: ", 11) != 0 || strstr(err.message, part) == NULL) {
        fail_msg("\"%s\" should name the file and say \"%s\"", err.message, part);
    }
}

static void other_files_are_named_for_what_they_are(void **state)
{
    (void)state;
    static const char *const cases[][2] = {
        {"", "empty"},
        {"GIF89a", "not a MagicaVoxel file"},
        {"version https://git-lfs.github.com/spec/v1\n", "git lfs pull"},
    };
    for (size_t i = 0; i < HX_COUNT(cases); i++) {
        vox.size = strlen(cases[i][0]);
        memcpy(vox.data, cases[i][0], vox.size);
        assert_refused(HX_ERROR_SYNTAX, cases[i][1]);
    }
    vox_start(&vox, 150);
    vox.data[VOX_MAIN_AT] = '\033';
    assert_refused(HX_ERROR_SYNTAX, "?AIN chunk at byte 8: the first chunk must be MAIN");
    vox_start(&vox, 150);
    vox_chunk(&vox, "TDCZ");
    assert_refused(HX_ERROR_UNSUPPORTED, "Teardown");
}

static void bad_models_are_located(void **state)
{
    (void)state;
    vox_start(&vox, 150);
    vox_chunk(&vox, "XYZI");
    assert_refused(HX_ERROR_SYNTAX, "XYZI chunk at byte 20: no SIZE");
    vox_start(&vox, 150);
    vox_dot(&vox, 1);
    vox_set_int(&vox, vox.chunk_at + VOX_HEADER_SIZE, INT32_MAX);
    assert_refused(HX_ERROR_SYNTAX, "XYZI chunk at byte 44: it is too short");
    vox_set_int(&vox, vox.chunk_at + 4, -1);
    assert_refused(HX_ERROR_SYNTAX, "XYZI chunk at byte 44: it runs past the end");
    vox_set_int(&vox, vox.chunk_at - 4, -1);
    assert_refused(HX_ERROR_INVALID, "SIZE chunk at byte 20: a model's side is -1");
}

static void bad_graphs_are_located(void **state)
{
    (void)state;
    static const struct {
        int32_t root, child, shape, model;
        const char *frame, *message;
    } cases[] = {
        {0, 2, 1, 0, "", "nTRN chunk at byte 64: its child, node 2, is not in the file"},
        {0, 0, 1, 0, "", "nTRN chunk at byte 64: node 0 contains itself"},
        {5, 1, 1, 0, "", "no node 0"},
        {0, 1, 0, 0, "", "nSHP chunk at byte 104: an earlier node also has the id 0"},
        {0, 1, 1, 1, "", "nSHP chunk at byte 104: it shows model 1"},
        {0, 1, 1, -1, "", "it shows model -1"},
        {0, 1, 1, 0, "_r=5;", "nTRN chunk at byte 64: _r is 5"},
        {0, 1, 1, 0, "_r=132;", "_r is 132"},
        {0, 1, 1, 0, "_t=1 2;", "nTRN chunk at byte 64: _t is \"1 2\", but must be 3 numbers"},
        {0, 1, 1, 0, "_t=1 2 3 4;", "must be 3 numbers"},
        {0, 1, 1, 0, "_t=0 0 2147483647;", "within 1000000 of zero"},
        {0, 1, 1, 0, "_f=first;", "_f is \"first\""},
    };
    for (size_t i = 0; i < HX_COUNT(cases); i++) {
        vox_start(&vox, 150);
        vox_dot(&vox, 1);
        vox_transform(&vox, cases[i].root, cases[i].child, cases[i].frame);
        vox_shape(&vox, cases[i].shape, cases[i].model);
        assert_refused(HX_ERROR_INVALID, cases[i].message);
    }
}

static void a_material_with_a_bad_number_is_located(void **state)
{
    (void)state;
    vox_start(&vox, 150);
    vox_node(&vox, "MATL", 1, "_type=_glass;_alpha=0,5;");
    assert_refused(HX_ERROR_INVALID, "MATL chunk at byte 20: _alpha is \"0,5\"");
}

/* Each group holds the next one `fan_out` times, and the last holds the shape. */
static void write_chain(int32_t groups, int32_t fan_out, size_t voxel_count)
{
    static const uint8_t voxels[4 * 1000] = {0, 0, 0, 1};
    vox_start(&vox, 150);
    vox_model(&vox, (hx_ivec3){{1, 1, 1}}, voxels, voxel_count);
    for (int32_t id = 0; id < groups; id++) {
        vox_group(&vox, id, id + 1, 0, fan_out);
    }
    vox_shape(&vox, groups, 0);
}

static void limits_stop_a_small_file_that_unfolds(void **state)
{
    (void)state;
    write_chain(HX_VOX_MAX_DEPTH - 1, 1, 1);
    assert_ok(import(), err);
    write_chain(HX_VOX_MAX_DEPTH, 1, 1);
    assert_refused(HX_ERROR_LIMIT, "nested more than 256 deep");
    write_chain(60, 2, 0);
    assert_refused(HX_ERROR_LIMIT, "more than 1000000 nodes");
    write_chain(2, 500, 1000);
    assert_refused(HX_ERROR_LIMIT, "more than 200000000 voxels");

    vox_start(&vox, 150);
    vox_dot(&vox, 1);
    vox_transform(&vox, 0, 1, "_t=900000 0 0;");
    vox_shape(&vox, 1, 0);
    assert_refused(HX_ERROR_LIMIT, "12000");
}

static void write_sample(void)
{
    vox_start(&vox, 150);
    vox_model(&vox, (hx_ivec3){{2, 2, 2}}, (const uint8_t[]){0, 0, 0, 1, 1, 1, 1, 2}, 2);
    vox_transform(&vox, 0, 1, "_t=1 2 3;");
    vox_group(&vox, 1, 2, 1, 2);
    vox_transform(&vox, 2, 4, "_r=17;_f=0;");
    vox_transform(&vox, 3, 4, "_t=9 9 9;");
    vox_shape(&vox, 4, 0);
    vox_node(&vox, "LAYR", 0, "_hidden=1;");
    vox_node(&vox, "MATL", 2, "_type=_blend;_alpha=0.5;_emit=0.5;");
}

static void every_truncation_is_refused(void **state)
{
    (void)state;
    write_sample();
    assert_ok(import(), err);
    assert_int_equal(hx_scene_census(scene).solid_voxels, 4);
    while (vox.size > 0) {
        vox.size--;
        assert_refused(HX_ERROR_SYNTAX, vox.size >= 4 ? "cut short" : "file");
    }
}

static void random_damage_gives_a_tight_world_or_a_message(void **state)
{
    (void)state;
    enum { ROUNDS = 3000 };
    uint32_t random = 1;
    int accepted = 0;
    for (int round = 0; round < ROUNDS; round++) {
        write_sample();
        for (int32_t left = hx_random_between(&random, 1, 3); left > 0; left--) {
            const int32_t offset = hx_random_between(&random, 0, (int32_t)vox.size - 1);
            vox.data[offset] = (uint8_t)hx_random_between(&random, -2, 60);
        }
        if (import() == HX_OK) {
            const hx_census census = hx_scene_census(scene);
            if (census.solid_voxels > 0) {
                assert_memory_equal(&census.solid_box, &hx_scene_world_shape(scene)->bounds,
                                    sizeof(hx_box));
            }
            accepted++;
        } else {
            assert_memory_equal(err.message, "model.vox: ", 11);
        }
    }
    assert_in_range(accepted, ROUNDS / 20, ROUNDS - ROUNDS / 20);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(other_files_are_named_for_what_they_are),
        cmocka_unit_test(bad_models_are_located),
        cmocka_unit_test(bad_graphs_are_located),
        cmocka_unit_test(a_material_with_a_bad_number_is_located),
        cmocka_unit_test(limits_stop_a_small_file_that_unfolds),
        cmocka_unit_test(every_truncation_is_refused),
        cmocka_unit_test(random_damage_gives_a_tight_world_or_a_message),
    };
    return cmocka_run_group_tests(tests, NULL, release_scene);
}
