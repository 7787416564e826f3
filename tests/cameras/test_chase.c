/* The first-person and chase cameras: where they are put, and how they move. */
#include "tests/cameras/fixture.h"

#include "tests/support/program.h"

#define FIELD \
    "hexrender: 1\nvoxels: {size: [40, 40, 12], origin: [0, 0, -1], boxes: [\n" \
    "  {from: [0, 0, -1], to: [40, 40, 0], material: grass},\n" \
    "  {from: [0, 4, 0], to: [20, 5, 6], material: stone},\n" \
    "  {from: [20, 4, 0], to: [40, 5, 6], material: glass}]}\n"

static hx_placement placed(studio *room, const hx_scene *scene, hx_shot shot)
{
    assert_done(hx_renderer_prepare(room->renderer, scene, &shot, NULL));
    return room->renderer->placement;
}

static double apart(const hx_scene *scene, hx_vec3 a, hx_vec3 b)
{
    return metres(scene, hx_vec3_length(hx_vec3_subtract(a, b)));
}

static void hangs_behind_and_above_with_the_whole_player_in_view(void **state)
{
    (void)state;
    studio room = studio_create(hx_renderer_defaults());
    hx_scene *scene = scene_of(FIELD);
    const hx_placement chase = placed(&room, scene, standing(HX_CAMERA_ORBIT, 10, 20, 0));
    const hx_vec3 camera = chase.view.centre.origin;
    assert_near(metres(scene, camera.x), 10, 0.01);
    assert_near(metres(scene, camera.y), 17, 0.3);
    assert_near(metres(scene, camera.z), 2.4, 0.3);
    hx_projection feet;
    assert_true(hx_view_project(&chase.view, chase.feet, &feet));
    assert_in_range(feet.y >> 16, chase.view.height / 2, chase.view.height - 1);
    hx_scene_destroy(scene);
    studio_destroy(&room);
}

static void pulls_in_before_stone_and_glass(void **state)
{
    (void)state;
    studio room = studio_create(config_of_size(8, 4));
    hx_scene *scene = scene_of(FIELD);
    for (int east = 10; east <= 30; east += 20) {
        const hx_placement chase = placed(&room, scene, standing(HX_CAMERA_ORBIT, east, 6.5, 0));
        assert_near(metres(scene, chase.view.centre.origin.y), 5.2, 0.15);
    }
    hx_scene_destroy(scene);
    studio_destroy(&room);
}

/* Walks the boom in small steps, without the ray query that placed it. */
static void assert_clear(const hx_scene *scene, const hx_placement *chase)
{
    size_t count = 0;
    const hx_material *materials = hx_scene_materials(scene, &count);
    for (hx_fixed share = 0; share <= HX_ONE; share += HX_ONE / 128) {
        const hx_vec3 point = hx_vec3_lerp(chase->eye, chase->view.centre.origin, share);
        assert_false(materials[hx_scene_voxel(scene, hx_vec3_floor(point))].blocks &
                     HX_BLOCKS_SIGHT);
    }
}

