#include "render/query/crossings.h"

#include "render/world/line_grid.h"

#define NEVER (INT64_C(1) << 60)

void hx_crossings_start(hx_crossing_walk *walk, const hx_sector_map *map, hx_ray ray)
{
    const hx_line_grid *grid = &map->grid;
    walk->map = map;
    walk->listed = -HX_CROSSING_TIE;
    walk->next = walk->count = 0;
    for (int axis = 0; axis < 2; axis++) {
        const hx_fixed origin = walk->origin[axis] = ray.origin.axis[axis] | 1;
        const hx_fixed direction = walk->direction[axis] = ray.direction.axis[axis];
        walk->square[axis] = hx_line_grid_square(grid, axis, origin);
        walk->leaves[axis] = walk->period[axis] = NEVER;
        if (direction != 0) {
            const int64_t side = INT64_C(1) << grid->shift;
            const int64_t into = (origin - grid->origin[axis]) & (side - 1);
            walk->period[axis] = side * HX_ONE / hx_abs(direction);
            walk->leaves[axis] = (direction < 0 ? into : side - into) * HX_ONE / hx_abs(direction);
        }
    }
}

static bool is_on_left(const hx_crossing_walk *walk, const hx_fixed corner[2])
{
    return (int64_t)walk->direction[0] * (corner[1] - walk->origin[1]) >
           (int64_t)walk->direction[1] * (corner[0] - walk->origin[0]);
}

/* Keeps the batch in order. If it is full, gives the time from which crossings must wait. */
static int64_t insert(hx_crossing_walk *walk, hx_crossing crossing, int64_t until)
{
    if (walk->count == HX_CROSSING_BATCH) {
        const hx_fixed last = walk->batch[HX_CROSSING_BATCH - 1].time;
        if (crossing.time >= last) {
            return crossing.time;
        }
        until = last;
        walk->count--;
    }
    int32_t place = walk->count++;
    for (; place > 0 && walk->batch[place - 1].time > crossing.time; place--) {
        walk->batch[place] = walk->batch[place - 1];
    }
    walk->batch[place] = crossing;
    return until;
}

/* Lists the next crossings of the present square, and moves on if that is all of them. */
static void list_square(hx_crossing_walk *walk)
{
    const hx_line_grid *grid = &walk->map->grid;
    const int axis = walk->leaves[1] < walk->leaves[0];
    const int32_t square = walk->square[1] * grid->size[0] + walk->square[0];
    int64_t until = walk->leaves[axis];
    walk->next = walk->count = 0;
    for (uint32_t i = grid->first[square]; i < grid->first[square + 1]; i++) {
        const hx_wall *wall = &walk->map->walls[grid->lines[i]];
        const bool meets_front = is_on_left(walk, wall->from);
        if (meets_front != is_on_left(walk, wall->to)) {
            const int64_t time =
                hx_wall_time(wall, hx_wall_offset(wall, walk->origin[0], walk->origin[1]),
                             walk->origin, walk->direction);
            if (time >= walk->listed && time < until && time < INT32_MAX) {
                const uint32_t side = 2 * grid->lines[i] + (meets_front ? HX_FRONT : HX_BACK);
                until = insert(walk, (hx_crossing){(hx_fixed)time, side}, until);
            }
        }
    }
    if (until == walk->leaves[axis]) {
        walk->square[axis] += walk->direction[axis] < 0 ? -1 : 1;
        walk->leaves[axis] += walk->period[axis];
        const bool is_out = walk->square[axis] < 0 || walk->square[axis] >= grid->size[axis];
        walk->listed = is_out ? NEVER : until;
        return;
    }
    /* A whole batch at one time is all that is taken of that time. */
    walk->listed = until + (until == walk->batch[0].time);
    while (walk->batch[walk->count - 1].time >= walk->listed) {
        walk->count--;
    }
}

static bool leaves_sector(const hx_crossing_walk *walk, hx_crossing crossing, int32_t sector)
{
    return walk->map->walls[crossing.side / 2].sectors[crossing.side % 2] == sector;
}

static hx_crossing take(hx_crossing_walk *walk, int32_t sector)
{
    hx_crossing *first = &walk->batch[walk->next++];
    for (hx_crossing *tied = first;
         tied < walk->batch + walk->count && tied->time - HX_CROSSING_TIE <= first->time; tied++) {
        if (leaves_sector(walk, *tied, sector)) {
            const hx_crossing taken = {first->time, tied->side};
            tied->side = first->side;
            return taken;
        }
    }
    return *first;
}

bool hx_crossings_next(hx_crossing_walk *walk, int32_t sector, hx_fixed limit, hx_crossing *found)
{
    /* A ray that starts on a line may be past it already. */
    do {
        while (walk->next == walk->count) {
            if (walk->listed >= limit) {
                return false;
            }
            list_square(walk);
        }
        *found = take(walk, sector);
    } while (found->time < HX_CROSSING_TIE && !leaves_sector(walk, *found, sector));
    found->time = hx_max(found->time, 0);
    return found->time < limit;
}
