/* Cutting the floor at doorways. Rooms grow from the broadest floor down, and stop where it narrows
 * sharply. What is left beside them is theirs if it is shallow, like a doorway or a niche, and a
 * room of its own if it runs on, like a corridor. Rooms with a wide opening between them are one.
 */
#include <stdlib.h>

#include "render/base/error.h"
#include "render/level/rooms/rooms.h"

#define WIDEST_DOORWAY_M HX_FIXED(4.0)
#define DEEPEST_NICHE_M HX_FIXED(2.0)
#define WIDEST_NICHE_M HX_FIXED(3.0)

/* What a spot's room is before it has one. */
enum { UNSEEN = -1, GATHERED = -2, KEPT = -3 };

typedef struct cutter {
    hx_floor *floor;
    hx_spot *spots;
    int32_t count, room_count;
    int32_t *region, *queue, *depths;
    int32_t widest; /* doorway, in spots */
} cutter;

/* Lists the spots joined to `first` whose room `is` that and that are broad enough, and relabels
 * them. */
static int32_t flood(const cutter *work, int32_t *list, int32_t first, int32_t is, int32_t becomes,
                     int32_t least_breadth)
{
    int32_t end = 0;
    list[end++] = first;
    work->spots[first].room = becomes;
    for (int32_t i = 0; i < end; i++) {
        for (hx_heading heading = 0; heading < HX_HEADINGS; heading++) {
            const int32_t next = hx_open_link(work->floor, list[i], heading);
            if (next >= 0 && work->spots[next].room == is &&
                work->spots[next].breadth >= least_breadth) {
                work->spots[next].room = becomes;
                list[end++] = next;
            }
        }
    }
    return end;
}

/* The least breadth that still belongs to a room: over 3/5 of its own, or over any doorway's. */
static int32_t least_breadth_of(const cutter *work, int32_t breadth)
{
    int32_t least = 1;
    while (hx_width_of(work->floor, least) <= work->widest * work->floor->pitch &&
           5 * hx_width_of(work->floor, least) <= 3 * hx_width_of(work->floor, breadth)) {
        least++;
    }
    return least;
}

/* Only a door's own spots take their room through it. */
static int32_t link_of(const cutter *work, int32_t spot, hx_heading heading)
{
    return hx_floor_door(work->floor, spot) >= 0 ? hx_floor_link(work->floor, spot, heading)
                                                 : hx_open_link(work->floor, spot, heading);
}

/* The first of the rooms beside a spot that are nearer than it is; -1 if there is none. */
static int32_t room_beside(const cutter *work, int32_t spot, int32_t depth)
{
    int32_t first = -1;
    for (hx_heading heading = 0; heading < HX_HEADINGS; heading++) {
        const int32_t next = link_of(work, spot, heading);
        const int32_t room = next >= 0 && work->depths[next] < depth ? work->spots[next].room : -1;
        first = room >= 0 && (first < 0 || room < first) ? room : first;
    }
    return first;
}

/* Lists in `queue` the region's spots within `deepest` moves of a room, nearest first, and gives
 * them their depths, which are 0 for all other spots. */
static int32_t sound_depths(const cutter *work, int32_t size, int32_t deepest)
{
    int32_t end = 0;
    for (int32_t i = 0; i < size; i++) {
        if (room_beside(work, work->region[i], 1) >= 0) {
            work->depths[work->region[i]] = 1;
            work->queue[end++] = work->region[i];
        }
    }
    for (int32_t i = 0; i < end && work->depths[work->queue[i]] < deepest; i++) {
        for (hx_heading heading = 0; heading < HX_HEADINGS; heading++) {
            const int32_t next = link_of(work, work->queue[i], heading);
            if (next >= 0 && work->spots[next].room == GATHERED && work->depths[next] == 0) {
                work->depths[next] = work->depths[work->queue[i]] + 1;
                work->queue[end++] = next;
            }
        }
    }
    return end;
}

/* Keeps the rest of a corridor's width beside a spot: the outside of a bend leads no deeper. */
static void keep_abreast(const cutter *work, int32_t spot)
{
    for (hx_heading heading = 0; heading < HX_HEADINGS; heading++) {
        int32_t next = link_of(work, spot, heading);
        for (int32_t i = 1;
             i < work->spots[spot].breadth && next >= 0 && work->depths[next] == work->depths[spot];
             i++) {
            work->spots[next].room = KEPT;
            next = link_of(work, next, heading);
        }
    }
}

