/* Bodies, doors, lifts and teleports in sector worlds. */
#include "tests/level/fixture.h"

#include "tests/support/program.h"

#define HEAD "hexrender: 1\nplayer: {at: [1.5, 1.5, 0], radius: 0.5, step: 0.75}\nsectors:\n"
/* Three rooms in a row, of which a case gives the keys of the last two. */
#define ROW(second, third) \
    HEAD "- {polygon: [[0, 0], [3, 0], [3, 3], [0, 3]]}\n" \
         "- {polygon: [[3, 0], [5, 0], [5, 3], [3, 3]], " second "}\n" \
         "- {polygon: [[5, 0], [9, 0], [9, 3], [5, 3]], " third "}\n"

static const hx_step *push(level *made, double east, double north, int steps)
{
    for (int i = 1; i < steps; i++) {
        (void)step_by(made, east, north);
    }
    return step_by(made, east, north);
}

static void walking_east_ends_at(const char *text, double x, double z)
{
    level made = level_of(text);
    const hx_step *step = push(&made, 0.3, 0, 50);
    assert_at(step->pose.at, x, 1.5, z);
    level_destroy(&made);
}

static void steps_ceilings_and_fences_stop_a_body(void **state)
{
    (void)state;
    walking_east_ends_at(ROW("floor: 0.75", "floor: 1.5"), 8.5, 1.5);
    walking_east_ends_at(ROW("floor: 0.8", "floor: 0"), 2.5, 0);
    walking_east_ends_at(ROW("floor: 0", "ceiling: 1.7"), 4.5, 0);
    walking_east_ends_at(ROW("floor: 0", "fence: grate"), 4.5, 0);
    walking_east_ends_at(ROW("floor: -5, ceiling: 3", "floor: 0"), 4.5, -5);
}

static void a_lift_carries_a_body_from_wherever_it_is_drawn(void **state)
{
    (void)state;
    walking_east_ends_at(ROW("floor: 4, sinks: 4", "floor: 4"), 8.5, 4);
    walking_east_ends_at(ROW("ceiling: 7, rises: 4", "floor: 4"), 8.5, 4);
    walking_east_ends_at(ROW("floor: 4, sinks: 3", "floor: 4"), 2.5, 0);
    walking_east_ends_at(ROW("floor: 0, sinks: 4", "floor: -4"), 8.5, -4);
    walking_east_ends_at(ROW("ceiling: 7, rises: 2", "floor: 4"), 4.5, 0);
}

static void a_body_slides_along_a_slanting_wall(void **state)
{
    (void)state;
    level made = level_of(HEAD "- {polygon: [[0, 0], [2, 0], [22, 10], [0, 10]]}\n");
    assert_true(push(&made, 0.3, 0, 100)->pose.at.x > 18 * HX_ONE);
    level_destroy(&made);
    made = level_of(HEAD "- {polygon: [[0, 0], [3, 0], [3, 9], [0, 9]]}\n");
    assert_at(push(&made, 0.3, 0, 20)->pose.at, 2.5, 1.5, 0);
    level_destroy(&made);
}

static void a_door_needs_its_key_and_then_lets_sight_through(void **state)
{
    studio *room = *state;
    level made = level_of(ROW("floor: 0", "floor: 0") "doors: [{at: [4, 1, 0], lock: red}]\n"
                                                      "exits: [{id: out, at: [8, 1, 0]}]\n"
                                                      "loot: [{at: [0.2, 2.8, 0], opens: red}]\n");
    assert_int_equal(whereabouts_of(&made, "out").reach, HX_REACHABLE);
    assert_int_equal(push(&made, 0.3, 0, 9)->happenings[0].kind, HX_LOCKED_OUT);
    hx_shot shot = hx_shot_defaults();
    shot.pose = (hx_pose){
        .given = HX_POSE_AT | HX_POSE_YAW, .at = metres(1, 1.5, 0), .yaw = HX_QUARTER_TURN};
    const hx_samples *samples = hx_renderer_samples(room->renderer);
    const hx_fixed *ahead = &samples->opaque.depth[samples->height / 2 * samples->stride + 60];
    (void)studio_draw(room, hx_walker_scene(made.walker), shot);
    assert_near(*ahead / 65536.0, 8, 0.01);
    (void)push(&made, -0.3, 0.3, 9);
    const hx_step *step = push(&made, 0.3, 0, 40);
    assert_at(step->pose.at, 8.5, 2.5, 0);
    shot.time = (hx_time){step->time, HX_SECOND};
    (void)studio_draw(room, hx_walker_scene(made.walker), shot);
    assert_near(*ahead / 65536.0, 32, 0.01);
    level_destroy(&made);
}

