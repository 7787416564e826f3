/* A sector world as the stages read it: an hx_sector_plan in voxels, with its lines listed by
 * sector and by the squares of a grid. It never changes; hx_world says which doors are shut. */
#ifndef HX_WORLD_SECTORS_H
#define HX_WORLD_SECTORS_H

#include "render/base/box.h"
#include "render/base/memory.h"

enum {
    HX_SECTOR_GRAIN = 256, /* corners and heights are multiples of this */
    HX_WALL_NORMAL_BITS = 30,
    HX_ROCK_MARGIN = 4, /* voxels */
};

/* Beside the plan's sector of the same index. */
typedef struct hx_area {
    hx_fixed floor, ceiling;       /* with any door open */
    hx_fixed lowest, highest;      /* of a lift's floor; both are `floor` for the rest */
    hx_linear light;               /* as in the sample buffer */
    hx_vec3 low, high;             /* the corners of its box */
    bool has_slants;               /* some line of it runs along neither axis */
    hx_box bounds;                 /* empty if it has no lines */
    uint32_t first_side, end_side; /* in the map's `sides` */
} hx_area;

/* Beside the plan's line of the same index. */
typedef struct hx_wall {
    hx_fixed from[2], to[2];
    int32_t normal[2];  /* a unit vector towards the front, with HX_WALL_NORMAL_BITS of fraction */
    int32_t sectors[2]; /* front and back; both are HX_NO_SECTOR if the line does nothing */
    int32_t plane;      /* the first wall of those that lie along one straight line */
    hx_fixed length;
} hx_wall;

typedef struct hx_line_grid {
    hx_fixed origin[2];
    int32_t shift; /* from a length to squares */
    int32_t size[2];
    uint32_t *first; /* in `lines`, for each square (x runs fastest) and one past the last */
    uint32_t *lines; /* those that pass through a square or very near it, in order */
    int32_t *sector; /* for each square that has no lines */
} hx_line_grid;

typedef struct hx_sector_map {
    hx_arena memory;
    hx_sector_plan plan;
    hx_area *areas;
    hx_wall *walls;
    uint32_t *sides; /* sector by sector: twice a line's index, plus HX_BACK or HX_FRONT */
    hx_line_grid grid;
    hx_box bounds; /* with rock all round */
    bool has_sky, has_teleports;
} hx_sector_map;

static inline hx_fixed hx_sector_voxels(hx_fixed metres)
{
    return metres * (HX_ONE / HX_SECTOR_UNIT_M);
}

/* The plan's indices are sound, and its coordinates within the limits of a world. */
hx_status hx_sector_map_create(const hx_allocator *allocator, const hx_sector_plan *plan,
                               hx_sector_map **map, hx_error *err);
void hx_sector_map_destroy(hx_sector_map *map);

/* How far a point is in front of a wall's line, with HX_WALL_NORMAL_BITS more of fraction. */
static inline int64_t hx_wall_offset(const hx_wall *wall, hx_fixed x, hx_fixed y)
{
    return ((int64_t)x - wall->from[0]) * wall->normal[0] +
           ((int64_t)y - wall->from[1]) * wall->normal[1];
}

/* A height in a sector, or just under its ceiling if that is lower. */
static inline hx_fixed hx_sector_under_roof(const hx_sector_map *map, int32_t sector, hx_fixed z)
{
    return sector != HX_NO_SECTOR && map->areas[sector].ceiling > map->areas[sector].floor
               ? hx_min(z, map->areas[sector].ceiling - 1)
               : z;
}

/* A line with one sector on both sides bounds nothing. */
static inline bool hx_wall_divides(const hx_wall *wall)
{
    return wall->sectors[HX_FRONT] != wall->sectors[HX_BACK];
}

#endif
