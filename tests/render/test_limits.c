/* Drawing at the stated limits. Most of this earns its keep under a sanitizer. */
#include "tests/render/fixture.h"

#ifndef CASE_COUNT
#define CASE_COUNT 80
#endif

#define ONE_OF(seed, choices) (choices)[hx_random_between(seed, 0, HX_COUNT(choices) - 1)]

static hx_vec3 metres_of(hx_ivec3 voxel, hx_fixed unit_m)
{
    return (hx_vec3){{voxel.x * unit_m, voxel.y * unit_m, voxel.z * unit_m}};
}

static hx_vec3 any_corner_of_space(uint32_t *seed)
{
    hx_vec3 corner;
    for (int axis = 0; axis < 3; axis++) {
        corner.axis[axis] = hx_random_between(seed, -1, 1) * HX_MAX_COORDINATE * HX_ONE;
    }
    return corner;
}

/* A small or a very long world, in the middle of space or against its ends. */
static hx_world_shape extreme_shape(uint32_t *seed)
{
    static const hx_fixed units[] = {HX_ONE / 256, HX_ONE / 10, HX_ONE, 16 * HX_ONE};
    hx_world_shape shape = {.unit_m = ONE_OF(seed, units)};
    shape.outside = hx_random_between(seed, 0, 3) == 0 ? HX_STONE : HX_AIR;
    const int32_t limit = hx_min(HX_MAX_COORDINATE, HX_MAX_COORDINATE * HX_ONE / shape.unit_m);
    const int long_axis = hx_random_between(seed, 0, 7);
    for (int axis = 0; axis < 3; axis++) {
        const int32_t longest = axis == 2 ? HX_MAX_WORLD_HEIGHT : HX_MAX_WORLD_SIDE;
        const int32_t size = axis == long_axis ? hx_min(longest, 2 * limit) : 12;
        const int32_t starts[] = {-limit, -size / 2, limit - size};
        shape.bounds.from.axis[axis] = ONE_OF(seed, starts);
        shape.bounds.to.axis[axis] = shape.bounds.from.axis[axis] + size;
    }
    return shape;
}

static void add_light(hx_scene *scene, hx_vec3 at, int32_t level, hx_rgb color)
{
    hx_thing light = hx_thing_defaults(HX_THING_LIGHT);
    light.at = at;
    light.level = level;
    light.color = color;
    assert_done(hx_scene_add_thing(scene, &light, NULL));
}

/* `eye` is in metres, and in the open. */
static hx_scene *extreme_scene(uint32_t *seed, hx_vec3 *eye)
{
    static const int32_t levels[] = {0, 1, HX_MAX_LIGHT_LEVEL, HX_MAX_LIGHT_LEVEL};
    static const hx_rgb colors[] = {0x000000, 0x0000FF, 0xFF0000, 0xFFFFFF};
    hx_scene *scene = NULL;
    assert_done(hx_scene_create(NULL, &scene, NULL));
    hx_settings settings = hx_settings_defaults();
    settings.stratum = (hx_stratum)hx_random_between(seed, HX_SHALLOWS, HX_SURFACE);
    settings.ambient = ONE_OF(seed, levels);
    settings.lantern = ONE_OF(seed, levels);
    settings.eye_m = 1;
    assert_done(hx_scene_set_settings(scene, &settings, NULL));
    const hx_world_shape shape = extreme_shape(seed);
    assert_done(hx_scene_shape_world(scene, &shape, NULL));
    size_t material_count = 0;
    hx_scene_materials(scene, &material_count);
    hx_box floor = shape.bounds;
    floor.to.z = floor.from.z + 1;
    for (int i = 0; i < 30; i++) {
        const hx_box box = i > 0 ? random_box(seed, shape.bounds, 4) : floor;
        const int32_t material = hx_random_between(seed, 1, (int32_t)material_count - 1);
        assert_done(hx_scene_fill(scene, box, (hx_material_id)material, NULL));
    }
    const hx_box gap = random_box(seed, shape.bounds, 1);
    assert_done(hx_scene_fill(scene, gap, HX_AIR, NULL));
    *eye = metres_of(gap.from, shape.unit_m);
    const hx_vec3 places[] = {*eye, metres_of(random_box(seed, shape.bounds, 1).from, shape.unit_m),
                              any_corner_of_space(seed)};
    hx_thing door = hx_thing_defaults(HX_THING_DOOR);
    door.at = places[2];
    assert_done(hx_scene_add_thing(scene, &door, NULL));
    for (size_t i = 0; i < HX_COUNT(places); i++) {
        const int32_t level = ONE_OF(seed, levels);
        add_light(scene, places[i], level, ONE_OF(seed, colors));
    }
    assert_done(hx_scene_finish(scene, NULL));
    return scene;
}