static void never_clips_at_any_unit(void **state)
{
    (void)state;
    static const hx_fixed units[] = {HX_ONE / 256, HX_ONE / 16, HX_ONE / 4, HX_ONE, 16 * HX_ONE};
    studio room = studio_create(config_of_size(2, 1));
    uint32_t seed = 5;
    for (size_t i = 0; i < HX_COUNT(units); i++) {
        const int32_t half = hx_max(4 * HX_ONE / units[i], 2);
        const hx_box bounds = {{{-half, -half, -half / 2}}, {{half, half, half}}};
        hx_scene *scene = NULL;
        assert_done(hx_scene_create(NULL, &scene, NULL));
        assert_done(hx_scene_shape_world(
            scene, &(hx_world_shape){.bounds = bounds, .unit_m = units[i]}, NULL));
        for (int sheet = 0; sheet < 12; sheet++) {
            hx_box box = random_box(&seed, bounds, hx_min(2 * half, 600));
            box.to.axis[sheet % 3] = box.from.axis[sheet % 3] + 1;
            assert_done(hx_scene_fill(scene, box, HX_STONE, NULL));
        }
        assert_done(hx_scene_finish(scene, NULL));
        for (int turn = 0; turn < 150; turn++) {
            hx_shot shot = standing(HX_CAMERA_ORBIT, hx_random_between(&seed, -200, 200) / 97.0,
                                    hx_random_between(&seed, -200, 200) / 97.0, -1.01);
            shot.pose.yaw = (hx_angle)hx_random_between(&seed, 0, 359) * HX_DEGREES(1);
            shot.pose.pitch = (hx_angle)hx_random_between(&seed, -89, 89) * HX_DEGREES(1);
            const hx_placement chase = placed(&room, scene, shot);
            assert_clear(scene, &chase);
        }
        hx_scene_destroy(scene);
    }
    studio_destroy(&room);
}

static bool has_elbow_room(const hx_scene *scene, hx_vec3 eye)
{
    for (int corner = 0; corner < 4; corner++) {
        const hx_vec3 aside = {{(corner & 1) != 0 ? HX_ONE / 4 : -HX_ONE / 4,
                                (corner & 2) != 0 ? HX_ONE / 4 : -HX_ONE / 4, 0}};
        if (hx_scene_voxel(scene, hx_vec3_floor(hx_vec3_add(eye, aside))) != HX_AIR) {
            return false;
        }
    }
    return true;
}

/* At 60 frames a second: 3 m/s on a curve of 90 degrees a second, until a wall is in the way. */
static double longest_move(studio *room, const hx_scene *scene, hx_shot shot, int *frames)
{
    double longest = 0;
    hx_placement last = placed(room, scene, shot);
    for (int frame = 0; frame < 90; frame++, ++*frames) {
        shot.pose.yaw += HX_DEGREES(1.5);
        shot.pose.at.x += hx_sin(shot.pose.yaw) / 20;
        shot.pose.at.y += hx_cos(shot.pose.yaw) / 20;
        const hx_placement next = placed(room, scene, shot);
        if (next.eye_moved || !has_elbow_room(scene, next.eye)) {
            break;
        }
        assert_clear(scene, &next);
        longest = fmax(longest, apart(scene, next.view.centre.origin, last.view.centre.origin));
        last = next;
    }
    return longest;
}

static void never_jumps_between_frames(void **state)
{
    (void)state;
    studio room = studio_create(config_of_size(2, 1));
    for (int kind = 0; kind < WORKLOAD_KIND_COUNT; kind++) {
        workload load = workload_create((workload_kind)kind, 3);
        int frames = 0;
        double longest = 0;
        for (int32_t pose = 0; pose < WORKLOAD_POSES; pose++) {
            const hx_shot shot = through(HX_CAMERA_ORBIT, workload_pose_shot(&load, pose));
            longest = fmax(longest, longest_move(&room, load.scene, shot, &frames));
        }
        assert_true(frames > 1000);
        assert_near(longest, 0, 0.3);
        workload_destroy(&load);
    }
    studio_destroy(&room);
}

static void follows_the_seeded_walks_smoothly(void **state)
{
    (void)state;
    studio room = studio_create(config_of_size(2, 1));
    for (int kind = 0; kind < WORKLOAD_KIND_COUNT; kind += WORKLOAD_CISTERN) {
        workload load = workload_create((workload_kind)kind, 1);
        hx_vec3 last = {0};
        for (int32_t frame = 0; frame <= 60 * WORKLOAD_WALK_SECONDS; frame++) {
            const hx_placement chase = placed(
                &room, load.scene, through(HX_CAMERA_ORBIT, workload_walk_shot(&load, frame)));
            assert_clear(load.scene, &chase);
            assert_true(frame == 0 || apart(load.scene, chase.view.centre.origin, last) < 0.3);
            last = chase.view.centre.origin;
        }
        workload_destroy(&load);
    }
    studio_destroy(&room);
}

