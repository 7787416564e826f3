/* The column tracer against the voxel walk, and against rays that know nothing of either. */
#include "tests/tracers/fixture.h"

enum { GRIDS = 24, POSES = 12 };

static const char *const fillings[] = {"stone", "brick", "glass", "water", "grate",
                                       "gas",   "wheat", "air",   "air"};

static hx_material_id random_filling(const hx_scene *scene, uint32_t *seed)
{
    const int32_t choice = hx_random_between(seed, 0, (int32_t)HX_COUNT(fillings) - 1);
    return (hx_material_id)hx_scene_find_material(scene, fillings[choice]);
}

/* A floor, perhaps a roof, and boxes of anything anywhere, some of which come with ticks. */
static hx_scene *random_grid(uint32_t *seed)
{
    hx_world_shape shape = {.kind = HX_WORLD_GRID, .unit_m = HX_ONE};
    for (int axis = 0; axis < 3; axis++) {
        shape.bounds.from.axis[axis] = hx_random_between(seed, -1, 1) * (axis < 2 ? 11000 : 30);
        shape.bounds.to.axis[axis] =
            shape.bounds.from.axis[axis] + hx_random_between(seed, 4, axis < 2 ? 70 : 9);
    }
    shape.outside = hx_random_between(seed, 0, 3) == 0 ? HX_STONE : HX_AIR;
    hx_scene *scene = NULL;
    assert_done(hx_scene_create(NULL, &scene, NULL));
    assert_done(hx_scene_shape_world(scene, &shape, NULL));
    hx_box slab = shape.bounds;
    slab.to.z = slab.from.z + 1;
    assert_done(hx_scene_fill(scene, slab, HX_FLAGSTONE, NULL));
    slab.to.z = shape.bounds.to.z;
    slab.from.z = slab.to.z - 1;
    assert_done(
        hx_scene_fill(scene, slab, hx_random_between(seed, 0, 1) ? HX_VAULT : HX_AIR, NULL));
    for (int64_t i = 0; i < hx_box_volume(slab) / 12; i++) {
        const hx_box box = random_box(seed, shape.bounds, 4);
        assert_done(hx_scene_fill(scene, box, random_filling(scene, seed), NULL));
    }
    for (int32_t i = 1; i < 3 * POSES; i++) {
        hx_change change = {.kind = HX_CHANGE_BOX, .time = i * HX_SECOND / 30};
        change.box = random_box(seed, shape.bounds, 6);
        change.material = random_filling(scene, seed);
        assert_done(hx_scene_add_change(scene, &change, NULL));
    }
    assert_done(hx_scene_finish(scene, NULL));
    return scene;
}

static hx_shot random_shot(uint32_t *seed, const hx_scene *scene)
{
    const hx_world_shape *shape = hx_scene_world_shape(scene);
    const hx_box bounds = hx_box_grow(shape->bounds, shape->outside == HX_AIR ? 2 : 0);
    hx_shot shot = shot_at(tenths(hx_random_between(seed, 0, POSES)));
    shot.tracer = HX_TRACER_COLUMN;
    shot.pose = random_gaze(seed);
    /* Some eyes are on voxels' planes and corners. */
    const int32_t grain = hx_random_between(seed, 0, 3) == 0 ? -HX_ONE / 2 : -1;
    for (int axis = 0; axis < 3; axis++) {
        shot.pose.at.axis[axis] = grain & hx_random_between(seed, bounds.from.axis[axis] * HX_ONE,
                                                            bounds.to.axis[axis] * HX_ONE);
    }
    shot.pose.at.z -= hx_scene_settings(scene)->eye_m;
    return shot;
}

static void assert_same_surface(const hx_surfaces *ours, const hx_surfaces *walked, int32_t sample)
{
    assert_int_equal(ours->depth[sample], walked->depth[sample]);
    assert_int_equal(ours->material[sample], walked->material[sample]);
    assert_int_equal(ours->identity[sample], walked->identity[sample]);
    for (int axis = 0; axis < 3; axis++) {
        assert_int_equal(ours->position[axis][sample], walked->position[axis][sample]);
    }
}

