/* The walker's rules. */
#include "tests/level/fixture.h"

#define CELL MAP "    #####\n    #...#\n    #.@.#\n    #...#\n    #####\n"

static void assert_happened(const hx_step *step, hx_happening_kind kind, const char *id)
{
    assert_int_equal(step->happening_count, 1);
    assert_int_equal(step->happenings[0].kind, kind);
    assert_string_equal(step->happenings[0].thing->id, id);
}

static void slides_along_walls(void **state)
{
    (void)state;
    level made = level_of(CELL);
    const hx_step *step = step_by(&made, 0.3, 0);
    assert_false(step->blocked);
    assert_int_equal(step->time, HX_SECOND / 10);
    assert_at(step->pose.at, 2.8, 2.5, 0);
    assert_at(hx_scene_pose(hx_walker_scene(made.walker), (hx_time){1, 20}).at, 2.65, 2.5, 0);
    assert_true(step_by(&made, 3, 0.5)->blocked);
    assert_at(step->pose.at, 3.8, 3, 0);
    act(&made, (hx_intent){.east_m = -INT32_MAX, .north_m = -INT32_MAX});
    assert_at(step->pose.at, 1.2, 1.2, 0);
    level_destroy(&made);
}

static void climbs_steps_and_falls_from_ledges(void **state)
{
    (void)state;
    level made =
        level_of(MAP "    @abc.c\n  height: 5\n  sky: true\n"
                     "legend: {a: {material: wood, height: 1}, b: {material: wood, height: 2},"
                     " c: {material: wood, height: 3}}\n");
    assert_true(step_by(&made, -1, 0)->blocked); /* the world's edge */
    const hx_step *step = step_by(&made, 3.7, 0);
    assert_at(step->pose.at, 3.5, 0.5, 3);
    /* However long the stride, it does not clear the pit. */
    step_by(&made, 2, 0);
    assert_true(step->falling);
    assert_int_equal(step->drop_m, 3 * HX_ONE);
    int steps = 1;
    for (; step->falling; steps++) {
        step_by(&made, -1, 0);
    }
    assert_int_equal(steps, 8);
    assert_at(step->pose.at, 4.8, 0.5, 0);
    assert_true(step_by(&made, -1, 0)->blocked);
    assert_at(step->pose.at, 4.2, 0.5, 0);
    level_destroy(&made);
}

static void the_body_is_the_scenes(void **state)
{
    (void)state;
    static const struct {
        const char *body;
        double reached;
    } cases[] = {
        {"step: 0.2", 0.8}, {"step: 0.3", 1.8}, {"step: 0.3, height: 1.5, eye: 1.4", 2.833}};
    for (size_t i = 0; i < HX_COUNT(cases); i++) {
        char text[500];
        (void)snprintf(text, sizeof text,
                       "hexrender: 1\nplayer: {at: [0.5, 0.5, 0], %s}\n"
                       "voxels: {size: [30, 10, 30], unit: 0.1, outside: solid, boxes: ["
                       "{from: [10, 0, 0], to: [30, 10, 3], material: stone},"
                       "{from: [20, 0, 18], to: [21, 10, 19], material: glass}]}\n",
                       cases[i].body);
        level made = level_of(text);
        assert_near(step_by(&made, 3, 0)->pose.at.x / 65536.0, cases[i].reached, 0.01);
        level_destroy(&made);
    }
}

static void swims_and_climbs_out(void **state)
{
    (void)state;
    level made = level_of(
        "hexrender: 1\nplayer: {at: [0.5, 0.5, 5], step: 0.4}\n"
        "voxels: {size: [3, 1, 8], boxes: [{from: [0, 0, 0], to: [3, 1, 5], material: stone},"
        "{from: [1, 0, 1], to: [2, 1, 5], material: water}]}\n");
    const hx_step *step = step_by(&made, 1, 0);
    assert_at(step->pose.at, 1.5, 0.5, 3.8);
    assert_int_equal(step->water_m, 4 * HX_ONE);
    assert_int_equal(step->changes[0].thing.posture, HX_POSTURE_SWIMMING);
    step_by(&made, 1, 0);
    assert_at(step->pose.at, 2.5, 0.5, 5);
    assert_int_equal(step->changes[0].thing.posture, HX_POSTURE_STANDING);
    level_destroy(&made);
}

static void opens_doors_takes_keys_and_leaves(void **state)
{
    (void)state;
    level made = level_of(MAP "    #######\n    #k+@L>#\n    #######\n");
    const hx_step *step = step_by(&made, 1, 0);
    assert_happened(step, HX_LOCKED_OUT, "door-2");
    assert_int_equal(act(&made, (hx_intent){.leave = true})->fate, HX_WALKING);
    assert_happened(step_by(&made, -2, 0), HX_OPENED, "door-1");
    assert_at(step->pose.at, 3.8, 1.5, 0);

    const hx_intent fetch = {.east_m = -2 * HX_ONE};
    hx_step foreseen;
    hx_walker_foresee(made.walker, &fetch, &foreseen);
    assert_happened(&foreseen, HX_TOOK, "key-1");
    assert_false(hx_walker_has_key(made.walker, "key"));
    assert_happened(act(&made, fetch), HX_TOOK, "key-1");
    assert_true(hx_walker_has_key(made.walker, "key"));
    assert_null(hx_scene_presence(hx_walker_scene(made.walker), thing_index(made.scene, "key-1"),
                                  step->time)
                    .state);

    assert_happened(step_by(&made, 4, 0), HX_UNLOCKED, "door-2");
    assert_int_equal(step_by(&made, 4, 0)->exit, thing_index(made.scene, "exit-1"));
    assert_int_equal(step->fate, HX_WALKING);
    assert_happened(act(&made, (hx_intent){.leave = true}), HX_LEFT_BY, "exit-1");
    assert_int_equal(step_by(&made, -1, 0)->fate, HX_WON);
    assert_at(step->pose.at, 5.8, 1.5, 0);
    level_destroy(&made);
}

