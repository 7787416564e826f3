/* Rays, places and light in random sector worlds, against arithmetic that shares nothing with them.
 */
#include "tests/render/fixture.h"

#include "render/query/sector_ray.h"
#include "render/world/line_grid.h"

enum { SIDE = 7, CELL = 12, PRISMS = 2 * SIDE * SIDE, REACH = 200 };

/* In voxels, anticlockwise. */
typedef struct prism {
    double corners[3][2], floor, ceiling;
} prism;

/* Crooked triangles, each a polygon of its own. Some are left out, as rock. */
typedef struct mesh {
    prism prisms[PRISMS];
    int32_t count;
    hx_scene *scene;
} mesh;

static void add_prism(mesh *made, draft *text, uint32_t *seed, const double *corners[3])
{
    prism *added = &made->prisms[made->count++];
    added->floor = hx_random_between(seed, -8, 2) / 2.0;
    added->ceiling = hx_random_between(seed, 14, 30) / 2.0;
    char piece[96];
    (void)snprintf(piece, sizeof piece, "- {floor: %g, ceiling: %g, polygon: [", added->floor / 4,
                   added->ceiling / 4);
    append(text, piece, 1);
    const bool is_clockwise = hx_random_between(seed, 0, 1);
    for (int i = 0; i < 3; i++) {
        memcpy(added->corners[i], corners[i], sizeof added->corners[i]);
        const double *written = corners[is_clockwise ? 2 - i : i];
        (void)snprintf(piece, sizeof piece, "[%.8f, %.8f]%s", written[0] / 4, written[1] / 4,
                       i < 2 ? ", " : "]}\n");
        append(text, piece, 1);
    }
}

static void mesh_create(mesh *made, uint32_t *seed, const char *rest)
{
    double points[SIDE + 1][SIDE + 1][2];
    const int32_t crookedness = hx_random_between(seed, 0, 2) * 80;
    const int32_t start = hx_random_between(seed, -1, 1) * 11800;
    for (int i = 0; i < 2 * (SIDE + 1) * (SIDE + 1); i++) {
        const int x = i / 2 % (SIDE + 1), y = i / 2 / (SIDE + 1);
        points[x][y][i % 2] = start + CELL * (i % 2 == 0 ? x : y) +
                              hx_random_between(seed, -crookedness, crookedness) / 64.0;
    }
    draft text = {0};
    append(&text, "hexrender: 1\nsectors:\n", 1);
    made->count = 0;
    for (int i = 0; i < PRISMS; i++) {
        const int x = i / 2 % SIDE, y = i / 2 / SIDE;
        const double *corners[3] = {points[x][y], points[x + 1][y + i % 2],
                                    points[x + 1 - i % 2][y + 1]};
        if (i == 0 || hx_random_between(seed, 0, 7) > 0) {
            add_prism(made, &text, seed, corners);
        }
    }
    append(&text, rest, 1);
    made->scene = scene_of(text.items);
    hx_release(NULL, text.items);
}

/* Narrows a span of time to where `start + rate * time` is not below zero. */
static void clip(double span[2], double start, double rate)
{
    if (rate == 0) {
        span[1] = start < 0 ? -1 : span[1];
    } else if (rate > 0) {
        span[0] = fmax(span[0], -start / rate);
    } else {
        span[1] = fmin(span[1], -start / rate);
    }
}

/* When a ray is first in no prism, with each of them grown by `margin`. */
static double leaves_all(const mesh *made, hx_ray ray, double margin)
{
    double origin[3], direction[3], spans[PRISMS][2];
    for (int axis = 0; axis < 3; axis++) {
        origin[axis] = ray.origin.axis[axis] / 65536.0;
        direction[axis] = ray.direction.axis[axis] / 65536.0;
    }
    for (int32_t i = 0; i < made->count; i++) {
        const prism *room = &made->prisms[i];
        spans[i][0] = 0;
        spans[i][1] = REACH;
        clip(spans[i], origin[2] - room->floor + margin, direction[2]);
        clip(spans[i], room->ceiling - origin[2] + margin, -direction[2]);
        for (int edge = 0; edge < 3; edge++) {
            const double *from = room->corners[edge], *to = room->corners[(edge + 1) % 3];
            const double length = hypot(to[0] - from[0], to[1] - from[1]);
            const double x = (from[1] - to[1]) / length, y = (to[0] - from[0]) / length;
            clip(spans[i], (origin[0] - from[0]) * x + (origin[1] - from[1]) * y + margin,
                 direction[0] * x + direction[1] * y);
        }
    }
    double time = 0;
    for (int32_t i = 0; i < made->count; i++) {
        if (spans[i][0] <= time && spans[i][1] > time) {
            time = spans[i][1];
            i = -1;
        }
    }
    return time;
}

