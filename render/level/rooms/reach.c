/* What can be reached. A zone is floor that can be walked both ways without a key; each locked door
 * is a zone too. Every zone gathers the keys with which it can be entered, so a key at the bottom
 * of a pit opens nothing above it. */
#include "render/base/error.h"
#include "render/level/rooms/rooms.h"
#include "render/level/walk/doom.h"

/* 64 of Doom's units. */
#define DOOM_USE_M HX_FIXED(2.0)

typedef struct zone {
    int32_t door, lock; /* that must be opened to enter it, or -1 */
    int32_t first_way;
    hx_reach reach;
    int32_t blocker; /* behind a lock: the first such door */
    bool is_waiting;
} zone;

typedef struct way {
    int32_t to, next;
} way;

typedef struct judge {
    hx_rooms *rooms;
    const hx_floor *floor;
    int32_t *zone_of; /* for each spot */
    int32_t *queue;
    hx_names locks;
    HX_ARRAY(zone) zones;
    HX_ARRAY(way) ways;
    uint64_t *keys; /* for each zone, `words` of bits */
    size_t words;
} judge;

/* The door that is locked at a spot, or -1. */
static int32_t locked_door_at(const hx_floor *floor, int32_t spot)
{
    const int32_t door = hx_floor_door(floor, spot);
    const hx_thing *state = door >= 0 ? hx_floor_thing(floor, (size_t)door).state : NULL;
    return state != NULL && state->lock != NULL && !state->open ? door : -1;
}

static hx_status number_lock(judge *work, int32_t door, int32_t *lock, hx_error *err)
{
    const hx_thing *state = hx_floor_thing(work->floor, (size_t)door).state;
    *lock = hx_names_find(&work->locks, state->lock);
    if (*lock >= 0) {
        return HX_OK;
    }
    if (work->locks.count >= HX_MAX_LOCKS) {
        return hx_fail_at(err, HX_ERROR_LIMIT, state->source,
                          "a level's doors have at most %d different locks", HX_MAX_LOCKS);
    }
    *lock = (int32_t)work->locks.count;
    return hx_names_set(&work->locks, state->lock, *lock) ? HX_OK : hx_fail_memory(err);
}

static hx_status add_zone(judge *work, int32_t first, hx_error *err)
{
    zone made = {.door = locked_door_at(work->floor, first),
                 .lock = -1,
                 .first_way = -1,
                 .reach = HX_CUT_OFF,
                 .blocker = -1};
    if (made.door >= 0) {
        HX_TRY(number_lock(work, made.door, &made.lock, err));
    }
    int32_t end = 0;
    work->queue[end++] = first;
    work->zone_of[first] = (int32_t)work->zones.count;
    for (int32_t i = 0; i < end; i++) {
        for (hx_heading heading = 0; heading < HX_HEADINGS; heading++) {
            const int32_t next = hx_floor_link(work->floor, work->queue[i], heading);
            if (next >= 0 && work->zone_of[next] < 0 &&
                locked_door_at(work->floor, next) == made.door) {
                work->zone_of[next] = work->zone_of[first];
                work->queue[end++] = next;
            }
        }
    }
    return HX_PUSH(work->floor->allocator, work->zones, made) ? HX_OK : hx_fail_memory(err);
}

static bool add_way(judge *work, int32_t spot, int32_t next)
{
    zone *from = &work->zones.items[work->zone_of[spot]];
    const way made = {work->zone_of[next], from->first_way};
    if (made.to == work->zone_of[spot] ||
        (made.next >= 0 && work->ways.items[made.next].to == made.to)) {
        return true;
    }
    from->first_way = (int32_t)work->ways.count;
    return HX_PUSH(work->floor->allocator, work->ways, made);
}

static bool add_ways(judge *work)
{
    const hx_floor *floor = work->floor;
    bool done = true;
    for (int32_t spot = 0; spot < (int32_t)floor->spots.count && done; spot++) {
        for (hx_heading heading = 0; heading < HX_HEADINGS && done; heading++) {
            const int32_t next = hx_floor_next(floor, spot, heading);
            done = next < 0 || add_way(work, spot, next);
        }
    }
    for (size_t i = 0; i < floor->leaps.count && done; i++) {
        done = add_way(work, floor->leaps.items[i].from, floor->leaps.items[i].to);
    }
    return done;
}

static hx_status find_zones(judge *work, hx_error *err)
{
    const int32_t count = (int32_t)work->floor->spots.count;
    for (int32_t spot = 0; spot < count; spot++) {
        work->zone_of[spot] = -1;
    }
    for (int32_t spot = 0; spot < count; spot++) {
        if (work->zone_of[spot] < 0) {
            HX_TRY(add_zone(work, spot, err));
        }
    }
    if (work->zones.items != NULL && !add_ways(work)) {
        return hx_fail_memory(err);
    }
    work->words = (work->locks.count + 63) / 64;
    work->keys =
        hx_allocate(work->floor->allocator, work->zones.count * work->words, sizeof *work->keys);
    return work->keys != NULL ? HX_OK : hx_fail_memory(err);
}

static uint64_t *keys_of(const judge *work, int32_t index)
{
    return work->keys + (size_t)index * work->words;
}

static hx_spot_scan spots_near(const hx_floor *floor, const hx_presence *thing)
{
    const hx_fixed doom_m = thing->state->kind == HX_THING_EXIT ? DOOM_USE_M : HX_DOOM_PICKUP_M;
    return hx_floor_around(floor, hx_scene_in_voxels(floor->scene, thing->at),
                           hx_plays_like_doom(floor->scene)
                               ? hx_scene_length_in_voxels(floor->scene, doom_m)
                               : floor->body.grasp);
}

