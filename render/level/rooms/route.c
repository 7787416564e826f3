/* Shortest routes, by Dijkstra's search. Moves cost one of two small numbers, so its queue is a
 * ring of lists, one for each cost that is still waiting. */
#include "render/base/error.h"
#include "render/level/rooms/rooms.h"
#include "render/level/walk/walker.h"

enum { STRAIGHT = 5, DIAGONAL = 7, RING = 8 };

typedef struct visit {
    int32_t cost; /* one more than that of the best way here so far; 0 if there is none */
    int32_t from;
    bool is_barred;
} visit;

typedef struct search {
    const hx_floor *floor;
    const hx_journey *journey;
    visit *visits;
    HX_ARRAY(int32_t) ring[RING];
    size_t waiting;
    hx_vec3 goal;
    int32_t goal_spot; /* the one at the goal, or -1 */
    int32_t end;       /* where the route ends, or -1 */
} search;

static bool can_pass(const search *work, int32_t door)
{
    const hx_walker *walker = work->journey->walker;
    if (door < 0 || walker == NULL) {
        return true;
    }
    const hx_moment *moment = &walker->moment;
    const int32_t index =
        hx_scene_find_thing(moment->scene, work->floor->scene->things.items[door].id);
    const hx_thing *state =
        index >= 0 ? hx_scene_presence(moment->scene, (size_t)index, moment->now).state : NULL;
    return state == NULL || state->open ||
           (!state->secret && (state->lock == NULL || hx_walker_has_key(walker, state->lock)));
}

/* `spot` may be -1. A door's own spot counts as known from either side. */
static bool may_enter(const search *work, int32_t spot)
{
    if (spot < 0 || work->visits[spot].is_barred) {
        return false;
    }
    const hx_spot *here = &work->floor->spots.items[spot];
    const bool *known = work->journey->known_rooms;
    const int32_t door = hx_floor_door(work->floor, spot);
    return door >= 0 ? can_pass(work, door) : known == NULL || known[here->room];
}

/* Wide enough that a straight line between two spots that are left is safe as well. */
static void bar_dangers(const search *work)
{
    const hx_floor *floor = work->floor;
    const hx_fixed half = floor->pitch * (HX_ONE / 2);
    const hx_fixed range = hx_vec3_length((hx_vec3){{floor->body.danger, half, half}});
    for (size_t i = 0; i < work->journey->danger_count; i++) {
        const hx_vec3 at = hx_scene_in_voxels(floor->scene, work->journey->dangers[i]);
        for (hx_spot_scan scan = hx_floor_around(floor, at, range); hx_floor_scan(&scan);) {
            const hx_vec3 feet = hx_floor_stand(floor, scan.spot).feet;
            const hx_fixed tall = floor->body.build.height;
            work->visits[scan.spot].is_barred |=
                hx_level_distance(feet, at) <= range && hx_abs(feet.z - at.z) <= tall + tall / 4;
        }
    }
}

static bool offer(search *work, int32_t from, int32_t spot, int32_t cost)
{
    visit *known = &work->visits[spot];
    if (known->cost != 0 && known->cost <= cost) {
        return true;
    }
    *known = (visit){.cost = cost, .from = from};
    work->waiting++;
    return HX_PUSH(work->floor->allocator, work->ring[cost % RING], spot);
}

/* The spot across a level, open square, to the left of `heading`; or -1. */
static int32_t diagonal_from(const search *work, int32_t spot, hx_heading heading)
{
    int32_t others[3];
    bool is_clear = !work->journey->square &&
                    hx_open_square(work->floor, spot, heading, (heading + 1) % HX_HEADINGS, others);
    for (int i = 0; i < 3 && is_clear; i++) {
        is_clear = may_enter(work, others[i]) &&
                   hx_floor_z(work->floor, others[i]) == hx_floor_z(work->floor, spot);
    }
    return is_clear ? others[2] : -1;
}

static bool leave_spot(search *work, int32_t spot)
{
    const int32_t cost = work->visits[spot].cost;
    bool done = true;
    for (hx_heading heading = 0; heading < HX_HEADINGS && done; heading++) {
        const int32_t next = hx_floor_next(work->floor, spot, heading);
        const int32_t across = diagonal_from(work, spot, heading);
        done = (!may_enter(work, next) || offer(work, spot, next, cost + STRAIGHT)) &&
               (across < 0 || offer(work, spot, across, cost + DIAGONAL));
    }
    return done;
}