static void bobs_gently_with_the_ground_covered(void **state)
{
    (void)state;
    studio room = studio_create(config_of_size(2, 1));
    hx_scene *scene = scene_of(FIELD);
    for (int way = 0; way < 8; way++) {
        double lowest = 9, highest = 0, last = 0;
        for (int frame = 0; frame < 120; frame++) {
            hx_shot shot = standing(HX_CAMERA_FIRST, 20 + sin(way * 0.7854) * frame / 20,
                                    20 + cos(way * 0.7854) * frame / 20, 0);
            assert_near(metres(scene, placed(&room, scene, shot).view.centre.origin.z), 1.6, 0.001);
            shot.bob = true;
            const double height = metres(scene, placed(&room, scene, shot).view.centre.origin.z);
            shot.time = tenths(7);
            assert_near(metres(scene, placed(&room, scene, shot).view.centre.origin.z), height, 0);
            assert_near(height, frame > 0 ? last : height, 0.01);
            lowest = fmin(lowest, height);
            highest = fmax(highest, height);
            last = height;
        }
        assert_near(highest - lowest, 0.055, 0.026);
    }
    hx_scene_destroy(scene);
    studio_destroy(&room);
}

static void a_path_cuts_to_each_camera_at_its_key(void **state)
{
    (void)state;
    static const char path[] = "hexrender-path: 1\nkeys: [{time: 0}, {time: 1, camera: orbit},\n"
                               "  {time: 2, camera: tactical}, {time: 3, camera: first}]\n";
    hx_scratch *scratch = hx_scratch_create();
    hx_scratch_write(scratch, "a.path", path, sizeof path - 1);
    assert_int_equal(
        hx_scratch_run(
            scratch,
            "g=\"$CHECKOUT/scenes/grotto.snap\"\n"
            "hexrender \"$g\" --path a.path --fps 2 --hash | cut -c1-16 > together\n"
            "for shot in 0:first 0.5:first 1:orbit 1.5:orbit 2:tactical 2.5:tactical 3:first; do\n"
            "  hexrender \"$g\" --time ${shot%:*} --camera ${shot#*:} --hash | cut -c1-16\n"
            "done | cmp - together && sed -n '1p;3p;5p' together | sort -u | wc -l"),
        0);
    assert_string_equal(scratch->out, "3\n");
    hx_scratch_destroy(scratch);
}

static void the_grotto_opens_on_a_threat_loot_and_an_exit(void **state)
{
    (void)state;
    hx_scratch *scratch = hx_scratch_create();
    assert_int_equal(
        hx_scratch_run(
            scratch,
            "for color in truecolor 256; do\n"
            "  hexrender \"$CHECKOUT/scenes/grotto.snap\" --color $color --report > report\n"
            "  grep -Eq '\"floor_share\": 0\\.(3[5-9]|[4-9])' report || exit 1\n"
            "  grep -Eo '\"(threat|loot|exit)\"' report | sort -u | wc -l\n"
            "done"),
        0);
    assert_string_equal(scratch->out, "3\n3\n");
    hx_scratch_destroy(scratch);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(pulls_in_before_stone_and_glass),
        cmocka_unit_test(hangs_behind_and_above_with_the_whole_player_in_view),
        cmocka_unit_test(never_clips_at_any_unit),
        cmocka_unit_test(never_jumps_between_frames),
        cmocka_unit_test(follows_the_seeded_walks_smoothly),
        cmocka_unit_test(bobs_gently_with_the_ground_covered),
        cmocka_unit_test(a_path_cuts_to_each_camera_at_its_key),
        cmocka_unit_test(the_grotto_opens_on_a_threat_loot_and_an_exit),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