static hx_vec3 point_in(const prism *room, uint32_t *seed)
{
    double weights[3], sum = 0, at[2] = {0, 0};
    for (int i = 0; i < 3; i++) {
        sum += weights[i] = hx_random_between(seed, 1, 997);
    }
    for (int i = 0; i < 6; i++) {
        at[i % 2] += room->corners[i / 2][i % 2] * weights[i / 2] / sum;
    }
    return (hx_vec3){
        {HX_FIXED(at[0]) | 1, HX_FIXED(at[1]) | 1,
         hx_random_between(seed, HX_FIXED(room->floor) + 9, HX_FIXED(room->ceiling) - 9)}};
}

static hx_space space_of(const hx_scene *scene)
{
    return (hx_space){&scene->world, scene->materials.items};
}

static void a_run_ends_no_later_than_its_sector(void **state)
{
    (void)state;
    for (uint32_t seed = 1, round = 0; round < 24; round++) {
        mesh made;
        mesh_create(&made, &seed, "");
        const hx_sector_map *map = space_of(made.scene).world->map;
        for (int32_t sector = 0; sector < made.count; sector++) {
            hx_vec3 point = point_in(&made.prisms[sector], &seed);
            point.x = (map->bounds.from.x - 20) * HX_ONE;
            hx_sector_run run = {0};
            while (point.x < (map->bounds.to.x + 20) * HX_ONE) {
                assert_int_equal(hx_sector_along(map, &run, point),
                                 hx_sector_at(map, point.x, point.y));
                point.x = hx_clamp_wide(run.end - 1, point.x + 1, point.x + 2 * HX_ONE);
            }
        }
        hx_scene_destroy(made.scene);
    }
}

static void a_ray_ends_where_it_leaves_the_open(void **state)
{
    (void)state;
    for (uint32_t seed = 1, round = 0; round < 24; round++) {
        mesh made;
        mesh_create(&made, &seed, "");
        const hx_space space = space_of(made.scene);
        for (int i = 0; i < 400; i++) {
            const int32_t sector = hx_random_between(&seed, 0, made.count - 1);
            hx_ray ray = {.origin = point_in(&made.prisms[sector], &seed)};
            assert_int_equal(hx_sector_at(space.world->map, ray.origin.x, ray.origin.y), sector);
            for (int axis = 0; axis < 3; axis++) {
                ray.direction.axis[axis] =
                    hx_random_between(&seed, 0, 9) == 0
                        ? 0
                        : hx_random_between(&seed, -HX_ONE, HX_ONE) >> (axis == 2 ? i % 6 : 0);
            }
            assert_near(hx_space_clearance(&space, ray, REACH * HX_ONE, HX_BLOCKS_SIGHT) / 65536.0,
                        leaves_all(&made, ray, 1e-9), 0.002);
        }
        hx_scene_destroy(made.scene);
    }
}