/* Keeps the deep spots, and the straight ways from them back to the rooms. */
static void keep_deep(const cutter *work, int32_t size, int32_t shallow, int32_t deepest)
{
    for (int32_t i = 0; i < size; i++) {
        if (work->depths[work->region[i]] == 0) {
            work->spots[work->region[i]].room = KEPT;
        }
    }
    for (int32_t i = shallow; i-- > 0;) {
        const int32_t spot = work->queue[i];
        const int32_t deeper = work->depths[spot] < deepest ? work->depths[spot] + 1 : 0;
        for (hx_heading heading = 0; heading < HX_HEADINGS; heading++) {
            const int32_t next = link_of(work, spot, heading);
            if (next >= 0 && work->spots[next].room == KEPT && work->depths[next] == deeper) {
                work->spots[spot].room = KEPT;
                if (work->depths[spot] > deepest / 2) {
                    keep_abreast(work, spot);
                }
            }
        }
    }
}

static void share_out(cutter *work, int32_t size, int32_t deepest)
{
    const int32_t shallow = sound_depths(work, size, deepest);
    keep_deep(work, size, shallow, deepest);
    for (int32_t i = 0; i < shallow; i++) {
        hx_spot *spot = &work->spots[work->queue[i]];
        if (spot->room == GATHERED) {
            const int32_t room = room_beside(work, work->queue[i], work->depths[work->queue[i]]);
            spot->room = room >= 0 ? room : KEPT;
            spot->is_threshold = room >= 0;
        }
    }
    for (int32_t i = 0; i < size; i++) {
        work->depths[work->region[i]] = 0;
        if (work->spots[work->region[i]].room == KEPT) {
            (void)flood(work, work->queue, work->region[i], KEPT, work->room_count++, 0);
        }
    }
}

static void grow_rooms(cutter *work, int32_t *order)
{
    int32_t starts[UINT8_MAX + 2] = {0};
    for (int32_t spot = 0; spot < work->count; spot++) {
        starts[UINT8_MAX - work->spots[spot].breadth + 1]++;
        work->depths[spot] = 0;
    }
    for (int i = 1; i <= UINT8_MAX; i++) {
        starts[i] += starts[i - 1];
    }
    for (int32_t spot = 0; spot < work->count; spot++) {
        order[starts[UINT8_MAX - work->spots[spot].breadth]++] = spot;
    }
    const int32_t deepest = hx_floor_spots_in(work->floor, DEEPEST_NICHE_M);
    for (int32_t i = 0; i < work->count; i++) {
        const hx_spot *spot = &work->spots[order[i]];
        if (spot->room == UNSEEN && hx_floor_door(work->floor, order[i]) < 0) {
            const int32_t least = least_breadth_of(work, (int32_t)spot->breadth);
            share_out(work, flood(work, work->region, order[i], UNSEEN, GATHERED, least), deepest);
        }
    }
    int32_t doors = 0;
    for (int32_t spot = 0; spot < work->count; spot++) {
        if (hx_floor_door(work->floor, spot) >= 0) {
            work->spots[spot].room = GATHERED;
            work->region[doors++] = spot;
        }
    }
    share_out(work, doors, INT32_MAX);
}

static int32_t leader_of(int32_t *leaders, int32_t room)
{
    while (leaders[room] != room) {
        room = leaders[room] = leaders[leaders[room]];
    }
    return room;
}

static void unite(int32_t *leaders, int32_t room, int32_t other)
{
    const int32_t leader = leader_of(leaders, room);
    leaders[leader] = leader_of(leaders, other);
}

static int compare_borders(const void *first, const void *second)
{
    const int64_t one = *(const int64_t *)first;
    const int64_t other = *(const int64_t *)second;
    return (one > other) - (one < other);
}

/* In spots. Where a body is wider than a spot, the move beside a jamb also stands for the rest. */
static int32_t width_of_move(const cutter *work, int32_t spot, int32_t next, hx_heading heading)
{
    const hx_heading left = (heading + 1) % HX_HEADINGS;
    return 1 + (work->floor->footprint > 1 && (hx_open_link(work->floor, spot, left) < 0 ||
                                               hx_open_link(work->floor, next, left) < 0));
}

