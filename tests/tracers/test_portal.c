/* The portal tracer against the sector world's ray query, and against rays that know neither. */
#include "tests/tracers/quilt.h"
#include "tests/tracers/sector_compare.h"

#include "render/world/line_grid.h"

#define SLANTED_ROOM \
    "hexrender: 1\nsectors: [{polygon: [[0, 0], [8, 0], [0, 5]]}]\nplayer: {at: [1, 1, 0], yaw: " \
    "50}\n"

static void every_sample_is_the_ray_querys_and_is_drawn_once(void **state)
{
    (void)state;
    uint32_t seed = 5;
    comparison sum = {0};
    for (int32_t i = 0; i < 24; i++) {
        quilt made;
        quilt_create(&made, &seed, (quilt_style){i % 3 > 0, true, (i % 4 - 1) * 1400 * HX_ONE});
        const int32_t columns = hx_random_between(&seed, 1, 70),
                      rows = hx_random_between(&seed, 1, 20);
        studio room = studio_create(config_of_size(columns, rows));
        hx_samples queried;
        assert_true(hx_samples_init(&queried, NULL, columns, 2 * rows));
        for (int32_t pose = 0; pose < 12; pose++) {
            assert_int_equal(
                total_drops(cast_shot(&room, made.scene, quilt_shot(&made, &seed, false))), 0);
            compare_with_query(room.renderer, &queried, &sum);
        }
        hx_release(NULL, queried.memory);
        studio_destroy(&room);
        hx_scene_destroy(made.scene);
    }
    assert_true(sum.layers > 10000);
    /* A ray that meets an edge to within rounding may take either surface. */
    assert_in_range(sum.different, 0, sum.samples / 20000);
}

static void assert_sample_is_its_own_rays(const hx_renderer *renderer, int32_t x, int32_t y)
{
    const hx_trace *trace = &renderer->trace;
    const hx_ray ray = hx_view_ray(trace->view, x, y);
    hx_sector_sight sight;
    hx_sector_look(&trace->space, ray,
                   hx_sector_at(trace->space.world->map, ray.origin.x, ray.origin.y),
                   trace->view->far, HX_BLOCKS_SIGHT, &sight);
    const hx_surfaces *ours = &trace->samples->opaque;
    const int32_t sample = y * trace->samples->stride + x;
    assert_int_equal(ours->material[sample], sight.end.material);
    assert_int_equal(hx_samples_layer_material(trace->samples, 0, sample),
                     sight.layer_count > 0 ? sight.layers[0].material : HX_AIR);
    if (sight.end.part > HX_PART_CUT) {
        const hx_sector_surface wanted = hx_sector_surface_of(trace->space.world, ray, &sight.end);
        const int32_t pairs[][2] = {{ours->depth[sample], sight.end.time},
                                    {ours->sector[sample], sight.end.sector},
                                    {ours->identity[sample], wanted.identity},
                                    {ours->normal[sample], wanted.normal},
                                    {ours->position[0][sample], wanted.position.x},
                                    {ours->position[1][sample], wanted.position.y},
                                    {ours->position[2][sample], wanted.position.z},
                                    {ours->u[sample], wanted.u},
                                    {ours->v[sample], wanted.v}};
        for (size_t i = 0; i < HX_COUNT(pairs); i++) {
            assert_int_equal(pairs[i][0], pairs[i][1]);
        }
    }
}

/* Most of the rays that fall on the eye's own floor are never followed. */
static void a_steep_view_shows_what_each_ray_meets(void **state)
{
    (void)state;
    uint32_t seed = 7;
    studio room = studio_create(config_of_size(43, 10));
    for (int32_t i = 0; i < 8; i++) {
        quilt made;
        quilt_create(&made, &seed, (quilt_style){i % 3 > 0, true, (i % 4 - 1) * 1400 * HX_ONE});
        for (int32_t pose = 0; pose < 12; pose++) {
            hx_shot shot = quilt_shot(&made, &seed, false);
            shot.pose.pitch = hx_angle_from_degrees(hx_random_between(&seed, 32, 90) *
                                                    (pose % 3 > 0 ? -HX_ONE : HX_ONE));
            assert_true(cast_shot(&room, made.scene, shot)->fell_back);
            for (int32_t sample = 0; sample < 43 * 20; sample++) {
                assert_sample_is_its_own_rays(room.renderer, sample % 43, sample / 43);
            }
        }
        hx_scene_destroy(made.scene);
    }
    studio_destroy(&room);
}

static double in_voxels(hx_fixed metres)
{
    const hx_fixed unit_m = HX_SECTOR_UNIT_M;
    return (double)metres / unit_m;
}

