/* Plays Freedoom 2 by routes alone: to an exit if there is a way, and otherwise to a key. */
#include "tests/level/fixture.h"

#include "tests/support/freedoom.h"

enum { FIRST_OF_FREEDOOM_2 = 36, MOST_KEYS = 3, FEWEST_WINS = 28 };

/* There is no combat, and each thing costs time in every step. */
static level with_only_keys(hx_scene *map)
{
    hx_scene *scene = NULL;
    assert_done(hx_scene_derive(map, 0, &scene, NULL));
    size_t count = 0;
    const hx_thing *things = hx_scene_things(map, &count);
    for (const hx_thing *thing = things; thing < things + count; thing++) {
        if (thing->kind == HX_THING_ACTOR || thing->kind == HX_THING_LIGHT ||
            (thing->kind == HX_THING_LOOT && thing->lock == NULL)) {
            const hx_change removal = {.kind = HX_CHANGE_REMOVE, .thing.id = thing->id};
            assert_done(hx_scene_add_change(scene, &removal, NULL));
        }
    }
    assert_done(hx_scene_finish(scene, NULL));
    return level_of_scene(scene);
}

static bool go_to_any(level *made, const hx_scene *map, hx_thing_kind kind)
{
    size_t count = 0;
    const hx_thing *things = hx_scene_things(map, &count);
    for (const hx_thing *thing = things; thing < things + count; thing++) {
        const bool is_key = thing->kind == HX_THING_LOOT && thing->lock != NULL;
        const bool is_wanted =
            is_key ? !hx_walker_has_key(made->walker, thing->lock) : thing->kind == HX_THING_EXIT;
        if (thing->kind == kind && is_wanted &&
            travel(made, (hx_journey){.to = thing->at, .for_loot = is_key}, HX_ONE)) {
            assert_true(!is_key || hx_walker_has_key(made->walker, thing->lock));
            return true;
        }
    }
    return false;
}

static bool wins(level *made, const hx_scene *map)
{
    for (int keys = 0; !go_to_any(made, map, HX_THING_EXIT); keys++) {
        if (keys == MOST_KEYS || !go_to_any(made, map, HX_THING_LOOT)) {
            return false;
        }
    }
    assert_int_equal(act(made, (hx_intent){.leave = true})->fate, HX_WON);
    return true;
}

static void routes_win_nearly_every_map(void **state)
{
    (void)state;
    int won = 0;
    for (int32_t i = FIRST_OF_FREEDOOM_2; i < FREEDOOM_MAPS; i++) {
        const freedoom_map map = freedoom_load(i);
        if (hx_scene_census(map.scene).things[HX_THING_EXIT] > 0) {
            level made = with_only_keys(map.scene);
            if (wins(&made, map.scene)) {
                won++;
            } else {
                print_message("%s is not won\n", map.name);
            }
            level_destroy(&made);
        }
        hx_scene_destroy(map.scene);
    }
    assert_in_range(won, FEWEST_WINS, FREEDOOM_MAPS);
}

int main(void)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(routes_win_nearly_every_map)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