static hx_shot extreme_shot(uint32_t *seed, const hx_scene *scene, hx_vec3 eye)
{
    static const int32_t fovs[] = {0, 1, HX_MAX_FOV_DEGREES}, pitches[] = {-90, -30, 0, 90};
    hx_shot shot = shot_at((hx_time){(int64_t)HX_MAX_SECONDS << 31, (int64_t)1 << 31});
    shot.fov = hx_angle_from_degrees(ONE_OF(seed, fovs) * HX_ONE);
    shot.pose = (hx_pose){.given = HX_POSE_AT | HX_POSE_YAW | HX_POSE_PITCH, .at = eye};
    shot.pose.yaw = hx_angle_from_degrees(hx_random_between(seed, 0, 23) * 15 * HX_ONE);
    shot.pose.pitch = hx_angle_from_degrees(ONE_OF(seed, pitches) * HX_ONE);
    const int32_t place = hx_random_between(seed, 0, 4);
    if (hx_scene_world_shape(scene)->outside == HX_AIR && place < 2) {
        shot.pose.given ^= place == 0 ? HX_POSE_AT : 0;
        shot.pose.at = any_corner_of_space(seed);
    }
    return shot;
}

static void assert_kernels_agree(hx_renderer_config config, const hx_scene *scene, hx_shot shot,
                                 hx_style style, hx_kernel first)
{
    uint64_t wanted = 0;
    for (config.kernel = first;
         config.kernel <= HX_KERNEL_AVX2 && hx_kernel_is_available(config.kernel);
         config.kernel++) {
        studio made = studio_create(config);
        made.style = style;
        const uint64_t hash = studio_draw(&made, scene, shot);
        wanted = config.kernel == first ? hash : wanted;
        assert_int_equal(hash, wanted);
        studio_destroy(&made);
    }
}

static void kernels_agree_at_the_ends_of_every_range(void **state)
{
    (void)state;
    static const hx_film sizes[] = {{1, 1}, {1, HX_MAX_ROWS}, {HX_MAX_COLUMNS, 1}, {37, 11}};
    for (uint32_t i = 0; i < CASE_COUNT; i++) {
        uint32_t seed = hx_mix(i);
        hx_vec3 eye;
        hx_scene *scene = extreme_scene(&seed, &eye);
        const hx_film size = ONE_OF(&seed, sizes);
        const hx_style style = {.depth = (hx_color_depth)(i % 4),
                                .glyphs = (hx_glyph_set)(i / 4 % 2)};
        assert_kernels_agree(config_of_size(size.width, size.height), scene,
                             extreme_shot(&seed, scene, eye), style, HX_KERNEL_SCALAR);
        hx_scene_destroy(scene);
    }
}

/* With small voxels, the camera and a light can be farther apart than a coordinate can say. */
static void kernels_agree_across_the_whole_of_space(void **state)
{
    (void)state;
    static const char *const texts[] = {
        "hexrender: 1\nvoxels: {size: [4, 4, 4], unit: 0.00390625}\n"
        "player: {at: [0, 0, 12000], eye: 60, height: 61}\nlights: [{at: [0, 0, -12000]}]\n",
        "hexrender: 1\nvoxels: {size: [4, 4, 2000], origin: [0, 0, 10000], unit: 0.1,\n"
        "  boxes: [{from: [0, 0, 10000], to: [4, 4, 12000], material: stone}]}\n"
        "lights: [{at: [0, 0, -12000]}]\n",
        "hexrender: 1\nvoxels: {size: [4096, 4, 4], origin: [0, 0, 11996], unit: 0.1,\n"
        "  boxes: [{from: [0, 0, 11996], to: [4096, 4, 12000], material: stone}]}\n"
        "lights: [{at: [0, 0, -12000]}]\n",
    };
    for (size_t i = 0; i < 2 * HX_COUNT(texts); i++) {
        hx_scene *scene = scene_of(texts[i / 2]);
        hx_shot shot = hx_shot_defaults();
        shot.pose = (hx_pose){.given = HX_POSE_PITCH,
                              .pitch = i % 2 == 0 ? HX_DEGREES(90) : HX_DEGREES(-90)};
        assert_kernels_agree(config_of_size(1, HX_MAX_ROWS), scene, shot, hx_style_defaults(),
                             HX_KERNEL_SCALAR);
        hx_scene_destroy(scene);
    }
}

