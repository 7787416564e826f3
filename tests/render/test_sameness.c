/* A frame depends on its scene, shot and style, and on nothing about the renderer or its past. */
#include "tests/render/fixture.h"
#include "tests/support/workloads.h"

/* Two tiles across and three down, none of them whole vectors. */
enum { COLUMNS = 133, ROWS = 19, MOMENTS = 25, EDITS = 6 };

static uint64_t hash_alone(const hx_scene *scene, hx_shot shot, hx_style style)
{
    hx_renderer_config config = config_of_size(COLUMNS, ROWS);
    config.single_frame = true;
    studio made = studio_create(config);
    made.style = style;
    const uint64_t hash = studio_draw(&made, scene, shot);
    studio_destroy(&made);
    return hash;
}

static void no_setting_of_a_renderer_changes_a_frame(void **state)
{
    (void)state;
    static const hx_renderer_config configs[] = {
        {.threads = 1},
        {.threads = 2},
        {.threads = 3, .single_frame = true},
        {.threads = 16},
        {.threads = 1, .kernel = HX_KERNEL_SCALAR},
        {.threads = 2, .kernel = HX_KERNEL_BASELINE},
        {.threads = 3, .kernel = HX_KERNEL_AVX2},
        {.threads = 1, .light_cache_patches = 1},
        {.threads = 2, .light_cache_patches = 50, .kernel = HX_KERNEL_BASELINE},
    };
    for (workload_kind kind = 0; kind < WORKLOAD_KIND_COUNT; kind++) {
        workload load = workload_create(kind, 7);
        uint64_t wanted[3];
        for (int32_t pose = 0; pose < 3; pose++) {
            wanted[pose] =
                hash_alone(load.scene, workload_pose_shot(&load, pose), hx_style_defaults());
        }
        assert_int_not_equal(wanted[0], wanted[1]);
        for (size_t i = 0; i < HX_COUNT(configs); i++) {
            hx_renderer_config config = configs[i];
            config.columns = COLUMNS;
            config.rows = ROWS;
            config.kernel = hx_kernel_is_available(config.kernel) ? config.kernel : HX_KERNEL_AUTO;
            studio made = studio_create(config);
            /* The fourth is the first again, from a warm cache. */
            for (int32_t turn = 0; turn < 4; turn++) {
                const hx_shot shot = workload_pose_shot(&load, turn % 3);
                assert_int_equal(studio_draw(&made, load.scene, shot), wanted[turn % 3]);
            }
            studio_destroy(&made);
        }
        workload_destroy(&load);
    }
}

static void a_frame_is_the_same_alone_and_in_any_sequence(void **state)
{
    (void)state;
    hx_scene *scene = scene_of(BUSY_SCENE);
    uint64_t alone[MOMENTS];
    for (int32_t i = 0; i < MOMENTS; i++) {
        alone[i] = hash_alone(scene, shot_at((hx_time){i, 20}), hx_style_defaults());
    }
    /* Each tick shows. */
    for (int32_t i = 8; i <= 20; i += 2) {
        assert_int_not_equal(alone[i], alone[i - 1]);
    }
    hx_renderer_config config = config_of_size(COLUMNS, ROWS);
    config.threads = 2;
    studio made = studio_create(config);
    uint32_t seed = 1;
    for (int32_t turn = 0; turn < 4 * MOMENTS; turn++) {
        const int32_t orders[] = {turn, 2 * MOMENTS - 1 - turn,
                                  hx_random_between(&seed, 0, MOMENTS - 1)};
        const int32_t i = orders[hx_min(turn / MOMENTS, 2)];
        assert_int_equal(studio_draw(&made, scene, shot_at((hx_time){i, 20})), alone[i]);
    }
    studio_destroy(&made);
    hx_scene_destroy(scene);
}

/* Whatever the sun's angle, a block that comes or goes in the air moves a shadow far below it. */
static void an_edit_relights_all_that_it_shades(void **state)
{
    (void)state;
    studio kept = studio_create(config_of_size(COLUMNS, ROWS));
    for (uint32_t seed = 5, ambient = 4; ambient <= 12; ambient += 8) {
        draft text = {0};
        char piece[256];
        (void)snprintf(
            piece, sizeof piece,
            "hexrender: 1\nstratum: surface\nambient: %u\nplayer: {at: [32, 4, 12], pitch: -30}\n"
            "voxels: {size: [64, 64, 24], boxes: [{from: [0, 0, 0], to: [64, 64, 1], material: "
            "stone}]}\nticks:\n",
            ambient);
        append(&text, piece, 1);
        for (int32_t tick = 1; tick <= EDITS; tick++) {
            const hx_box box = random_box(&seed, (hx_box){{{8, 6, 1}}, {{40, 30, 24}}}, 5);
            (void)snprintf(piece, sizeof piece,
                           "  - {time: %d, boxes: [{from: [%d, %d, %d], to: [%d, %d, %d], "
                           "material: brick}]}\n",
                           tick, box.from.x, box.from.y, box.from.z, box.to.x, box.to.y, box.to.z);
            append(&text, piece, 1);
        }
        hx_scene *scene = scene_of(text.items);
        hx_release(NULL, text.items);
        for (int32_t turn = 0; turn <= 2 * EDITS; turn++) {
            hx_shot shot = hx_shot_defaults();
            shot.time = (hx_time){EDITS - hx_abs(EDITS - turn), 1};
            shot.pose = hx_scene_pose(scene, shot.time);
            assert_int_equal(studio_draw(&kept, scene, shot),
                             hash_alone(scene, shot, hx_style_defaults()));
        }
        hx_scene_destroy(scene);
    }
    studio_destroy(&kept);
}

