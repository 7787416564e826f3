/* The lines of a sector world that a ray crosses, seen from above, nearest first. A corner is on
 * one side of a ray or the other, exactly, so no ray slips between two lines that share it. */
#ifndef HX_QUERY_CROSSINGS_H
#define HX_QUERY_CROSSINGS_H

#include "render/query/walk.h"

typedef struct hx_crossing {
    hx_fixed time;
    uint32_t side; /* that faces the ray: twice the line's index, plus HX_BACK or HX_FRONT */
} hx_crossing;

enum { HX_CROSSING_BATCH = 32, HX_CROSSING_TIE = 8 /* more than the rounding of a time */ };

typedef struct hx_crossing_walk {
    const hx_sector_map *map;
    hx_fixed origin[2], direction[2];
    int32_t square[2];
    int64_t leaves[2], period[2]; /* when it leaves the square along each axis, and the next */
    int64_t listed;               /* the crossings before this time have been in `batch` */
    int32_t next, count;
    hx_crossing batch[HX_CROSSING_BATCH];
} hx_crossing_walk;

/* When a ray crosses a wall, given its origin's hx_wall_offset. It is held between the times of the
 * wall's ends, which matters to a ray that runs along it. */
static inline int64_t hx_wall_time(const hx_wall *wall, int64_t offset, const hx_fixed origin[2],
                                   const hx_fixed direction[2])
{
    const int64_t rate =
        ((int64_t)direction[0] * wall->normal[0] + (int64_t)direction[1] * wall->normal[1]) /
        HX_ONE;
    if (rate > 1 << 16 || rate < -(1 << 16)) {
        return -offset / rate;
    }
    const int axis = hx_abs(direction[1]) > hx_abs(direction[0]);
    const int64_t from = ((int64_t)wall->from[axis] - origin[axis]) * HX_ONE / direction[axis];
    const int64_t to = ((int64_t)wall->to[axis] - origin[axis]) * HX_ONE / direction[axis];
    const int64_t time = rate != 0 ? -offset / rate : from;
    return (time < from) == (time < to) ? ((time < from) == (from < to) ? from : to) : time;
}

/* The ray starts within the map's bounds. */
void hx_crossings_start(hx_crossing_walk *walk, const hx_sector_map *map, hx_ray ray);
/* False if there is none before `limit`. Of crossings too close to tell apart, one that leaves
 * `sector` comes first. */
bool hx_crossings_next(hx_crossing_walk *walk, int32_t sector, hx_fixed limit, hx_crossing *found);

#endif
