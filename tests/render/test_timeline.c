/* Scenes and camera paths as time passes. */
#include "tests/render/fixture.h"

static hx_presence presence_of(const hx_scene *scene, const char *id, int32_t tenth)
{
    return hx_scene_presence(scene, thing_index(scene, id), (hx_micros)tenth * HX_SECOND / 10);
}

static double degrees_of(hx_angle angle)
{
    return (int32_t)angle * 90.0 / HX_QUARTER_TURN;
}

static void made_up_ids_keep_clear_of_given_ones(void **state)
{
    (void)state;
    hx_scene *scene = scene_of(ROOM "loot: [{at: [1, 1, 0]}, {id: loot-1, at: [2, 1, 0]}]\n"
                                    "ticks: [{time: 1, loot: [{at: [3, 1, 0]}]},\n"
                                    "        {time: 2, loot: [{id: loot-3, name: ruby}]}]\n");
    assert_point(thing_of(scene, "loot-1")->at, 2, 1, 0);
    assert_point(thing_of(scene, "loot-2")->at, 1, 1, 0);
    assert_point(thing_of(scene, "loot-3")->at, 3, 1, 0);
    assert_null(presence_of(scene, "loot-3", 9).state);
    assert_null(presence_of(scene, "loot-3", 10).state->name);
    assert_string_equal(presence_of(scene, "loot-3", 20).state->name, "ruby");
    hx_scene_destroy(scene);
}

static void things_glide_from_the_tick_before_unless_they_teleport(void **state)
{
    (void)state;
    hx_scene *scene =
        scene_of(ROOM "lights: [{id: a, at: [0, 1, 1], level: 9}]\n"
                      "ticks:\n"
                      "  - {time: 1}\n"
                      "  - {time: 2, lights: [{id: a, at: [4, 1, 1]}]}\n"
                      "  - {time: 3, lights: [{id: a, at: [6, 1, 1]}], teleport: [a]}\n"
                      "  - {time: 4, lights: [{id: a, at: [2, 1, 1], level: 3}]}\n"
                      "  - {time: 5, remove: [a]}\n"
                      "  - {time: 6, lights: [{id: a, at: [7, 1, 1]}]}\n");
    static const struct {
        int32_t tenth, x, level; /* level 0: it is gone */
    } cases[] = {{0, 0, 9},  {10, 0, 9}, {15, 2, 9}, {20, 4, 9}, {29, 4, 9}, {30, 6, 9},
                 {35, 4, 9}, {40, 2, 3}, {49, 2, 3}, {50, 0, 0}, {59, 0, 0}, {60, 7, 16}};
    for (size_t i = 0; i < HX_COUNT(cases); i++) {
        const hx_presence light = presence_of(scene, "a", cases[i].tenth);
        assert_int_equal(light.at.x, cases[i].x * HX_ONE);
        assert_int_equal(light.state != NULL ? light.state->level : 0, cases[i].level);
    }
    hx_scene_destroy(scene);
}

/* A wall along y = 4, with an opening from x = 2 to 5 that is 2 high, and one door. */
#define GATEWAY(door) \
    "hexrender: 1\n" \
    "voxels: {size: [9, 9, 4], boxes: [{from: [0, 4, 0], to: [9, 5, 4], material: stone},\n" \
    "                                  {from: [2, 4, 0], to: [5, 5, 2], material: air}]}\n" \
    "doors: [{id: gate, " door "}]\n"

static void doors_fit_their_openings(void **state)
{
    (void)state;
    static const struct {
        const char *text;
        hx_material_id leaf;
        hx_box box;
    } cases[] = {
        {GATEWAY("at: [2.5, 4.5, 0]"), HX_DOOR, {{{2, 4, 0}}, {{5, 5, 2}}}},
        {GATEWAY("at: [3.5, 4.5, 0], lock: red"), HX_LOCKED_DOOR, {{{2, 4, 0}}, {{5, 5, 2}}}},
        {GATEWAY("at: [3.5, 4.5, 0], width: 1, height: 1"), HX_DOOR, {{{3, 4, 0}}, {{4, 5, 1}}}},
        {GATEWAY("at: [3.5, 4.5, 0], width: 9, height: 9"), HX_DOOR, {{{2, 4, 0}}, {{5, 5, 2}}}},
        {GATEWAY("at: [7.5, 1.5, 0], secret: true"), HX_SECRET_DOOR, {{{7, 1, 0}}, {{8, 2, 2}}}},
        {GATEWAY("at: [3.5, 4.5, 0], open: true"), HX_DOOR, {{{0}}, {{0}}}},
    };
    for (size_t i = 0; i < HX_COUNT(cases); i++) {
        hx_scene *scene = scene_of(cases[i].text);
        hx_ivec3 voxel = {0};
        do {
            assert_int_equal(hx_scene_voxel(scene, voxel) == cases[i].leaf,
                             hx_box_holds(cases[i].box, voxel));
        } while (hx_box_next(scene->shape.bounds, &voxel));
        hx_scene_destroy(scene);
    }
}

