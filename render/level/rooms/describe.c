/* Each room's extent, heart and storey, and the map of them all. */
#include <stdlib.h>

#include "render/base/error.h"
#include "render/base/order.h"
#include "render/level/rooms/rooms.h"

#define WIDEST_PASSAGE_M HX_FIXED(2.0)

typedef struct tally {
    int32_t room;
    int64_t sum[3], count;
    int32_t breadth, heart;
    int64_t heart_distance;
} tally;

static void tally_spots(const hx_rooms *rooms, tally *tallies)
{
    const hx_floor *floor = &rooms->floor;
    const hx_spot *spots = floor->spots.items;
    const int32_t count = (int32_t)floor->spots.count;
    for (int32_t i = 0; i < count; i++) {
        tally *room = &tallies[spots[i].room];
        room->room = spots[i].room;
        room->sum[0] += spots[i].x;
        room->sum[1] += spots[i].y;
        room->sum[2] += hx_floor_z(floor, i);
        room->count++;
        room->breadth = hx_max(room->breadth, (int32_t)spots[i].breadth);
        room->heart_distance = INT64_MAX;
    }
    for (int32_t i = 0; i < count; i++) {
        tally *room = &tallies[spots[i].room];
        const int64_t east = spots[i].x * room->count - room->sum[0];
        const int64_t north = spots[i].y * room->count - room->sum[1];
        const int64_t distance =
            llabs(east) + llabs(north) + (hx_floor_door(floor, i) >= 0 ? INT64_MAX / 2 : 0);
        if (spots[i].breadth == room->breadth && distance < room->heart_distance) {
            room->heart_distance = distance;
            room->heart = i;
        }
    }
}

/* The next spot of the same strip, or -1. */
static int32_t along_strip(const hx_floor *floor, int32_t spot, hx_heading heading)
{
    const hx_spot *spots = floor->spots.items;
    const int32_t next = hx_floor_link(floor, spot, heading);
    return next >= 0 && spots[next].room == spots[spot].room &&
                   hx_floor_z(floor, next) == hx_floor_z(floor, spot)
               ? next
               : -1;
}

static bool add_strip(hx_rooms *rooms, int32_t first)
{
    const hx_floor *floor = &rooms->floor;
    int32_t last = first;
    for (int32_t next = first; next >= 0; next = along_strip(floor, next, HX_TO_EAST)) {
        last = next;
    }
    const hx_vec3 half = {{floor->pitch * (HX_ONE / 2), floor->pitch * (HX_ONE / 2), 0}};
    const hx_vec3 from =
        hx_in_metres(floor->scene, hx_vec3_subtract(hx_floor_stand(floor, first).feet, half));
    const hx_vec3 to =
        hx_in_metres(floor->scene, hx_vec3_add(hx_floor_stand(floor, last).feet, half));
    const hx_floor_strip strip = {
        floor->spots.items[first].room, from.x, to.x, from.y, to.y, from.z};
    hx_room *room = &rooms->list[strip.room];
    for (int axis = 0; axis < 3; axis++) {
        room->from.axis[axis] = hx_min(room->from.axis[axis], from.axis[axis]);
        room->to.axis[axis] = hx_max(room->to.axis[axis], to.axis[axis]);
    }
    return HX_PUSH(floor->allocator, rooms->map, strip);
}

static int compare_heights(const void *first, const void *second)
{
    const tally *one = first;
    const tally *other = second;
    const int64_t differences[] = {one->sum[2] / one->count - other->sum[2] / other->count,
                                   one->room - other->room};
    return hx_first_sign(differences, HX_COUNT(differences));
}

static int32_t first_of_column(const hx_floor *floor, int32_t spot)
{
    const hx_spot *in = &floor->spots.items[spot];
    return in->place == 0 ? spot : hx_floor_spot_at(floor, in->x, in->y, 0);
}

/* From the lowest room up, so that a stair which winds over itself makes no loop. */
static void number_storeys(hx_rooms *rooms, tally *tallies, const hx_spot_scratch *scratch)
{
    const hx_floor *floor = &rooms->floor;
    const hx_spot *spots = floor->spots.items;
    int32_t *first_spots = scratch->order;
    int32_t *next_spots = scratch->queue;
    int32_t *storeys = scratch->marks; /* so far in each column, kept at its first spot */
    for (size_t room = 0; room < rooms->count; room++) {
        first_spots[room] = -1;
    }
    for (int32_t i = 0; i < (int32_t)floor->spots.count; i++) {
        next_spots[i] = first_spots[spots[i].room];
        first_spots[spots[i].room] = i;
        storeys[i] = 0;
    }
    qsort(tallies, rooms->count, sizeof *tallies, compare_heights);
    for (size_t i = 0; i < rooms->count; i++) {
        int32_t storey = 0;
        for (int32_t spot = first_spots[tallies[i].room]; spot >= 0; spot = next_spots[spot]) {
            storey = hx_max(storey, storeys[first_of_column(floor, spot)]);
        }
        for (int32_t spot = first_spots[tallies[i].room]; spot >= 0; spot = next_spots[spot]) {
            storeys[first_of_column(floor, spot)] = storey + 1;
        }
        rooms->list[tallies[i].room].storey = storey;
    }
}

hx_status hx_describe_rooms(hx_rooms *rooms, const hx_spot_scratch *scratch, hx_error *err)
{
    const hx_floor *floor = &rooms->floor;
    rooms->list = hx_allocate(floor->allocator, rooms->count, sizeof *rooms->list);
    tally *tallies = hx_allocate(floor->allocator, rooms->count, sizeof *tallies);
    bool done = rooms->list != NULL && tallies != NULL;
    if (done) {
        tally_spots(rooms, tallies);
        const int64_t spacing = hx_rooms_spacing(rooms);
        const int32_t widest = hx_floor_spots_in(floor, WIDEST_PASSAGE_M) * floor->pitch;
        for (size_t i = 0; i < rooms->count; i++) {
            const hx_vec3 heart =
                hx_in_metres(floor->scene, hx_floor_stand(floor, tallies[i].heart).feet);
            rooms->list[i] =
                (hx_room){.from = heart,
                          .to = heart,
                          .heart = heart,
                          .area_m2 = tallies[i].count * (spacing * spacing >> 16),
                          .is_passage = hx_width_of(floor, tallies[i].breadth) <= widest};
        }
        number_storeys(rooms, tallies, scratch);
    }
    hx_release(floor->allocator, tallies);
    return done ? HX_OK : hx_fail_memory(err);
}

hx_status hx_map_rooms(hx_rooms *rooms, hx_error *err)
{
    bool done = true;
    for (int32_t spot = 0; spot < (int32_t)rooms->floor.spots.count && done; spot++) {
        done = along_strip(&rooms->floor, spot, HX_TO_WEST) >= 0 || add_strip(rooms, spot);
    }
    return done ? HX_OK : hx_fail_memory(err);
}
