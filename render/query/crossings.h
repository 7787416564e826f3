/* The lines of a sector world that a ray crosses, seen from above, nearest first. A corner is on
 * one side of a ray or the other, exactly, so no ray slips between two lines that share it. */
#ifndef HX_QUERY_CROSSINGS_H
#define HX_QUERY_CROSSINGS_H

#include "render/query/walk.h"

typedef struct hx_crossing {
    hx_fixed time;
    uint32_t side; /* that faces the ray: twice the line's index, plus HX_BACK or HX_FRONT */
} hx_crossing;

enum { HX_CROSSING_BATCH = 32 };

typedef struct hx_crossing_walk {
    const hx_sector_map *map;
    hx_fixed origin[2], direction[2];
    int32_t square[2];
    int64_t leaves[2], period[2]; /* when it leaves the square along each axis, and the next */
    int64_t listed;               /* the crossings before this time have been in `batch` */
    int32_t next, count;
    hx_crossing batch[HX_CROSSING_BATCH];
} hx_crossing_walk;

/* The ray starts within the map's bounds. */
void hx_crossings_start(hx_crossing_walk *walk, const hx_sector_map *map, hx_ray ray);
/* False if there is none before `limit`. Of crossings too close to tell apart, one that leaves
 * `sector` comes first. */
bool hx_crossings_next(hx_crossing_walk *walk, int32_t sector, hx_fixed limit, hx_crossing *found);

#endif