static void a_shut_door_stops_sight_and_light_until_a_tick_opens_it(void **state)
{
    (void)state;
    hx_scene *scene = scene_of(GATEWAY("at: [3.5, 4.5, 0]") /* then: */
                               "ticks: [{time: 1, doors: [{id: gate, open: true}]},\n"
                               "        {time: 2, doors: [{id: gate, open: false}]},\n"
                               "        {time: 3, remove: [gate]}]\n");
    const hx_vec3 south = {{3 * HX_ONE, HX_ONE, HX_ONE}},
                  north = {{4 * HX_ONE, 8 * HX_ONE, HX_ONE}};
    static const int32_t times[] = {0, 9, 10, 20, 30, 19, 0, 35, 29};
    hx_moment moment = {0};
    for (size_t i = 0; i < HX_COUNT(times); i++) {
        assert_done(hx_moment_seek(&moment, scene, tenths(times[i]), NULL));
        const hx_space space = {moment.world, scene->materials.items};
        const bool open = times[i] / 10 % 2 == 1;
        assert_int_equal(hx_space_connects(&space, south, north, HX_BLOCKS_SIGHT), open);
        assert_int_equal(hx_space_connects(&space, south, north, HX_BLOCKS_LIGHT), open);
        assert_int_equal(hx_scene_voxel(scene, (hx_ivec3){{3, 4, 0}}), HX_DOOR);
    }
    hx_moment_release(&moment);
    hx_scene_destroy(scene);
}

static hx_path *path_of(const char *text)
{
    hx_path *path = NULL;
    hx_error err;
    assert_ok(hx_read_path(&(hx_file){"a.path", bytes_of(text)}, &path, &err), err);
    return path;
}

static void a_path_carries_over_and_turns_the_short_way(void **state)
{
    (void)state;
    hx_path *path = path_of("hexrender-path: 1\nkeys:\n"
                            "  - {time: 1, yaw: 350}\n"
                            "  - {time: 2, yaw: 30, at: [9, 0, 0]}\n"
                            "  - {time: 3, pitch: -40}\n"
                            "  - {time: 3, at: [0, 0, 0]}\n"
                            "  - {time: 4, yaw: 250}\n");
    const hx_pose start = {.given = HX_POSE_AT | HX_POSE_YAW | HX_POSE_PITCH,
                           .at = {{HX_ONE, 0, 0}},
                           .pitch = HX_DEGREES(10)};
    static const struct {
        int32_t tenth, x, yaw, pitch;
    } cases[] = {{0, 1, -10, 10},  {15, 5, 10, 10},   {20, 9, 30, 10},   {25, 9, 30, -15},
                 {30, 0, 30, -40}, {35, 0, -40, -40}, {99, 0, -110, -40}};
    for (size_t i = 0; i < HX_COUNT(cases); i++) {
        const hx_pose pose = hx_path_pose(path, start, tenths(cases[i].tenth));
        assert_int_equal(pose.at.x, cases[i].x * HX_ONE);
        assert_near(degrees_of(pose.yaw), cases[i].yaw, 1e-3);
        assert_near(degrees_of(pose.pitch), cases[i].pitch, 1e-3);
    }
    assert_int_equal(hx_path_duration(path), 4 * HX_SECOND);
    assert_int_equal(hx_path_add_key(path, HX_SECOND, start, (hx_source){0}, NULL),
                     HX_ERROR_INVALID);
    hx_path_destroy(path);
}

/* Straight down to straight up is half a turn, which has no short way round. */
static void pitch_always_passes_through_the_horizon(void **state)
{
    (void)state;
    hx_path *path = path_of("hexrender-path: 1\nkeys: [{time: 0, pitch: -90},\n"
                            "  {time: 1, pitch: 90}, {time: 2, pitch: -90}]\n");
    hx_scene *scene = scene_of(ROOM "player: {at: [1, 1, 0], pitch: -90}\nticks:\n"
                                    "  - {time: 1, player: {pitch: 90}}\n"
                                    "  - {time: 2, player: {pitch: -90}}\n");
    for (int32_t tenth = 0; tenth <= 20; tenth++) {
        const double wanted = 90 - 18 * abs(tenth - 10);
        assert_near(degrees_of(hx_path_pose(path, (hx_pose){0}, tenths(tenth)).pitch), wanted,
                    0.01);
        assert_near(degrees_of(hx_scene_pose(scene, tenths(tenth)).pitch), wanted, 0.01);
    }
    hx_scene_destroy(scene);
    hx_path_destroy(path);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(made_up_ids_keep_clear_of_given_ones),
        cmocka_unit_test(things_glide_from_the_tick_before_unless_they_teleport),
        cmocka_unit_test(doors_fit_their_openings),
        cmocka_unit_test(a_shut_door_stops_sight_and_light_until_a_tick_opens_it),
        cmocka_unit_test(a_path_carries_over_and_turns_the_short_way),
        cmocka_unit_test(pitch_always_passes_through_the_horizon),
    };
    return cmocka_run_group_tests_name("timeline", tests, NULL, NULL);
}