/* From corner to corner, a ray may stop at any that it grazes, but must not get into the rock. */
static void no_ray_slips_through_a_corner(void **state)
{
    (void)state;
    int32_t passed = 0;
    for (uint32_t seed = 2, round = 0; round < 24; round++) {
        mesh made;
        mesh_create(&made, &seed, "");
        const hx_space space = space_of(made.scene);
        for (int i = 0; i < 400; i++) {
            const prism *room = &made.prisms[hx_random_between(&seed, 0, made.count - 1)];
            const hx_vec3 corner = {
                {HX_FIXED(room->corners[i % 3][0]), HX_FIXED(room->corners[i % 3][1]), 3 * HX_ONE}};
            hx_vec3 way =
                hx_vec3_scale(hx_vec3_subtract(corner, point_in(room, &seed)), HX_ONE / 16);
            way = (hx_vec3){{way.x & -256, way.y & -256, 0}};
            const hx_ray ray = {hx_vec3_subtract(corner, hx_vec3_scale(way, 8 * HX_ONE)), way};
            const double time =
                hx_space_clearance(&space, ray, REACH * HX_ONE, HX_BLOCKS_SIGHT) / 65536.0;
            assert_true(time <= leaves_all(&made, ray, 0.001) + 0.01);
            passed += time > 9;
        }
        hx_scene_destroy(made.scene);
    }
    assert_in_range(passed, 2000, 9000);
}

static hx_shot random_shot(const mesh *made, uint32_t *seed)
{
    const prism *room = &made->prisms[hx_random_between(seed, 0, made->count - 1)];
    hx_shot shot = hx_shot_defaults();
    shot.pose = (hx_pose){HX_POSE_AT | HX_POSE_YAW | HX_POSE_PITCH | HX_POSE_CAMERA,
                          hx_vec3_scale(point_in(room, seed), HX_SECTOR_UNIT_M),
                          (hx_angle)hx_random_between(seed, INT32_MIN, INT32_MAX),
                          (hx_angle)hx_random_between(seed, -(1 << 30), 1 << 30),
                          (hx_camera)hx_random_between(seed, 0, 2)};
    shot.pose.at.z = HX_FIXED(room->floor / 4);
    return shot;
}

static void light_does_not_depend_on_what_was_drawn_before(void **state)
{
    (void)state;
    hx_renderer_config small = config_of_size(40, 12);
    small.light_cache_patches = 1;
    small.threads = 2;
    small.kernel = HX_KERNEL_BASELINE;
    studio kept = studio_create(config_of_size(40, 12));
    for (uint32_t seed = 3, round = 0; round < 6; round++) {
        mesh made;
        mesh_create(&made, &seed,
                    "lights: [{id: a, at: [9, 8, 1], level: 23}, {at: [2960, 2961, 1]}, {at: "
                    "[-2940, -2941, 1]}]\n"
                    "ticks: [{time: 1, lights: [{id: a, at: [14, 12, 1]}]}]\n");
        for (int i = 0; i < 12; i++) {
            hx_shot shot = random_shot(&made, &seed);
            shot.time = tenths(i / 2);
            studio fresh = studio_create(small);
            assert_int_equal(studio_draw(&kept, made.scene, shot),
                             studio_draw(&fresh, made.scene, shot));
            studio_destroy(&fresh);
        }
        hx_scene_destroy(made.scene);
    }
    studio_destroy(&kept);
}

/* Lines that cross, repeat, have no length and close nothing. */
static hx_scene *scribble(uint32_t *seed)
{
    hx_sector sectors[4];
    hx_line lines[120];
    for (size_t i = 0; i < HX_COUNT(sectors); i++) {
        sectors[i] = hx_sector_defaults();
        sectors[i].floor_m = hx_random_between(seed, -2, 1) * HX_ONE / 2;
        sectors[i].sky = i == 0;
    }
    const hx_fixed pitch = HX_ONE / 1024 << hx_random_between(seed, 0, 16);
    for (size_t i = 0; i < HX_COUNT(lines); i++) {
        lines[i] = hx_line_defaults();
        for (int end = 0; end < 2; end++) {
            lines[i].from_m[end] = hx_random_between(seed, -3, 3) * pitch;
            lines[i].to_m[end] = hx_random_between(seed, -3, 3) * pitch;
            lines[i].sides[end].sector =
                hx_random_between(seed, 0, 30) == 0 ? HX_NO_SECTOR : hx_random_between(seed, 0, 3);
        }
    }
    hx_scene *scene = NULL;
    assert_done(hx_scene_create(NULL, &scene, NULL));
    assert_done(hx_scene_set_sectors(
        scene, &(hx_sector_plan){sectors, lines, HX_COUNT(sectors), HX_COUNT(lines)}, NULL));
    assert_done(hx_scene_finish(scene, NULL));
    return scene;
}

