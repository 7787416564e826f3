/* The walker and its routes, by Doom's rules. */
#include "tests/level/fixture.h"
#undef ROOM /* both fixtures have one */
#include "tests/wad/fixture.h"

enum { EXIT = 11, BLUE_KEY = 5 };

static level level_of_map(const map_sketch *map)
{
    import_map(map, HX_WAD_DOOM);
    return level_of_scene(hx_scene_retain(scene));
}

static bool wins(const map_sketch *map)
{
    level made = level_of_map(map);
    const bool won = travel(&made, (hx_journey){.to = the_thing("MAP01/line/7").at}, HX_ONE / 3) &&
                     act(&made, (hx_intent){.leave = true})->fate == HX_WON;
    level_destroy(&made);
    return won;
}

static void a_route_jumps_a_pit_if_the_far_side_is_low_enough(void **state)
{
    (void)state;
    map_sketch map = {3, {{OPEN}, {-200, OPEN}, {OPEN, .east = {.special = EXIT}}}, {START}};
    assert_true(wins(&map));
    map.rooms[2].floor = 20;
    assert_false(wins(&map));
    map.rooms[2].floor = 0;
    map.rooms[1].ceiling = 40;
    assert_false(wins(&map));
}

static void a_leap_that_is_stopped_is_not_made(void **state)
{
    (void)state;
    level made = level_of_map(&(map_sketch){1, {{OPEN}}, {START}});
    const hx_step *step = act(&made, (hx_intent){.east_m = INT32_MAX, .leap = true});
    assert_true(step->blocked);
    assert_at(step->pose.at, 2, 2, 0);
    level_destroy(&made);
}

static void a_key_is_taken_from_a_niche_at_dooms_distance(void **state)
{
    (void)state;
    map_sketch map = {
        2, {{OPEN}, {40, .ceiling = 72}}, {START, {BLUE_KEY, ROOM + 15, EVERY_SKILL, 0, 0}}};
    for (int high = 0; high < 2; high++) {
        level made = level_of_map(&map);
        const hx_journey journey = {.to = the_thing("MAP01/thing/1").at, .for_loot = true};
        assert_int_equal(travel(&made, journey, HX_ONE / 3), !high);
        (void)step_by(&made, 4, 0);
        assert_int_equal(hx_walker_has_key(made.walker, "blue"), !high);
        level_destroy(&made);
        map.rooms[1] = (room){72, .ceiling = 104};
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        WAD_TEST(a_route_jumps_a_pit_if_the_far_side_is_low_enough),
        WAD_TEST(a_leap_that_is_stopped_is_not_made),
        WAD_TEST(a_key_is_taken_from_a_niche_at_dooms_distance),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
