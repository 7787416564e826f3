/* What the tests of walking, rooms and generated levels share. */
#ifndef HX_TESTS_LEVEL_FIXTURE_H
#define HX_TESTS_LEVEL_FIXTURE_H

#include "tests/render/fixture.h"

#include "render/level.h"

#define assert_at(place, east, north, up) \
    do { \
        assert_near((place).x / 65536.0, east, 0.01); \
        assert_near((place).y / 65536.0, north, 0.01); \
        assert_near((place).z / 65536.0, up, 0.01); \
    } while (0)

typedef struct level {
    hx_scene *scene;
    hx_rooms *rooms;
    hx_walker *walker;
    const hx_room *list;
    size_t count;
    const hx_entrance *entrances;
    size_t entrance_count;
} level;

/* Takes over the scene. */
static inline level level_of_scene(hx_scene *scene)
{
    level made = {.scene = scene};
    hx_error err;
    assert_ok(hx_rooms_find(scene, &made.rooms, &err), err);
    made.list = hx_rooms_list(made.rooms, &made.count);
    made.entrances = hx_rooms_entrances(made.rooms, &made.entrance_count);
    if (made.count > 0) {
        assert_ok(hx_walker_create(scene, hx_rooms_start(made.rooms), &made.walker, &err), err);
    }
    return made;
}

static inline level level_of(const char *text)
{
    return level_of_scene(scene_of(text));
}

static inline void level_destroy(level *made)
{
    hx_walker_destroy(made->walker);
    hx_rooms_destroy(made->rooms);
    hx_scene_destroy(made->scene);
}

static inline hx_vec3 metres(double east, double north, double up)
{
    return (hx_vec3){{HX_FIXED(east), HX_FIXED(north), HX_FIXED(up)}};
}

static inline hx_whereabouts whereabouts_of(const level *made, const char *id)
{
    size_t count = 0;
    return hx_rooms_whereabouts(made->rooms, &count)[thing_index(made->scene, id)];
}

static inline const hx_step *act(level *made, hx_intent intent)
{
    hx_error err;
    assert_ok(hx_walker_step(made->walker, &intent, &err), err);
    return hx_walker_last_step(made->walker);
}

static inline const hx_step *step_by(level *made, double east, double north)
{
    return act(made, (hx_intent){.east_m = HX_FIXED(east), .north_m = HX_FIXED(north)});
}

/* Fails the test if the walker cannot. */
static inline void follow(level *made, const hx_route *route, hx_fixed stride_m)
{
    const hx_step *step = hx_walker_last_step(made->walker);
    bool teleported = false;
    for (size_t i = 0; i < route->count; i++) {
        const bool leaps = route->leaps && i + 1 == route->count;
        for (int steps = 0; step->fate == HX_WALKING && !teleported; steps++) {
            hx_intent intent =
                hx_walker_toward(made->walker, route->points[i], leaps ? INT32_MAX : stride_m);
            if (intent.east_m == 0 && intent.north_m == 0 && !step->falling) {
                break;
            }
            assert_in_range(steps, 0, leaps ? 0 : 1000);
            intent.leap = leaps;
            step = act(made, intent);
            teleported = step->teleported;
        }
    }
    assert_int_equal(teleported, route->teleports);
}

/* Takes the shortest way that the walker's keys allow. False if there is none. */
static inline bool travel(level *made, hx_journey journey, hx_fixed stride_m)
{
    journey.walker = made->walker;
    bool found = false;
    for (int legs = 0, goes_on = 1; goes_on; legs++) {
        assert_in_range(legs, 0, 100);
        journey.from = hx_walker_last_step(made->walker)->pose.at;
        hx_route route;
        assert_done(hx_rooms_route(made->rooms, &journey, &route, NULL));
        follow(made, &route, stride_m);
        found = route.count > 0;
        goes_on = route.teleports || route.leaps;
        hx_route_release(&route);
    }
    return found;
}

#endif
