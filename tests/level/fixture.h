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

/* Walks the shortest way that the walker's keys allow. False if there is none; fails the test if
 * there is one that the walker cannot follow. */
static inline bool travel(level *made, hx_journey journey, hx_fixed stride_m)
{
    const hx_step *step = hx_walker_last_step(made->walker);
    journey.from = step->pose.at;
    journey.walker = made->walker;
    hx_route route;
    assert_done(hx_rooms_route(made->rooms, &journey, &route, NULL));
    for (size_t i = 0; i < route.count && step->fate == HX_WALKING; i++) {
        hx_intent intent = hx_walker_toward(made->walker, route.points[i], stride_m);
        for (int steps = 0; (intent.east_m != 0 || intent.north_m != 0 || step->falling) &&
                            step->fate == HX_WALKING;
             steps++) {
            assert_in_range(steps, 0, 1000);
            step = act(made, intent);
            intent = hx_walker_toward(made->walker, route.points[i], stride_m);
        }
    }
    const bool found = route.count > 0;
    hx_route_release(&route);
    return found;
}

#endif
