/* Finding a sector world's lines and sectors by place. */
#ifndef HX_WORLD_LINE_GRID_H
#define HX_WORLD_LINE_GRID_H

#include "render/world/sectors.h"

/* Fills the grid of a map that has its walls and bounds. */
hx_status hx_line_grid_build(hx_sector_map *map, hx_error *err);

/* May be outside the grid. */
static inline int32_t hx_line_grid_square(const hx_line_grid *grid, int axis, int64_t position)
{
    return (int32_t)((position - grid->origin[axis]) >> grid->shift);
}

/* The sector on this side of the nearest dividing line to the east, or HX_NO_SECTOR. */
int32_t hx_sector_at(const hx_sector_map *map, hx_fixed x, hx_fixed y);

/* Part of a row that lies in one sector. It starts as all zeros. */
typedef struct hx_sector_run {
    int64_t from, end; /* along x */
    int32_t sector;
} hx_sector_run;

hx_sector_run hx_sector_run_from(const hx_sector_map *map, hx_fixed x, hx_fixed y);

/* hx_sector_at, for many points that have one y and keep one `run`. */
static inline int32_t hx_sector_along(const hx_sector_map *map, hx_sector_run *run, hx_vec3 point)
{
    if (point.x < run->from || point.x >= run->end) {
        *run = hx_sector_run_from(map, point.x, point.y);
    }
    return run->sector;
}

/* The lines that may come within a range of a point, some more than once:
 * for (hx_line_scan scan = hx_lines_around(...); hx_line_scan_next(&scan);) */
typedef struct hx_line_scan {
    const hx_line_grid *grid;
    int32_t west, east, north, y;
    uint32_t next, end;
    uint32_t line;
} hx_line_scan;

hx_line_scan hx_lines_around(const hx_sector_map *map, hx_vec3 point, hx_fixed range);

static inline bool hx_line_scan_next(hx_line_scan *scan)
{
    while (scan->next == scan->end) {
        if (++scan->y > scan->north) {
            return false;
        }
        const uint32_t *row = &scan->grid->first[(ptrdiff_t)scan->y * scan->grid->size[0]];
        scan->next = row[scan->west];
        scan->end = row[scan->east + 1];
    }
    scan->line = scan->grid->lines[scan->next++];
    return true;
}

/* The point of a wall that is nearest to `point`, at the same height. */
hx_vec3 hx_wall_nearest(const hx_wall *wall, hx_vec3 point);

#endif