/* Gives the number of see-through surfaces. */
static int64_t compare_with_walk(hx_renderer *renderer, hx_samples *walked)
{
    hx_trace trace = renderer->trace;
    trace.samples = walked;
    for (int32_t i = 0; i < hx_tile_count(walked); i++) {
        hx_cast_tile_baseline(&trace, hx_tile_at(walked, i), renderer->spaces[0].scratch);
    }
    const hx_samples *ours = hx_renderer_samples(renderer);
    int64_t layers = 0;
    for (int32_t i = 0; i < ours->width * ours->height; i++) {
        const int32_t sample = i / ours->width * ours->stride + i % ours->width;
        assert_same_surface(&ours->opaque, &walked->opaque, sample);
        assert_true(ours->opaque.depth[sample] <= ours->column_depths[i % ours->width]);
        for (int32_t layer = 0; layer < HX_MAX_LAYERS; layer++) {
            const int32_t material = hx_samples_layer_material(walked, layer, sample);
            assert_int_equal(hx_samples_layer_material(ours, layer, sample), material);
            if (material != HX_AIR) {
                assert_same_surface(&ours->layers[layer], &walked->layers[layer], sample);
                assert_int_equal(ours->layers[layer].thickness[sample],
                                 walked->layers[layer].thickness[sample]);
                layers++;
            }
        }
    }
    return layers;
}

static void every_sample_is_the_walks_and_is_drawn_once(void **state)
{
    (void)state;
    uint32_t seed = 7;
    int64_t layers = 0;
    for (int32_t grid = 0; grid < GRIDS; grid++) {
        hx_scene *scene = random_grid(&seed);
        const int32_t columns = hx_random_between(&seed, 1, 70),
                      rows = hx_random_between(&seed, 1, 24);
        studio room = studio_create(config_of_size(columns, rows));
        hx_samples walked;
        assert_true(hx_samples_init(&walked, NULL, columns, 2 * rows));
        for (int32_t pose = 0; pose < POSES; pose++) {
            const hx_stats *stats = cast_shot(&room, scene, random_shot(&seed, scene));
            assert_false(stats->fell_back);
            assert_int_equal(stats->phases[HX_PHASE_COLUMNS].in, columns);
            /* The spans leave no sample out, so if they add up to the picture none overlaps. */
            assert_int_equal(stats->phases[HX_PHASE_FILL].out, columns * 2 * rows);
            layers += compare_with_walk(room.renderer, &walked);
        }
        hx_release(NULL, walked.memory);
        studio_destroy(&room);
        hx_scene_destroy(scene);
    }
    assert_true(layers > 10000);
}

/* The nearest opaque voxel, by testing them all. */
static double brute_depth(const hx_space *space, real_ray ray, double far)
{
    hx_ivec3 voxel = space->world->bounds.from;
    do {
        double enter = 0, leave = far;
        for (int axis = 0; axis < 3; axis++) {
            const double low = (voxel.axis[axis] - ray.origin[axis]) / ray.direction[axis];
            const double high = (voxel.axis[axis] + 1 - ray.origin[axis]) / ray.direction[axis];
            enter = fmax(enter, fmin(low, high));
            leave = fmin(leave, fmax(low, high));
        }
        far = enter < leave && hx_space_blocks(space, voxel, HX_BLOCKS_SIGHT) ? enter : far;
    } while (hx_box_next(space->world->bounds, &voxel));
    return far;
}

static void depths_agree_with_brute_force_and_nothing_leaks(void **state)
{
    (void)state;
    hx_scene *scene = scene_of(BUSY_SCENE);
    studio room = studio_create(config_of_size(24, 8));
    uint32_t seed = 3;
    int32_t grazing = 0;
    for (int32_t pose = 0; pose < 20; pose++) {
        hx_shot shot = shot_at(tenths(pose % POSES));
        shot.tracer = HX_TRACER_COLUMN;
        shot.pose = random_gaze(&seed);
        shot.pose.at.x = hx_random_between(&seed, HX_ONE + 99, 10 * HX_ONE - 99);
        shot.pose.at.y = hx_random_between(&seed, HX_ONE + 99, 9 * HX_ONE - 99);
        cast_shot(&room, scene, shot);
        const hx_view *view = hx_renderer_view(room.renderer);
        const hx_samples *samples = hx_renderer_samples(room.renderer);
        for (int32_t sample = 0; sample < 24 * 16; sample++) {
            const double wanted = brute_depth(&room.renderer->trace.space,
                                              real_ray_of(view, sample % 24, sample / 24), 96);
            grazing += fabs(samples->opaque.depth[sample] / 65536.0 - wanted) > 0.005;
            assert_int_not_equal(samples->opaque.material[sample], HX_AIR);
        }
    }
    assert_in_range(grazing, 0, 3);
    studio_destroy(&room);
    hx_scene_destroy(scene);
}

static void a_level_gaze_gives_the_voxel_tracers_picture(void **state)
{
    hx_scene *scene = scene_of(BUSY_SCENE);
    for (int32_t time = 0; time <= 12; time++) {
        hx_shot shot = shot_at(tenths(time));
        shot.pose = (hx_pose){.given = HX_POSE_PITCH};
        shot.bob = true;
        shot.thinning = time % (HX_MAX_THINNING + 1);
        const uint64_t wanted = studio_draw(*state, scene, shot);
        shot.tracer = HX_TRACER_COLUMN;
        assert_int_equal(studio_draw(*state, scene, shot), wanted);
    }
    hx_scene_destroy(scene);
}