static void a_plain_grate_is_the_same_on_every_kernel(void **state)
{
    (void)state;
    hx_scene *scene =
        scene_of("hexrender: 1\nplayer: {at: [4.5, 0.5, 0]}\n"
                 "materials: {mesh: {class: grate, texture: none}}\n"
                 "voxels: {size: [9, 9, 3], outside: solid, boxes: [{from: [0, 4, 0], to: [9, 5, "
                 "3], material: mesh}, {from: [3, 4, 0], to: [4, 5, 3], material: grate}]}\n");
    hx_renderer_config config = config_of_size(COLUMNS, ROWS);
    config.kernel = HX_KERNEL_BASELINE;
    studio made = studio_create(config);
    assert_int_equal(studio_draw(&made, scene, hx_shot_defaults()),
                     hash_alone(scene, hx_shot_defaults(), hx_style_defaults()));
    int32_t bars = 0;
    for (int32_t row = 0; row < ROWS; row++) {
        for (int32_t column = COLUMNS / 2; column < COLUMNS; column++) {
            bars += made.frame->owners[row * COLUMNS + column] ==
                    HX_OWNER(HX_OWNER_MATERIAL, hx_scene_find_material(scene, "mesh"));
        }
    }
    assert_true(bars > 0);
    studio_destroy(&made);
    hx_scene_destroy(scene);
}

#define BLOCK(side, material) \
    "hexrender: 1\nvoxels: {size: [40, 40, 40], boxes: [{from: [0, 0, 0], to: [" side ", 9, 5], " \
    "material: " material "}]}\n"

/* Each scene is destroyed before the next is read, which may well get the same address. */
static void one_renderer_serves_any_scenes_and_styles(void **state)
{
    (void)state;
    static const char *const texts[] = {
        BUSY_SCENE,
        BLOCK("7", "brick"),
        BLOCK("38", "lava"),
        BUSY_SCENE "stratum: deep\nmaterials: {stone: {color: \"#40c080\"}}\n",
        BUSY_SCENE "stratum: works\n",
        ROOM,
    };
    studio made = studio_create(config_of_size(COLUMNS, ROWS));
    const hx_shot shot = shot_at(tenths(6));
    for (size_t i = 0; i < HX_COUNT(texts); i++) {
        hx_scene *scene = scene_of(texts[i]);
        studio_draw(&made, scene, shot);
        for (int look = 7; look >= 0; look--) {
            const hx_style style = {.depth = (hx_color_depth)(look / 2),
                                    .glyphs = (hx_glyph_set)(look % 2)};
            hx_renderer_present(made.renderer, &style, made.frame);
            assert_int_equal(hx_frame_hash(made.frame), hash_alone(scene, shot, style));
        }
        hx_scene_destroy(scene);
    }
    studio_destroy(&made);
}

static void the_hash_covers_what_is_shown_and_no_more(void **state)
{
    (void)state;
    hx_frame *frame = NULL, *turned = NULL;
    assert_done(hx_frame_create(NULL, 3, 2, &frame, NULL));
    assert_done(hx_frame_create(NULL, 2, 3, &turned, NULL));
    const uint64_t blank = hx_frame_hash(frame);
    assert_int_not_equal(blank, hx_frame_hash(turned));
    static const hx_cell others[] = {
        {0x800000, 0, ' ', 0}, {0, 0x800000, ' ', 0}, {0, 0, 0x2020, 0}, {0, 0, ' ', 1}};
    for (size_t i = 0; i < 6 * HX_COUNT(others); i++) {
        frame->cells[i % 6] = others[i / 6];
        assert_int_not_equal(hx_frame_hash(frame), blank);
        frame->cells[i % 6] = (hx_cell){16u << 24, 16u << 24, ' ', 0};
        frame->owners[i % 6] = HX_OWNER(HX_OWNER_THING, 1);
        assert_int_equal(hx_frame_hash(frame), blank);
    }
    hx_frame_destroy(frame);
    hx_frame_destroy(turned);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(no_setting_of_a_renderer_changes_a_frame),
        cmocka_unit_test(a_frame_is_the_same_alone_and_in_any_sequence),
        cmocka_unit_test(an_edit_relights_all_that_it_shades),
        cmocka_unit_test(a_plain_grate_is_the_same_on_every_kernel),
        cmocka_unit_test(one_renderer_serves_any_scenes_and_styles),
        cmocka_unit_test(the_hash_covers_what_is_shown_and_no_more),
    };
    return cmocka_run_group_tests_name("sameness", tests, NULL, NULL);
}