static void only_a_lethal_touch_kills(void **state)
{
    (void)state;
    static const struct {
        const char *things;
        hx_fate fate;
    } cases[] = {
        {"actors: [{species: cable-rat, at: [2.5, 3, 0]}]", HX_DIED},
        {"actors: [{species: cable-rat, at: [2.5, 3, 0], visible: false}]", HX_DIED},
        {"actors: [{species: cable-rat, at: [2.5, 3.2, 0]}]", HX_WALKING},
        {"actors: [{species: cable-rat, at: [2.5, 2.5, 2.6]}]", HX_WALKING},
        {"actors: [{species: cable-rat, at: [2.5, 2.5, 0], dying: true}]", HX_WALKING},
        {"actors: [{species: cherub, at: [2.5, 2.5, 0]}]", HX_WALKING},
        {"actors: [{id: r, species: cable-rat, at: [2.5, 1.2, 0]}]\n"
         "ticks: [{time: 0.1, actors: [{id: r, at: [2.5, 3.8, 0]}]}]",
         HX_DIED},
    };
    for (size_t i = 0; i < HX_COUNT(cases); i++) {
        char text[500];
        (void)snprintf(text, sizeof text, CELL "player: {at: [1.5, 2.5, 0]}\n%s\n",
                       cases[i].things);
        level made = level_of(text);
        assert_int_equal(step_by(&made, 2, 0)->fate, cases[i].fate);
        level_destroy(&made);
    }
}

static void touches_nothing_through_glass(void **state)
{
    (void)state;
    level made = level_of("hexrender: 1\nplayer: {at: [0.5, 0.5, 0]}\nloot: [{at: [1.2, 0.5, 0]}]\n"
                          "actors: [{species: cable-rat, at: [1.2, 0.5, 0]}]\n"
                          "voxels: {size: [20, 10, 30], unit: 0.1, outside: solid, boxes: ["
                          "{from: [10, 0, 0], to: [11, 10, 30], material: glass}]}\n");
    assert_int_equal(step_by(&made, 1, 0)->happening_count, 0);
    assert_int_equal(whereabouts_of(&made, "loot-1").reach, HX_CUT_OFF);
    level_destroy(&made);
}

static void a_heap_of_loot_takes_several_steps(void **state)
{
    (void)state;
    level made = level_of(CELL "loot: [&a {at: [2.5, 2.5, 0]}, *a, *a, *a, *a, *a, *a, *a, *a, *a, "
                               "*a, *a, *a, *a, *a, *a, *a]\n");
    assert_int_equal(step_by(&made, 0, 0)->happening_count, 15);
    assert_int_equal(step_by(&made, 0, 0)->happening_count, 2);
    level_destroy(&made);
}

static void falls_when_a_tick_takes_the_floor(void **state)
{
    (void)state;
    level made = level_of(
        "hexrender: 1\nplayer: {at: [0.5, 0.5, 3]}\n"
        "voxels: {size: [1, 1, 6], boxes: [{from: [0, 0, 0], to: [1, 1, 3], material: stone}]}\n"
        "ticks: [{time: 0.1, boxes: [{from: [0, 0, 1], to: [1, 1, 3], material: air}]}]\n");
    assert_false(step_by(&made, 0, 0)->falling);
    assert_int_equal(step_by(&made, 0, 0)->drop_m, 2 * HX_ONE);
    level_destroy(&made);
}

static void needs_somewhere_to_start(void **state)
{
    (void)state;
    hx_walker *walker = NULL;
    hx_error err;
    hx_scene *scene = scene_of(ROOM);
    assert_int_equal(hx_walker_create(scene, (hx_pose){0}, &walker, &err), HX_ERROR_INVALID);
    assert_error(&err, "the scene has no player", "");
    hx_scene_destroy(scene);
    scene = scene_of(ROOM "player: {at: [1, 1, 1]}\n");
    assert_int_equal(hx_walker_create(scene, (hx_pose){0}, &walker, &err), HX_ERROR_INVALID);
    assert_error(&err, "a.snap:3:", "no floor");
    hx_scene_destroy(scene);

    level made = level_of("hexrender: 1\nvoxels: {size: [3, 3, 1], boxes: [{from: [0, 0, 0], to: "
                          "[3, 3, 1], material: sand}]}\n");
    assert_at(step_by(&made, 0, 0)->pose.at, 1.5, 1.5, 1);
    assert_true(hx_scene_atmosphere(hx_walker_scene(made.walker), HX_QUALITY_HIGH).daylight);
    level_destroy(&made);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(slides_along_walls),
        cmocka_unit_test(climbs_steps_and_falls_from_ledges),
        cmocka_unit_test(the_body_is_the_scenes),
        cmocka_unit_test(swims_and_climbs_out),
        cmocka_unit_test(opens_doors_takes_keys_and_leaves),
        cmocka_unit_test(only_a_lethal_touch_kills),
        cmocka_unit_test(touches_nothing_through_glass),
        cmocka_unit_test(a_heap_of_loot_takes_several_steps),
        cmocka_unit_test(falls_when_a_tick_takes_the_floor),
        cmocka_unit_test(needs_somewhere_to_start),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