/* For a spot near it. Doom's player takes things through walls, and presses a switch at any height.
 */
static bool can_touch(const hx_floor *floor, int32_t spot, const hx_presence *thing)
{
    hx_vec3 at = hx_scene_in_voxels(floor->scene, thing->at);
    if (!hx_plays_like_doom(floor->scene)) {
        return hx_floor_reaches(floor, spot, at, &at);
    }
    return thing->state->kind == HX_THING_EXIT ||
           hx_doom_reaches_up(&floor->body, floor->scene, hx_floor_highest_feet(floor, spot), at);
}

static void lay_keys(const judge *work)
{
    const hx_floor *floor = work->floor;
    for (size_t i = 0; i < floor->scene->things.count; i++) {
        const hx_presence thing = hx_floor_thing(floor, i);
        const bool is_key =
            thing.state != NULL && thing.state->kind == HX_THING_LOOT && thing.state->lock != NULL;
        const int32_t lock = is_key ? hx_names_find(&work->locks, thing.state->lock) : -1;
        if (lock < 0) {
            continue;
        }
        for (hx_spot_scan scan = spots_near(floor, &thing); hx_floor_scan(&scan);) {
            if (can_touch(floor, scan.spot, &thing)) {
                keys_of(work, work->zone_of[scan.spot])[lock / 64] |= (uint64_t)1 << lock % 64;
            }
        }
    }
}

/* Goes from one zone into the next, if its keys allow. True if that is news to the next. */
static bool carry_keys(const judge *work, int32_t from, int32_t to)
{
    zone *entered = &work->zones.items[to];
    const uint64_t *held = keys_of(work, from);
    if (entered->lock >= 0 && (held[entered->lock / 64] >> entered->lock % 64 & 1) == 0) {
        return false;
    }
    bool is_news = entered->reach != HX_REACHABLE;
    entered->reach = HX_REACHABLE;
    for (size_t word = 0; word < work->words; word++) {
        is_news |= (held[word] & ~keys_of(work, to)[word]) != 0;
        keys_of(work, to)[word] |= held[word];
    }
    return is_news;
}

static void walk_with_keys(const judge *work)
{
    zone *zones = work->zones.items;
    int32_t waiting = 0;
    work->queue[waiting++] = work->zone_of[work->floor->start];
    zones[work->queue[0]].reach = HX_REACHABLE;
    while (waiting > 0) {
        const int32_t from = work->queue[--waiting];
        zones[from].is_waiting = false;
        for (int32_t i = zones[from].first_way; i >= 0; i = work->ways.items[i].next) {
            const int32_t to = work->ways.items[i].to;
            if (carry_keys(work, from, to) && !zones[to].is_waiting) {
                zones[to].is_waiting = true;
                work->queue[waiting++] = to;
            }
        }
    }
}

static void walk_through_locks(const judge *work)
{
    zone *zones = work->zones.items;
    int32_t end = 0;
    for (int32_t i = 0; i < (int32_t)work->zones.count; i++) {
        if (zones[i].reach == HX_REACHABLE) {
            work->queue[end++] = i;
        }
    }
    for (int32_t next = 0; next < end; next++) {
        const zone *from = &zones[work->queue[next]];
        for (int32_t i = from->first_way; i >= 0; i = work->ways.items[i].next) {
            zone *to = &zones[work->ways.items[i].to];
            if (to->reach == HX_CUT_OFF) {
                to->reach = HX_BEHIND_LOCK;
                to->blocker = from->blocker >= 0 ? from->blocker : to->door;
                work->queue[end++] = work->ways.items[i].to;
            }
        }
    }
}

static void judge_thing(const judge *work, const hx_presence *thing, hx_whereabouts *found)
{
    const hx_floor *floor = work->floor;
    for (hx_spot_scan scan = spots_near(floor, thing); hx_floor_scan(&scan);) {
        const zone *from = &work->zones.items[work->zone_of[scan.spot]];
        if (from->reach < found->reach && can_touch(floor, scan.spot, thing)) {
            found->reach = from->reach;
            found->door = from->blocker;
        }
    }
}

static void give_verdicts(const judge *work)
{
    const hx_floor *floor = work->floor;
    for (size_t spot = 0; spot < floor->spots.count; spot++) {
        const hx_spot *here = &floor->spots.items[spot];
        work->rooms->list[here->room].reachable |=
            hx_floor_door(floor, (int32_t)spot) < 0 &&
            work->zones.items[work->zone_of[spot]].reach == HX_REACHABLE;
    }
    for (size_t i = 0; i < floor->scene->things.count; i++) {
        const hx_presence thing = hx_floor_thing(floor, i);
        if (hx_is_placed_in_rooms(thing.state)) {
            judge_thing(work, &thing, &work->rooms->whereabouts[i]);
        }
    }
}

hx_status hx_judge_reach(hx_rooms *rooms, const hx_spot_scratch *scratch, hx_error *err)
{
    const hx_allocator *allocator = rooms->floor.allocator;
    judge work = {.rooms = rooms,
                  .floor = &rooms->floor,
                  .zone_of = scratch->labels,
                  .queue = scratch->queue,
                  .locks.allocator = allocator};
    const hx_status status = find_zones(&work, err);
    if (status == HX_OK && work.zones.items != NULL) {
        lay_keys(&work);
        walk_with_keys(&work);
        walk_through_locks(&work);
        give_verdicts(&work);
    }
    hx_names_release(&work.locks);
    hx_release(allocator, work.zones.items);
    hx_release(allocator, work.ways.items);
    hx_release(allocator, work.keys);
    return status;
}