static void kernels_agree_on_the_largest_picture(void **state)
{
    (void)state;
    hx_scene *scene = scene_of(BUSY_SCENE);
    assert_kernels_agree(config_of_size(HX_MAX_COLUMNS, HX_MAX_ROWS), scene, shot_at(tenths(6)),
                         hx_style_defaults(), HX_KERNEL_BASELINE);
    hx_scene_destroy(scene);
}

/* The light on a floor, well away from walls, under so many lights. */
static int32_t light_under(int32_t count)
{
    draft text = {0};
    append(&text,
           "hexrender: 1\nambient: 0\nlantern: 0\nplayer: {at: [4.5, 4.5, 1], pitch: -90}\n"
           "voxels: {size: [9, 9, 4], boxes: [{from: [0, 0, 0], to: [9, 9, 1], material: stone}]}\n"
           "lights:\n",
           1);
    append(&text, "  - {at: [4.5, 4.5, 1.5], level: 23}\n", count);
    studio made = studio_create(config_of_size(1, 1));
    studio_draw_text(&made, text.items);
    const int32_t light = hx_renderer_samples(made.renderer)->opaque.light[0][0];
    studio_destroy(&made);
    hx_release(NULL, text.items);
    return light;
}

static void thousands_of_lights_in_one_spot_are_bright(void **state)
{
    (void)state;
    static const int32_t counts[] = {10, 700, 3000, 20000};
    for (size_t i = 0; i < HX_COUNT(counts); i++) {
        assert_in_range(light_under(counts[i]), HX_BRIGHTEST_LIGHT * 9 / 10, HX_BRIGHTEST_LIGHT);
    }
}

static void sizes_and_shots_past_the_limits_are_refused(void **state)
{
    (void)state;
    static const hx_renderer_config configs[] = {
        {.columns = 0, .rows = 1, .threads = 1},
        {.columns = HX_MAX_COLUMNS + 1, .rows = 1, .threads = 1},
        {.columns = 1, .rows = HX_MAX_ROWS + 1, .threads = 1},
        {.columns = 1, .rows = 1, .threads = 0},
        {.columns = 1, .rows = 1, .threads = HX_MAX_THREADS + 1},
    };
    for (size_t i = 0; i < HX_COUNT(configs); i++) {
        hx_renderer *renderer = NULL;
        assert_int_equal(hx_renderer_create(&configs[i], &renderer, NULL), HX_ERROR_LIMIT);
    }
    static const hx_shot shots[] = {
        {.time = {0, 0}},
        {.time = {-1, 60}},
        {.time = {HX_MAX_SECONDS + 1, 1}},
        {.time = {0, 1}, .fov = HX_DEGREES(0.9)},
        {.time = {0, 1}, .fov = HX_DEGREES(HX_MAX_FOV_DEGREES + 0.1)},
        {.time = {0, 1}, .pose = {.given = HX_POSE_PITCH, .pitch = HX_DEGREES(90.1)}},
        {.time = {0, 1}, .pose = {.given = HX_POSE_PITCH, .pitch = HX_DEGREES(-90.1)}},
    };
    hx_scene *scene = scene_of(BUSY_SCENE);
    studio made = studio_create(config_of_size(8, 4));
    const uint64_t before = studio_draw(&made, scene, hx_shot_defaults());
    for (size_t i = 0; i < HX_COUNT(shots); i++) {
        assert_int_equal(
            hx_renderer_draw(made.renderer, scene, &shots[i], &made.style, made.frame, NULL),
            HX_ERROR_INVALID);
        assert_int_equal(hx_frame_hash(made.frame), before);
    }
    studio_destroy(&made);
    hx_scene_destroy(scene);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(thousands_of_lights_in_one_spot_are_bright),
        cmocka_unit_test(sizes_and_shots_past_the_limits_are_refused),
        cmocka_unit_test(kernels_agree_across_the_whole_of_space),
        cmocka_unit_test(kernels_agree_on_the_largest_picture),
        cmocka_unit_test(kernels_agree_at_the_ends_of_every_range),
    };
    return cmocka_run_group_tests_name("limits", tests, NULL, NULL);
}