static void a_broken_map_is_drawn_with_every_depth_in_range(void **state)
{
    (void)state;
    studio room = studio_create(config_of_size(24, 8));
    int32_t drawn = 0;
    for (uint32_t seed = 4, round = 0; round < 60; round++) {
        hx_scene *scene = scribble(&seed);
        hx_shot shot = hx_shot_defaults();
        shot.pose = (hx_pose){.given = HX_POSE_AT | HX_POSE_YAW | HX_POSE_CAMERA,
                              .yaw = round * (HX_QUARTER_TURN / 2),
                              .camera = (hx_camera)(round % 3)};
        const hx_status status =
            hx_renderer_draw(room.renderer, scene, &shot, &room.style, room.frame, NULL);
        assert_true(status == HX_OK || status == HX_ERROR_INVALID);
        const hx_samples *samples = hx_renderer_samples(room.renderer);
        for (int32_t i = 0; status == HX_OK && i < samples->stride * samples->height; i++) {
            assert_in_range(samples->opaque.depth[i], 0, hx_renderer_view(room.renderer)->far);
        }
        drawn += status == HX_OK;
        hx_scene_destroy(scene);
    }
    assert_in_range(drawn, 40, 60);
    studio_destroy(&room);
}

static void too_many_lines_in_a_square_or_a_row_are_refused(void **state)
{
    (void)state;
    static const struct {
        size_t count;
        int32_t length_m;
        const char *refusal;
    } piles[] = {{8192, 1, NULL}, {8193, 1, "one square"}, {2000, 50, NULL}, {4000, 50, "one row"}};
    const hx_sector sector = hx_sector_defaults();
    for (size_t i = 0; i < HX_COUNT(piles); i++) {
        hx_line *lines = hx_allocate(NULL, piles[i].count, sizeof *lines);
        for (hx_line *line = lines; line < lines + piles[i].count; line++) {
            *line = hx_line_defaults();
            line->to_m[0] = piles[i].length_m * HX_ONE;
            line->sides[HX_FRONT].sector = 0;
        }
        hx_error err = {0};
        hx_scene *scene = NULL;
        assert_done(hx_scene_create(NULL, &scene, NULL));
        assert_int_equal(
            hx_scene_set_sectors(scene, &(hx_sector_plan){&sector, lines, 1, piles[i].count}, &err),
            piles[i].refusal != NULL ? HX_ERROR_LIMIT : HX_OK);
        assert_true(piles[i].refusal == NULL || strstr(err.message, piles[i].refusal) != NULL);
        hx_scene_destroy(scene);
        hx_release(NULL, lines);
    }
}

static void a_buried_point_is_moved_into_the_open(void **state)
{
    (void)state;
    for (uint32_t seed = 5, round = 0; round < 24; round++) {
        mesh made;
        mesh_create(&made, &seed, "");
        const hx_space space = space_of(made.scene);
        const prism *room = &made.prisms[hx_random_between(&seed, 0, made.count - 1)];
        hx_vec3 start = point_in(room, &seed);
        start.z = HX_FIXED(room->floor - 6);
        hx_vec3 found = start;
        assert_true(hx_space_find_opening(&space, &found, HX_FARTHEST_OPENING));
        assert_in_range(hx_vec3_length(hx_vec3_subtract(found, start)), HX_ONE, 9 * HX_ONE);
        for (int side = 0; side < 6; side++) {
            hx_vec3 beside = found;
            beside.axis[side / 2] += side % 2 == 0 ? -HX_ONE / 8 : HX_ONE / 8;
            assert_false(hx_space_blocks_at(&space, beside, HX_BLOCKS_SIGHT));
        }
        hx_scene_destroy(made.scene);
    }
}

#define HALL "hexrender: 1\nlantern: 0\nsectors:\n"

static hx_sector_sight look_north(const hx_scene *scene, double z, double rise)
{
    const hx_space space = space_of(scene);
    hx_sector_sight sight;
    hx_sector_look(
        &space,
        (hx_ray){{{4 * HX_ONE, 4 * HX_ONE, HX_FIXED(4 * z)}}, {{0, HX_ONE, HX_FIXED(rise)}}}, 0,
        REACH * HX_ONE, HX_BLOCKS_SIGHT, &sight);
    return sight;
}