#define TELEPORT \
    ROW("teleport: [21, 1.5]", "floor: 0") \
    "- {polygon: [[20, 0], [23, 0], [23, 3], [20, 3]], floor: 7}\n"

static void a_teleport_moves_the_player_at_once(void **state)
{
    (void)state;
    level made = level_of(TELEPORT);
    const hx_step *step = step_by(&made, 2, 0);
    assert_true(step->teleported);
    assert_at(step->pose.at, 21, 1.5, 7);
    assert_at(hx_scene_pose(hx_walker_scene(made.walker), (hx_time){1, 20}).at, 1.5, 1.5, 0);
    assert_false(step_by(&made, 0.3, 0)->teleported);
    level_destroy(&made);
}

static void routes_go_through_teleports_and_round_them(void **state)
{
    (void)state;
    level made = level_of(TELEPORT);
    assert_false(travel(&made, (hx_journey){.to = metres(8, 1.5, 0)}, HX_ONE / 3));
    assert_true(travel(&made, (hx_journey){.to = metres(22, 2, 7)}, HX_ONE / 3));
    assert_true(hx_walker_last_step(made.walker)->pose.at.x > 21 * HX_ONE);
    level_destroy(&made);
    made = level_of(HEAD "- {polygon: [[0, 0], [9, 0], [9, 6], [0, 6]]}\n"
                         "- {polygon: [[3, 0.5], [5, 0.5], [5, 4], [3, 4]], teleport: [1, 5]}\n");
    assert_true(travel(&made, (hx_journey){.to = metres(8, 1.5, 0)}, HX_ONE / 3));
    assert_true(hx_walker_last_step(made.walker)->pose.at.x > 7 * HX_ONE);
    level_destroy(&made);
}

static void the_narrator_tells_of_bars_and_teleports(void **state)
{
    (void)state;
    static const char fenced[] = ROW("fence: grate", "floor: 0");
    hx_scratch *scratch = hx_scratch_create();
    hx_scratch_write(scratch, "a.snap", TELEPORT, strlen(TELEPORT));
    hx_scratch_write(scratch, "b.snap", fenced, strlen(fenced));
    assert_int_equal(
        hx_scratch_run(scratch,
                       "for scene in a b; do\n"
                       "  printf 'east 5\\nquit\\n' | hexrender play $scene.snap --screenreader\n"
                       "done"),
        0);
    assert_non_null(strstr(scratch->out, "Teleported."));
    assert_non_null(strstr(scratch->out, "Bars"));
    assert_int_equal(
        hx_scratch_run(scratch,
                       "printf 'explore\\nquit\\n' | hexrender play a.snap --screenreader"),
        0);
    assert_non_null(strstr(scratch->out, "Teleported."));
    hx_scratch_destroy(scratch);
}

static void the_rotunda_can_be_won(void **state)
{
    (void)state;
    hx_scratch *scratch = hx_scratch_create();
    assert_int_equal(hx_scratch_run(scratch, "cat \"$CHECKOUT/scenes/rotunda.snap\""), 0);
    level made = level_of(scratch->out);
    const hx_vec3 rat = thing_of(made.scene, "cable-rat-1")->at;
    hx_journey journey = {
        .to = thing_of(made.scene, "stairs")->at, .dangers = &rat, .danger_count = 1};
    assert_false(travel(&made, journey, HX_ONE / 3));
    journey.to = thing_of(made.scene, "key")->at;
    assert_true(travel(&made, journey, HX_ONE / 3));
    journey.to = thing_of(made.scene, "stairs")->at;
    assert_true(travel(&made, journey, HX_ONE / 3));
    assert_int_equal(act(&made, (hx_intent){.leave = true})->fate, HX_WON);
    level_destroy(&made);
    hx_scratch_destroy(scratch);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(steps_ceilings_and_fences_stop_a_body),
        cmocka_unit_test(a_lift_carries_a_body_from_wherever_it_is_drawn),
        cmocka_unit_test(a_body_slides_along_a_slanting_wall),
        STUDIO_TEST(a_door_needs_its_key_and_then_lets_sight_through),
        cmocka_unit_test(a_teleport_moves_the_player_at_once),
        cmocka_unit_test(routes_go_through_teleports_and_round_them),
        cmocka_unit_test(the_narrator_tells_of_bars_and_teleports),
        cmocka_unit_test(the_rotunda_can_be_won),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