static double wall_depth(const quilt *made, const hx_line *line, real_ray ray)
{
    const double x = in_voxels(line->from_m[0]) - ray.origin[0],
                 y = in_voxels(line->from_m[1]) - ray.origin[1];
    const double east = in_voxels(line->to_m[0] - line->from_m[0]),
                 north = in_voxels(line->to_m[1] - line->from_m[1]);
    const double turn = ray.direction[0] * north - ray.direction[1] * east;
    const double depth = (x * north - y * east) / turn;
    const double along = (x * ray.direction[1] - y * ray.direction[0]) / turn;
    const double z = ray.origin[2] + depth * ray.direction[2];
    const int32_t beyond = line->sides[turn > 0 ? HX_FRONT : HX_BACK].sector;
    const bool is_solid = beyond == HX_NO_SECTOR || z < in_voxels(made->sectors[beyond].floor_m) ||
                          z > in_voxels(made->sectors[beyond].ceiling_m);
    return depth > 0 && along >= 0 && along <= 1 && is_solid ? depth : INFINITY;
}

static double flat_depth(const quilt *made, int32_t triangle, real_ray ray)
{
    const hx_sector *sector = &made->sectors[quilt_triangle_owner(made, triangle)];
    const double level = in_voxels(ray.direction[2] < 0 ? sector->floor_m : sector->ceiling_m);
    const double depth = (level - ray.origin[2]) / ray.direction[2];
    bool inside = depth > 0;
    for (int32_t corner = 0; corner < 3; corner++) {
        const hx_fixed *from = quilt_corner(made, triangle, corner),
                       *to = quilt_corner(made, triangle, corner + 1);
        const double x = ray.origin[0] + depth * ray.direction[0] - in_voxels(from[0]);
        const double y = ray.origin[1] + depth * ray.direction[1] - in_voxels(from[1]);
        inside = inside && (to[0] - from[0]) * y >= (to[1] - from[1]) * x;
    }
    return inside ? depth : INFINITY;
}

static double brute_depth(const quilt *made, real_ray ray)
{
    double nearest = INFINITY;
    for (size_t i = 0; i < made->line_count; i++) {
        nearest = fmin(nearest, wall_depth(made, &made->lines[i], ray));
    }
    for (int32_t i = 0; i < 2 * QUILT_SIDE * QUILT_SIDE; i++) {
        nearest = quilt_triangle_owner(made, i) == HX_NO_SECTOR
                      ? nearest
                      : fmin(nearest, flat_depth(made, i, ray));
    }
    return nearest;
}

static void depths_agree_with_brute_force(void **state)
{
    (void)state;
    enum { WIDTH = 24, HEIGHT = 12 };
    studio room = studio_create(config_of_size(WIDTH, HEIGHT / 2));
    uint32_t seed = 11;
    int32_t grazing = 0;
    for (int32_t pose = 0; pose < 40; pose++) {
        quilt made;
        quilt_create(&made, &seed, (quilt_style){.crooked = true});
        cast_shot(&room, made.scene, quilt_shot(&made, &seed, false));
        const hx_view *view = hx_renderer_view(room.renderer);
        for (int32_t i = 0; i < WIDTH * HEIGHT; i++) {
            const double wanted = brute_depth(&made, real_ray_of(view, i % WIDTH, i / WIDTH));
            grazing += !(fabs(room.renderer->samples.opaque.depth[i] / 65536.0 - wanted) < 0.005);
        }
        hx_scene_destroy(made.scene);
    }
    assert_in_range(grazing, 0, 2);
    studio_destroy(&room);
}

/* Square worlds send rays exactly through corners, and an odd width sends one along the gaze. */
static void no_ray_slips_between_walls(void **state)
{
    (void)state;
    studio room = studio_create(config_of_size(199, 3));
    const hx_samples *samples = hx_renderer_samples(room.renderer);
    uint32_t seed = 2;
    for (int32_t i = 0; i < 12; i++) {
        quilt made;
        quilt_create(&made, &seed, (quilt_style){.crooked = i % 3 == 0});
        for (int32_t pose = 0; pose < 150; pose++) {
            hx_shot shot = quilt_shot(&made, &seed, pose % 4 > 0);
            shot.fov = pose % 3 == 0 ? HX_DEGREES(1) : 0;
            cast_shot(&room, made.scene, shot);
            for (int32_t sample = 0; sample < samples->width * samples->height; sample++) {
                const int32_t at =
                    sample / samples->width * samples->stride + sample % samples->width;
                assert_int_not_equal(samples->opaque.material[at], HX_AIR);
                assert_in_range(samples->opaque.position[0][at] / HX_ONE + 3, 0,
                                4 * QUILT_CELL_M * QUILT_SIDE + 6);
                assert_in_range(samples->opaque.position[1][at] / HX_ONE + 3, 0,
                                4 * QUILT_CELL_M * QUILT_SIDE + 6);
            }
        }
        hx_scene_destroy(made.scene);
    }
    studio_destroy(&room);
}

