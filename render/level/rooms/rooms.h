/* The rooms of a level, and the stages that find them, in order. */
#ifndef HX_LEVEL_ROOMS_ROOMS_H
#define HX_LEVEL_ROOMS_ROOMS_H

#include "render/level/rooms/floor.h"
#include "render/level/rooms/watch.h"

struct hx_rooms {
    hx_floor floor;
    hx_pose start;
    hx_room *list;
    size_t count;
    HX_ARRAY(hx_entrance) entrances;
    HX_ARRAY(uint32_t) subjects;
    hx_whereabouts *whereabouts;
    HX_ARRAY(hx_floor_strip) map;
    HX_ARRAY(hx_watch) watches;
};

/* Working space for the stages: each array has an item for every spot. */
typedef struct hx_spot_scratch {
    int32_t *queue, *order, *marks, *labels;
} hx_spot_scratch;

/* Gives each spot its breadth. */
void hx_measure_breadth(hx_floor *floor, const hx_spot_scratch *scratch);
/* Gives each spot its room, and counts them. */
hx_status hx_partition(hx_rooms *rooms, const hx_spot_scratch *scratch, hx_error *err);
/* Makes the list of rooms. */
hx_status hx_describe_rooms(hx_rooms *rooms, const hx_spot_scratch *scratch, hx_error *err);
/* Makes their map, and gives each its extent. */
hx_status hx_map_rooms(hx_rooms *rooms, hx_error *err);
/* Judges which rooms and things can be reached from the start. */
hx_status hx_judge_reach(hx_rooms *rooms, const hx_spot_scratch *scratch, hx_error *err);
hx_status hx_find_entrances(hx_rooms *rooms, const hx_spot_scratch *scratch, hx_error *err);
hx_status hx_set_watches(hx_rooms *rooms, hx_error *err);

/* A link that passes through no door, or -1. */
static inline int32_t hx_open_link(const hx_floor *floor, int32_t spot, hx_heading heading)
{
    return (floor->spots.items[spot].open_links >> heading & 1) != 0
               ? hx_floor_next(floor, spot, heading)
               : -1;
}

/* The other three spots of the square of four that has `spot` at one corner, if it is all open. */
static inline bool hx_open_square(const hx_floor *floor, int32_t spot, hx_heading along,
                                  hx_heading across, int32_t others[3])
{
    others[0] = hx_open_link(floor, spot, along);
    others[1] = hx_open_link(floor, spot, across);
    others[2] = others[0] >= 0 ? hx_open_link(floor, others[0], across) : -1;
    return others[1] >= 0 && others[2] >= 0 && others[2] == hx_open_link(floor, others[1], along);
}

/* The width, in voxels, of a way that is this many spots across. */
static inline int32_t hx_width_of(const hx_floor *floor, int32_t spots)
{
    return (spots - 1) * floor->pitch + floor->footprint;
}

#endif