/* The spaces between pillars add up to one wide opening. */
static bool join_wide_open(const cutter *work, int32_t *leaders)
{
    HX_ARRAY(int64_t) borders = {0};
    for (int32_t spot = 0; spot < work->count; spot++) {
        for (hx_heading heading = 0; heading < HX_HEADINGS; heading++) {
            const int32_t next = hx_open_link(work->floor, spot, heading);
            const int64_t room = work->spots[spot].room;
            if (next < 0 || room >= work->spots[next].room) {
                continue;
            }
            for (int32_t i = width_of_move(work, spot, next, heading); i > 0; i--) {
                if (!HX_PUSH(work->floor->allocator, borders,
                             room << 32 | work->spots[next].room)) {
                    hx_release(work->floor->allocator, borders.items);
                    return false;
                }
            }
        }
    }
    if (borders.items == NULL) {
        return true;
    }
    qsort(borders.items, borders.count, sizeof *borders.items, compare_borders);
    for (size_t i = (size_t)work->widest; i < borders.count; i++) {
        if (borders.items[i] == borders.items[i - (size_t)work->widest]) {
            unite(leaders, (int32_t)(borders.items[i] >> 32),
                  (int32_t)(borders.items[i] & INT32_MAX));
        }
    }
    hx_release(work->floor->allocator, borders.items);
    return true;
}

enum { NO_ROOM = -1, A_ROOM_APART = -2 };

/* Notes a move from a spot into another room. `walked` is the one room that can be walked to and
 * back from, and `below` any that can be dropped into. */
static void note_way_out(const cutter *work, int32_t spot, hx_heading heading, int32_t other,
                         int32_t *walked, int32_t *below)
{
    if (hx_floor_link(work->floor, spot, heading) < 0) {
        *below = other;
    } else {
        const bool is_only_way = hx_open_link(work->floor, spot, heading) >= 0 &&
                                 (*walked == NO_ROOM || *walked == other);
        *walked = is_only_way ? other : A_ROOM_APART;
    }
}

/* A small nook with no door, or the top of a pedestal, is part of the room that it opens on. */
static void join_nooks(const cutter *work, int32_t *leaders)
{
    const int32_t largest = hx_floor_spots_in(work->floor, WIDEST_NICHE_M) *
                            hx_floor_spots_in(work->floor, DEEPEST_NICHE_M);
    int32_t *areas = work->depths;
    int32_t *walked = work->region;
    int32_t *below = work->queue;
    for (int32_t room = 0; room < work->room_count; room++) {
        areas[room] = 0;
        walked[room] = below[room] = NO_ROOM;
    }
    for (int32_t spot = 0; spot < work->count; spot++) {
        const int32_t room = leader_of(leaders, work->spots[spot].room);
        areas[room]++;
        for (hx_heading heading = 0; heading < HX_HEADINGS; heading++) {
            const int32_t next = hx_floor_next(work->floor, spot, heading);
            const int32_t other = next >= 0 ? leader_of(leaders, work->spots[next].room) : room;
            if (other != room) {
                note_way_out(work, spot, heading, other, &walked[room], &below[room]);
            }
        }
    }
    for (int32_t room = 0; room < work->room_count; room++) {
        const int32_t host = walked[room] != NO_ROOM ? walked[room] : below[room];
        if (areas[room] <= largest && host >= 0) {
            unite(leaders, room, host);
        }
    }
}

hx_status hx_partition(hx_rooms *rooms, const hx_spot_scratch *scratch, hx_error *err)
{
    hx_floor *floor = &rooms->floor;
    cutter work = {.floor = floor,
                   .spots = floor->spots.items,
                   .count = (int32_t)floor->spots.count,
                   .region = scratch->labels,
                   .queue = scratch->queue,
                   .depths = scratch->marks,
                   .widest = hx_floor_spots_in(floor, WIDEST_DOORWAY_M)};
    grow_rooms(&work, scratch->order);
    int32_t *leaders = scratch->order;
    for (int32_t room = 0; room < work.room_count; room++) {
        leaders[room] = room;
    }
    if (!join_wide_open(&work, leaders)) {
        return hx_fail_memory(err);
    }
    /* Twice, as one nook may open on another. */
    join_nooks(&work, leaders);
    join_nooks(&work, leaders);
    int32_t *numbers = scratch->labels;
    for (int32_t room = 0; room < work.room_count; room++) {
        numbers[room] = -1;
    }
    /* Numbered as the flood met them, which is outwards from the player. */
    for (int32_t spot = 0; spot < work.count; spot++) {
        int32_t *number = &numbers[leader_of(leaders, work.spots[spot].room)];
        *number = *number < 0 ? (int32_t)rooms->count++ : *number;
        work.spots[spot].room = *number;
    }
    return HX_OK;
}
