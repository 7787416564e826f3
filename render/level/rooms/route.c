/* Shortest routes, by Dijkstra's search. Moves cost one of two small numbers, so its queue is a
 * ring of lists, one for each cost that is still waiting. */
#include "render/base/error.h"
#include "render/level/rooms/rooms.h"
#include "render/level/walk/doom.h"
#include "render/level/walk/walker.h"

enum { STRAIGHT = 5, DIAGONAL = 7, RING = 8 };

enum { RIDE_PARTS = 16, MOST_LEAPS = 32 };

/* How a spot was come to. A teleporter's number has the heading of the move into it added. */
enum { WALKED, LEAPT, TELEPORTED };

typedef struct visit {
    int32_t cost; /* one more than that of the best way here so far; 0 if there is none */
    int32_t from;
    uint8_t manner;
    bool is_barred;
    bool is_by_teleporter; /* some move from here teleports */
} visit;

typedef struct search {
    const hx_floor *floor;
    const hx_journey *journey;
    visit *visits;
    HX_ARRAY(int32_t) ring[RING];
    size_t waiting;
    int32_t cost; /* of the spots that are being left */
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

static void mark_teleporters(const search *work)
{
    for (size_t i = 0; i < work->floor->leaps.count; i++) {
        const hx_leap *leap = &work->floor->leaps.items[i];
        work->visits[leap->from].is_by_teleporter |= leap->teleports;
    }
}

static bool offer(search *work, int32_t from, int32_t spot, int32_t cost, int manner)
{
    visit *known = &work->visits[spot];
    if (known->cost != 0 && known->cost <= cost) {
        return true;
    }
    known->cost = cost;
    known->from = from;
    known->manner = (uint8_t)manner;
    work->waiting++;
    return HX_PUSH(work->floor->allocator, work->ring[cost % RING], spot);
}

/* The spot across a level, open square, to the left of `heading`; or -1. */
static int32_t diagonal_from(const search *work, int32_t spot, hx_heading heading)
{
    int32_t others[3];
    bool is_clear = !work->journey->square && !work->visits[spot].is_by_teleporter &&
                    hx_open_square(work->floor, spot, heading, (heading + 1) % HX_HEADINGS, others);
    for (int i = 0; i < 3 && is_clear; i++) {
        is_clear = may_enter(work, others[i]) && !work->visits[others[i]].is_by_teleporter &&
                   hx_floor_z(work->floor, others[i]) == hx_floor_z(work->floor, spot);
    }
    return is_clear ? others[2] : -1;
}

/* The floor's moves skip what lies between two spots, such as a high step before a lift. */
static bool can_ride(const hx_floor *floor, int32_t spot, int32_t next)
{
    const hx_space space = hx_floor_space(floor);
    const hx_vec3 from = hx_floor_stand(floor, spot).feet, to = hx_floor_stand(floor, next).feet;
    hx_stand stand = hx_floor_stand(floor, spot);
    bool moves = true;
    for (int32_t part = 1; part <= RIDE_PARTS && moves; part++) {
        const hx_stand before = stand;
        const hx_vec3 at = hx_vec3_lerp(from, to, part * HX_ONE / RIDE_PARTS);
        moves = hx_body_shift(&floor->body, &space, &before, at.x, at.y, &stand);
    }
    return moves;
}

/* Takes the move that way, or the teleporter that it crosses. */
static bool go_straight(search *work, int32_t spot, hx_heading heading, int32_t cost)
{
    const hx_floor *floor = work->floor;
    int32_t next = hx_floor_next(floor, spot, heading);
    if (next < 0 || !can_pass(work, hx_floor_door(floor, next)) ||
        (floor->scene->world.map != NULL && hx_floor_z(floor, next) != hx_floor_z(floor, spot) &&
         !can_ride(floor, spot, next))) {
        return true;
    }
    const hx_space space = hx_floor_space(floor);
    hx_stand arrival;
    const bool teleports = work->visits[spot].is_by_teleporter &&
                           hx_body_teleport(&floor->body, &space, hx_floor_stand(floor, spot).feet,
                                            hx_floor_stand(floor, next).feet, &arrival);
    next = teleports ? hx_floor_nearest(floor, arrival.feet) : next;
    return !may_enter(work, next) ||
           offer(work, spot, next, cost, teleports ? TELEPORTED + (int)heading : WALKED);
}

static bool leave_spot(search *work, int32_t spot)
{
    const int32_t cost = work->visits[spot].cost;
    bool done = true;
    for (hx_heading heading = 0; heading < HX_HEADINGS && done; heading++) {
        const int32_t across = diagonal_from(work, spot, heading);
        done = go_straight(work, spot, heading, cost + STRAIGHT) &&
               (across < 0 || offer(work, spot, across, cost + DIAGONAL, WALKED));
    }
    return done;
}

/* `feet` is where in the spot the body must be. */
static bool reaches_goal(const search *work, int32_t spot, hx_vec3 *feet)
{
    const hx_floor *floor = work->floor;
    return hx_floor_reaches(floor, spot, work->goal, feet) ||
           (work->journey->for_loot &&
            hx_doom_takes(&floor->body, floor->scene, *feet, work->goal));
}

/* Ends at the goal's own spot or, failing that, at the first from which the goal is within reach.
 */
static bool walk_on(search *work)
{
    const hx_floor *floor = work->floor;
    bool done = true;
    /* Past this cost, going on to the goal's own spot is too far round. */
    int32_t last_cost = INT32_MAX;
    for (; work->waiting > 0 && work->cost <= last_cost && done; work->cost++) {
        const int32_t cost = work->cost;
        const size_t count = work->ring[cost % RING].count;
        for (size_t i = 0; i < count && done; i++) {
            const int32_t spot = work->ring[cost % RING].items[i];
            hx_vec3 feet;
            if (work->visits[spot].cost != cost) {
                continue;
            }
            if ((work->end < 0 || spot == work->goal_spot) && reaches_goal(work, spot, &feet)) {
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

/* The floor's leaps are hopeful, so each is tried as the walker would make it. */
static bool can_leap(const search *work, hx_leap leap)
{
    const hx_floor *floor = work->floor;
    const hx_walker *walker = work->journey->walker;
    const hx_space space = {walker != NULL ? walker->moment.world : floor->as_given.world,
                            floor->scene->materials.items};
    const hx_stand from = hx_floor_stand(floor, leap.from), to = hx_floor_stand(floor, leap.to);
    hx_stand landed;
    return hx_doom_run(&floor->body, floor->scene, &space, &from, to.feet.x, to.feet.y, &landed) &&
           landed.feet.z == to.feet.z;
}

/* From all that has been reached to all that has not. */
static bool take_leaps(search *work)
{
    bool done = true;
    for (size_t i = 0; i < work->floor->leaps.count && done; i++) {
        const hx_leap leap = work->floor->leaps.items[i];
        const int32_t cost = work->visits[leap.from].cost;
        if (!leap.teleports && cost > 0 && cost < work->cost && work->visits[leap.to].cost == 0 &&
            may_enter(work, leap.to) && can_leap(work, leap)) {
            done = offer(work, leap.from, leap.to, work->cost, LEAPT);
        }
    }
    return done;
}

static bool explore(search *work, int32_t start)
{
    work->cost = 1;
    bool done = offer(work, -1, start, work->cost, WALKED) && walk_on(work);
    for (int32_t leaps = 0; leaps < MOST_LEAPS && done && work->end < 0; leaps++) {
        done = take_leaps(work);
        if (work->waiting == 0) {
            break;
        }
        done = done && walk_on(work);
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

/* The last spot before the first teleporter or leap, or else the end; and the place to go to from
 * it. */
static int32_t find_last_leg(const search *work, hx_route *route, hx_vec3 *feet)
{
    const hx_floor *floor = work->floor;
    int32_t last = work->end;
    (void)reaches_goal(work, last, feet);
    route->end = hx_in_metres(floor->scene, *feet);
    for (int32_t spot = work->end; spot >= 0; spot = work->visits[spot].from) {
        const visit *here = &work->visits[spot];
        if (here->manner != WALKED) {
            last = here->from;
            route->leaps = here->manner == LEAPT;
            route->teleports = !route->leaps;
            const int32_t beyond =
                route->leaps ? spot
                             : hx_floor_next(floor, last, (hx_heading)(here->manner - TELEPORTED));
            *feet = hx_floor_stand(floor, beyond).feet;
        }
    }
    return last;
}

static bool write_route(const search *work, hx_route *route)
{
    const hx_floor *floor = work->floor;
    hx_vec3 feet;
    const int32_t last = find_last_leg(work, route, &feet);
    const bool leans = hx_level_distance(feet, hx_floor_stand(floor, last).feet) > 0;
    size_t count = leans;
    for (int32_t spot = last, after = -1; spot >= 0; after = spot, spot = work->visits[spot].from) {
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
    for (int32_t spot = last, after = -1; spot >= 0; after = spot, spot = work->visits[spot].from) {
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
        mark_teleporters(&work);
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
