/* A frame depends on its scene, shot and style, and on nothing about the renderer or its past. */
#include "tests/render/fixture.h"
#include "tests/support/workloads.h"

/* Two tiles across and three down, none of them whole vectors. */
enum { COLUMNS = 133, ROWS = 19, MOMENTS = 25 };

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
        cmocka_unit_test(one_renderer_serves_any_scenes_and_styles),
        cmocka_unit_test(the_hash_covers_what_is_shown_and_no_more),
    };
    return cmocka_run_group_tests_name("sameness", tests, NULL, NULL);
}