static void steep_views_and_plans_fall_back(void **state)
{
    studio *room = *state;
    hx_scene *scene = scene_of(BUSY_SCENE);
    const hx_pose poses[] = {{.given = HX_POSE_PITCH, .pitch = HX_DEGREES(60.1)},
                             {.given = HX_POSE_PITCH, .pitch = HX_DEGREES(-90)},
                             {.given = HX_POSE_CAMERA, .camera = HX_CAMERA_TACTICAL}};
    for (size_t i = 0; i < HX_COUNT(poses); i++) {
        hx_shot shot = hx_shot_defaults();
        shot.pose = poses[i];
        const uint64_t wanted = studio_draw(room, scene, shot);
        shot.tracer = HX_TRACER_COLUMN;
        assert_int_equal(studio_draw(room, scene, shot), wanted);
        assert_true(hx_renderer_stats(room->renderer)->fell_back);
    }
    hx_shot half_sheared = hx_shot_defaults();
    half_sheared.tracer = HX_TRACER_COLUMN;
    half_sheared.pose = (hx_pose){.given = HX_POSE_PITCH, .pitch = HX_DEGREES(-41)};
    assert_true(cast_shot(room, scene, half_sheared)->fell_back);
    assert_same_everywhere(scene, half_sheared);
    hx_scene_destroy(scene);
}

static void surfaces_project_onto_their_own_samples(void **state)
{
    hx_scene *scene = scene_of(BUSY_SCENE);
    for (int32_t degrees = -30; degrees <= 30; degrees += 12) {
        hx_shot shot = hx_shot_defaults();
        shot.tracer = HX_TRACER_COLUMN;
        shot.pose =
            (hx_pose){.given = HX_POSE_PITCH, .pitch = hx_angle_from_degrees(degrees * HX_ONE)};
        assert_false(cast_shot(*state, scene, shot)->fell_back);
        assert_surfaces_project_home(((studio *)*state)->renderer);
    }
    hx_scene_destroy(scene);
}

/* Through the seam of a compass, a small turn changes as little of the sky as it does elsewhere. */
static void an_open_sky_wraps_round(void **state)
{
    studio *room = *state;
    hx_scene *scene = scene_of("hexrender: 1\ngrid: {sky: true, map: ['@']}\n");
    hx_shot shot = hx_shot_defaults();
    shot.tracer = HX_TRACER_COLUMN;
    shot.pose = (hx_pose){.given = HX_POSE_YAW | HX_POSE_PITCH, .pitch = HX_DEGREES(28)};
    hx_cell before[120 * 36];
    for (int32_t degrees = 0; degrees < 360; degrees += 90) {
        int32_t changed[3] = {0};
        const hx_angle turns[] = {HX_DEGREES(-0.1), HX_DEGREES(0.1), HX_DEGREES(40)};
        for (size_t turn = 0; turn < HX_COUNT(turns); turn++) {
            memcpy(before, room->frame->cells, sizeof before);
            shot.pose.yaw = hx_angle_from_degrees(degrees * HX_ONE) + turns[turn];
            studio_draw(room, scene, shot);
            for (size_t i = 0; i < HX_COUNT(before); i++) {
                changed[turn] += memcmp(&before[i], &room->frame->cells[i], sizeof *before) != 0;
            }
        }
        assert_in_range(changed[1], 1, HX_COUNT(before) / 8);
        assert_true(changed[2] > 3 * changed[1]);
    }
    hx_scene_destroy(scene);
}

static void kernels_and_threads_change_nothing(void **state)
{
    (void)state;
    hx_scene *scene = scene_of(BUSY_SCENE);
    hx_shot shot = shot_at(tenths(7));
    shot.tracer = HX_TRACER_COLUMN;
    shot.pose = (hx_pose){.given = HX_POSE_PITCH, .pitch = HX_DEGREES(-17)};
    assert_same_everywhere(scene, shot);
    hx_scene_destroy(scene);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_sample_is_the_walks_and_is_drawn_once),
        cmocka_unit_test(depths_agree_with_brute_force_and_nothing_leaks),
        STUDIO_TEST(a_level_gaze_gives_the_voxel_tracers_picture),
        STUDIO_TEST(steep_views_and_plans_fall_back),
        STUDIO_TEST(surfaces_project_onto_their_own_samples),
        STUDIO_TEST(an_open_sky_wraps_round),
        cmocka_unit_test(kernels_and_threads_change_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
