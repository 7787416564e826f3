/* Seeded scenes that use every field come back whole from every format. */
#include "tests/convert/same.h"
#include "tests/support/random_scene.h"

enum { SEEDS = 100 };

/* 0 if it cannot be drawn, as when chance has buried the player. */
static uint64_t hash_of(const hx_scene *scene, hx_renderer *renderer, hx_frame *frame)
{
    hx_shot shot = hx_shot_defaults();
    shot.time = (hx_time){3, 2};
    /* Without a player, the origin will do. */
    shot.pose.given = hx_scene_pose(scene, shot.time).given == 0 ? HX_POSE_AT : 0;
    const hx_style style = hx_style_defaults();
    const hx_status status = hx_renderer_draw(renderer, scene, &shot, &style, frame, NULL);
    return status == HX_OK ? hx_frame_hash(frame) : 0;
}

/* Destroys the scene, and gives whether frames could be compared too. */
static bool assert_survives_every_format(hx_scene *scene)
{
    static scene_writer *const writers[] = {hx_write_snap, hx_write_snap_json, hx_write_snapb};
    hx_renderer_config config = hx_renderer_defaults();
    config.columns = 32;
    config.rows = 10;
    config.threads = 1;
    hx_renderer *renderer = NULL;
    hx_frame *frame = NULL;
    hx_error err;
    assert_ok(hx_renderer_create(&config, &renderer, &err), err);
    assert_ok(hx_frame_create(NULL, config.columns, config.rows, &frame, &err), err);
    const uint64_t hash = hash_of(scene, renderer, frame);
    for (size_t i = 0; i < HX_COUNT(writers); i++) {
        hx_scene *copy = scene_from(written(writers[i], scene));
        assert_nothing_lost(scene, copy);
        assert_int_equal(hash_of(copy, renderer, frame), hash);
        hx_scene_destroy(copy);
    }
    hx_frame_destroy(frame);
    hx_renderer_destroy(renderer);
    hx_scene_destroy(scene);
    return hash != 0;
}

static void seeded_scenes_lose_nothing(void **state)
{
    (void)state;
    int drawn = 0;
    for (uint32_t seed = 0; seed < SEEDS; seed++) {
        drawn += assert_survives_every_format(random_scene(seed));
    }
    assert_true(drawn > SEEDS / 2);
}

static void a_block_of_256_materials_loses_nothing(void **state)
{
    (void)state;
    hx_scene *scene = NULL;
    hx_error err;
    assert_ok(hx_scene_create(NULL, &scene, &err), err);
    const hx_world_shape shape = {.bounds.to = {{64, 16, 2}}, .unit_m = HX_ONE};
    assert_ok(hx_scene_shape_world(scene, &shape, &err), err);
    hx_block block = {.number = 1, .palette_count = HX_BLOCK_PALETTE};
    for (int32_t i = 0; i < HX_BLOCK_PALETTE; i++) {
        char name[16];
        (void)snprintf(name, sizeof name, "paint-%d", i);
        hx_material paint = hx_material_defaults(HX_CLASS_PLAIN);
        paint.name = name;
        assert_ok(hx_scene_set_material(scene, &paint, &block.palette[i], &err), err);
        block.cells[i] = (uint8_t)i;
    }
    assert_ok(hx_scene_set_block(scene, HX_LAYER_MATERIALS, &block, &err), err);
    assert_ok(hx_scene_finish(scene, &err), err);
    assert_survives_every_format(scene);
}

static void maps_and_empty_worlds_lose_nothing(void **state)
{
    static const char *const texts[] = {
        "hexrender: 1\nvoxels: {size: [0, 0, 0]}\nviews: {'<<': {yaw: 5}}\n",
        "hexrender: 1\ngrid: {sky: true, map: [' ~~', '#r$rL*k', '#@+$>', '  .']}\n",
        ("hexrender: 1\nvoxels:\n  size: [3, 4, 5]\n"
         "  boxes: [{from: [1, 2, 0], to: [2, 3, 4], material: wheat}]\n"),
    };
    (void)state;
    for (size_t i = 0; i < HX_COUNT(texts); i++) {
        assert_survives_every_format(scene_of(texts[i]));
    }
}

static void text_that_shrinks_too_well_is_still_read(void **state)
{
    (void)state;
    draft text = {0};
    append(&text, ROOM "ticks: [", 1);
    append(&text, "{time: 1, held: a wand whose name is long enough to fill a megabyte quickly},",
           12000);
    append(&text, "]\n", 1);
    assert_survives_every_format(scene_of(text.items));
    hx_release(NULL, text.items);
}

static void the_largest_world_is_small_if_it_is_plain(void **state)
{
    (void)state;
    hx_scene *scene = scene_of("hexrender: 1\nvoxels:\n  size: [4096, 4096, 256]\n  boxes:\n"
                               "    - {from: [0, 0, 0], to: [4096, 4096, 96], material: rock}\n"
                               "    - {from: [50, 70, 96], to: [52, 73, 140], material: brick}\n");
    hx_buffer text = written(hx_write_snap, scene), binary = written(hx_write_snapb, scene);
    assert_true(text.size < 250 && binary.size < 500);
    hx_scene *copies[] = {scene_from(text), scene_from(binary)};
    for (size_t i = 0; i < HX_COUNT(copies); i++) {
        assert_int_equal(hx_scene_census(copies[i]).solid_voxels, 4096 * 4096 * 96 + 2 * 3 * 44);
        assert_string_equal(material_at(copies[i], 51, 72, 139), "brick");
        hx_scene_destroy(copies[i]);
    }
    hx_scene_destroy(scene);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(seeded_scenes_lose_nothing),
        cmocka_unit_test(a_block_of_256_materials_loses_nothing),
        cmocka_unit_test(maps_and_empty_worlds_lose_nothing),
        cmocka_unit_test(text_that_shrinks_too_well_is_still_read),
        cmocka_unit_test(the_largest_world_is_small_if_it_is_plain),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