static void surfaces_project_onto_their_own_samples(void **state)
{
    uint32_t seed = 4;
    quilt made;
    quilt_create(&made, &seed, (quilt_style){.crooked = true});
    hx_shot shot = hx_shot_defaults();
    shot.pose = (hx_pose){.given = HX_POSE_AT | HX_POSE_PITCH, .pitch = HX_DEGREES(-25)};
    assert_true(hx_scene_sector_middle(made.scene, 1, &shot.pose.at));
    assert_false(cast_shot(*state, made.scene, shot)->fell_back);
    assert_surfaces_project_home(((studio *)*state)->renderer);
    shot.pose.pitch = HX_DEGREES(31);
    assert_true(cast_shot(*state, made.scene, shot)->fell_back);
    shot.pose.pitch = HX_DEGREES(-42);
    (void)cast_shot(*state, made.scene, shot);
    assert_surfaces_project_home(((studio *)*state)->renderer);
    hx_scene_destroy(made.scene);
}

static void the_perspective_never_jumps_as_the_pitch_grows(void **state)
{
    const studio *room = *state;
    hx_scene *scene = scene_of(SLANTED_ROOM);
    hx_shot shot = hx_shot_defaults();
    hx_vec3 last = {0};
    for (int32_t quarters = -360; quarters <= 360; quarters++) {
        shot.pose = (hx_pose){.given = HX_POSE_PITCH,
                              .pitch = hx_angle_from_degrees(quarters * (HX_ONE / 4))};
        hx_error err;
        assert_ok(hx_renderer_prepare(room->renderer, scene, &shot, &err), err);
        const hx_view *view = hx_renderer_view(room->renderer);
        const hx_vec3 middle = hx_vec3_add(view->centre.direction, view->shear);
        assert_near(atan2(middle.z, hypot(middle.x, middle.y)), atan(1) * quarters / 180, 0.001);
        const hx_vec3 corner = hx_view_ray(view, 0, 0).direction;
        assert_true(quarters == -360 ||
                    hx_vec3_length(hx_vec3_subtract(corner, last)) < HX_ONE / 64);
        last = corner;
    }
    hx_scene_destroy(scene);
}

/* The wall cuts through voxels whose centres are in the room. */
static void a_buried_eye_comes_right_out_of_a_slanted_wall(void **state)
{
    hx_scene *scene = scene_of(SLANTED_ROOM);
    hx_shot shot = hx_shot_defaults();
    for (hx_fixed x = HX_ONE; x < 7 * HX_ONE; x += HX_ONE / 23) {
        shot.pose =
            (hx_pose){.given = HX_POSE_AT, .at = {{x, (8 * HX_ONE - x) * 5 / 8 + HX_ONE / 20, 0}}};
        assert_false(cast_shot(*state, scene, shot)->fell_back);
        const hx_vec3 eye = hx_renderer_view(((studio *)*state)->renderer)->centre.origin;
        assert_true(5 * eye.x + 8 * eye.y < (in_voxels(40 * HX_ONE) - 0.9) * HX_ONE);
    }
    hx_scene_destroy(scene);
}

static void kernels_and_threads_change_nothing(void **state)
{
    (void)state;
    uint32_t seed = 9;
    quilt made;
    quilt_create(&made, &seed, (quilt_style){.crooked = true, .furnished = true});
    for (int32_t step = 0; step <= HX_MAX_DEGRADATION; step += 2) {
        hx_shot shot = quilt_shot(&made, &seed, false);
        shot.degradation = step;
        assert_same_everywhere(made.scene, shot);
    }
    hx_scene_destroy(made.scene);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_sample_is_the_ray_querys_and_is_drawn_once),
        cmocka_unit_test(a_steep_view_shows_what_each_ray_meets),
        cmocka_unit_test(depths_agree_with_brute_force),
        cmocka_unit_test(no_ray_slips_between_walls),
        STUDIO_TEST(surfaces_project_onto_their_own_samples),
        STUDIO_TEST(the_perspective_never_jumps_as_the_pitch_grows),
        STUDIO_TEST(a_buried_eye_comes_right_out_of_a_slanted_wall),
        cmocka_unit_test(kernels_and_threads_change_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