static void fences_are_layers_and_walls_end_at_the_sky(void **state)
{
    (void)state;
    hx_scene *scene = scene_of(HALL "- {polygon: [[0, 0], [2, 0], [2, 3], [0, 3]]}\n"
                                    "- {polygon: [[0, 3], [2, 3], [2, 9], [0, 9]], floor: 0.5, "
                                    "ceiling: 2.5, sky: true, fence: grate, fence-height: 1}\n");
    assert_int_equal(look_north(scene, 0.4, 0).end.part, HX_PART_LOWER);
    assert_int_equal(look_north(scene, 2.6, 0).end.part, HX_PART_UPPER);
    assert_int_equal(look_north(scene, 1.6, 0).layer_count, 0);
    assert_int_equal(look_north(scene, 1.6, 0.2).end.part, HX_PART_SKY);
    const hx_sector_sight through = look_north(scene, 1.4, 0);
    assert_int_equal(through.layer_count, 1);
    assert_near(through.layers[0].time / 65536.0, 8, 0.001);
    assert_near(through.end.time / 65536.0, 32, 0.001);
    hx_scene_destroy(scene);
}

static void a_slanting_wall_in_pieces_is_one_surface_with_no_lines(void **state)
{
    studio *room = *state;
    (void)studio_draw_text(room, HALL "- {polygon: [[0, 0], [20, 0], [20, 30], [12, 24], [8, 21], "
                                      "[4, 18], [0, 15]], floor: -40, ceiling: 40}\n"
                                      "player: {at: [10, 18.3, 0], yaw: 323.13}\n");
    const hx_samples *samples = hx_renderer_samples(room->renderer);
    for (int32_t i = 0; i < samples->stride * samples->height; i++) {
        assert_int_equal(samples->opaque.identity[i], samples->opaque.identity[0]);
        assert_int_equal(samples->opaque.normal[i], hx_pack_normal(9830, -13107));
    }
    assert_int_equal(room->renderer->lines.count, 0);
}

static int32_t light_in_the_middle(studio *room, const char *rest)
{
    draft text = {0};
    append(&text,
           HALL "- {polygon: [[0, 0], [12, 0], [12, 12], [0, 12]], light: 4, tint: \"#ffffff\"}\n",
           1);
    append(&text, rest, 1);
    append(&text, "player: {at: [6, 6, 0], pitch: -90}\n", 1);
    (void)studio_draw_text(room, text.items);
    hx_release(NULL, text.items);
    const hx_samples *samples = hx_renderer_samples(room->renderer);
    return samples->opaque.light[0][samples->height / 2 * samples->stride + samples->width / 2];
}

static void a_light_adds_to_its_sector_unless_a_pillar_hides_it(void **state)
{
    const int32_t own = light_in_the_middle(*state, "");
    assert_near(own, HX_FULL_LIGHT * 16.0 / (23 * 23), 2);
    assert_true(light_in_the_middle(*state, "lights: [{at: [10, 10, 2]}]\n") > 2 * own);
    assert_int_equal(light_in_the_middle(
                         *state, "- {polygon: [[7.5, 8.5], [8.5, 7.5], [8.6, 8.6]], solid: true}\n"
                                 "lights: [{at: [10, 10, 2]}]\n"),
                     own);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_run_ends_no_later_than_its_sector),
        cmocka_unit_test(a_ray_ends_where_it_leaves_the_open),
        cmocka_unit_test(no_ray_slips_through_a_corner),
        cmocka_unit_test(light_does_not_depend_on_what_was_drawn_before),
        cmocka_unit_test(a_broken_map_is_drawn_with_every_depth_in_range),
        cmocka_unit_test(too_many_lines_in_a_square_or_a_row_are_refused),
        cmocka_unit_test(a_buried_point_is_moved_into_the_open),
        cmocka_unit_test(fences_are_layers_and_walls_end_at_the_sky),
        STUDIO_TEST(a_slanting_wall_in_pieces_is_one_surface_with_no_lines),
        STUDIO_TEST(a_light_adds_to_its_sector_unless_a_pillar_hides_it),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