/* Ends at the goal's own spot or, failing that, at the first from which the goal is within reach.
 */
static bool explore(search *work, int32_t start)
{
    const hx_floor *floor = work->floor;
    bool done = offer(work, -1, start, 1);
    /* Past this cost, going on to the goal's own spot is too far round. */
    int32_t last_cost = INT32_MAX;
    for (int32_t cost = 1; work->waiting > 0 && cost <= last_cost && done; cost++) {
        const size_t count = work->ring[cost % RING].count;
        for (size_t i = 0; i < count && done; i++) {
            const int32_t spot = work->ring[cost % RING].items[i];
            hx_vec3 feet;
            if (work->visits[spot].cost != cost) {
                continue;
            }
            if ((work->end < 0 || spot == work->goal_spot) &&
                hx_floor_reaches(floor, spot, work->goal, &feet)) {
                work->end = spot;
                if (spot == work->goal_spot) {
                    return true;
                }
                last_cost = cost + DIAGONAL * (floor->body.grasp / (floor->pitch * HX_ONE) + 2);
            }
            done = leave_spot(work, spot);
        }
        work->waiting -= count;
        work->ring[cost % RING].count = 0;
    }
    return done;
}

static bool is_corner(const search *work, int32_t spot, int32_t after)
{
    const hx_spot *spots = work->floor->spots.items;
    const int32_t before = work->visits[spot].from;
    return before < 0 || after < 0 ||
           hx_floor_z(work->floor, before) != hx_floor_z(work->floor, spot) ||
           hx_floor_z(work->floor, after) != hx_floor_z(work->floor, spot) ||
           spots[before].x + spots[after].x != 2 * spots[spot].x ||
           spots[before].y + spots[after].y != 2 * spots[spot].y;
}

static bool write_route(const search *work, hx_route *route)
{
    const hx_floor *floor = work->floor;
    hx_vec3 feet;
    const bool leans = hx_floor_reaches(floor, work->end, work->goal, &feet) &&
                       hx_level_distance(feet, hx_floor_stand(floor, work->end).feet) > 0;
    size_t count = leans;
    for (int32_t spot = work->end, after = -1; spot >= 0;
         after = spot, spot = work->visits[spot].from) {
        count += is_corner(work, spot, after);
    }
    route->points = hx_allocate(floor->allocator, count, sizeof *route->points);
    if (route->points == NULL) {
        return false;
    }
    route->count = count;
    if (leans) {
        route->points[--count] = hx_in_metres(floor->scene, feet);
    }
    for (int32_t spot = work->end, after = -1; spot >= 0;
         after = spot, spot = work->visits[spot].from) {
        if (is_corner(work, spot, after)) {
            route->points[--count] = hx_in_metres(floor->scene, hx_floor_stand(floor, spot).feet);
        }
    }
    int64_t length = hx_level_distance(work->journey->from, route->points[0]);
    for (size_t i = 1; i < route->count; i++) {
        length += hx_level_distance(route->points[i - 1], route->points[i]);
    }
    route->length_m = hx_clamp_wide(length, 0, INT32_MAX);
    return true;
}

hx_status hx_rooms_route(const hx_rooms *rooms, const hx_journey *journey, hx_route *route,
                         hx_error *err)
{
    const hx_floor *floor = &rooms->floor;
    *route = (hx_route){.allocator = floor->allocator};
    const int32_t start = hx_floor_nearest(floor, hx_scene_in_voxels(floor->scene, journey->from));
    if (start < 0) {
        return HX_OK;
    }
    search work = {.floor = floor,
                   .journey = journey,
                   .visits = hx_allocate(floor->allocator, floor->spots.count, sizeof *work.visits),
                   .goal = hx_scene_in_voxels(floor->scene, journey->to),
                   .end = -1};
    work.goal_spot = hx_floor_under(floor, work.goal);
    bool done = work.visits != NULL;
    if (done) {
        bar_dangers(&work);
        done = explore(&work, start) && (work.end < 0 || write_route(&work, route));
    }
    for (int i = 0; i < RING; i++) {
        hx_release(floor->allocator, work.ring[i].items);
    }
    hx_release(floor->allocator, work.visits);
    return done ? HX_OK : hx_fail_memory(err);
}

void hx_route_release(hx_route *route)
{
    hx_release(route->allocator, route->points);
    *route = (hx_route){0};
}
