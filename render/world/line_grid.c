#include "render/world/line_grid.h"

#include "render/base/error.h"

enum {
    FINEST_SHIFT = 19, /* squares of two metres */
    SQUARES_A_LINE = 4,
    MARGIN = HX_ONE / 16,     /* far more than a ray's rounding */
    STAGGER = HX_ONE * 3 / 7, /* keeps the squares' edges off the corners that designers choose */
    ENTRIES_A_LINE = 32,
    MOST_IN_A_SQUARE = 8192,
    MOST_IN_A_ROW = 65536, /* which is as many as finding one point's sector may have to try */
};

static int32_t square_within(const hx_line_grid *grid, int axis, int64_t position)
{
    return hx_clamp(hx_line_grid_square(grid, axis, position), 0, grid->size[axis] - 1);
}

enum { FINE = 1 << 24 };

/* For a wall that is not level with x. */
static int64_t x_at(const hx_wall *wall, int64_t y)
{
    return wall->from[0] +
           (y - wall->from[1]) * (wall->to[0] - wall->from[0]) / (wall->to[1] - wall->from[1]);
}

/* Counts a line in each of its squares or, once there is room, lists it there from the back. */
static void enter_line(hx_line_grid *grid, const hx_wall *wall, uint32_t line)
{
    const hx_fixed south = hx_min(wall->from[1], wall->to[1]);
    const hx_fixed north = hx_max(wall->from[1], wall->to[1]);
    const int32_t last_row = square_within(grid, 1, north + MARGIN);
    for (int32_t y = square_within(grid, 1, south - MARGIN); y <= last_row; y++) {
        int64_t one = wall->from[0], other = wall->to[0];
        if (south != north) {
            const int64_t edge = grid->origin[1] + ((int64_t)y << grid->shift);
            one = x_at(wall, hx_clamp_wide(edge - MARGIN, south, north));
            other = x_at(wall, hx_clamp_wide(edge + (1 << grid->shift) + MARGIN, south, north));
        }
        const int32_t last = square_within(grid, 0, (one > other ? one : other) + MARGIN);
        for (int32_t x = square_within(grid, 0, (one < other ? one : other) - MARGIN); x <= last;
             x++) {
            uint32_t *first = &grid->first[y * grid->size[0] + x];
            if (grid->lines == NULL) {
                ++*first;
            } else {
                grid->lines[--*first] = line;
            }
        }
    }
}

static void enter_lines(hx_sector_map *map)
{
    for (size_t i = map->plan.line_count; i-- > 0;) {
        if (map->walls[i].length > 0) {
            enter_line(&map->grid, &map->walls[i], (uint32_t)i);
        }
    }
}

/* The finest squares whose number, and whose lists, are in proportion to the lines. */
static void choose_squares(hx_sector_map *map)
{
    hx_line_grid *grid = &map->grid;
    const int64_t lines = (int64_t)map->plan.line_count + 256;
    int64_t length = 0;
    for (size_t i = 0; i < map->plan.line_count; i++) {
        length += map->walls[i].length;
    }
    for (grid->shift = FINEST_SHIFT;; grid->shift++) {
        for (int axis = 0; axis < 2; axis++) {
            grid->origin[axis] = map->bounds.from.axis[axis] * HX_ONE - STAGGER;
            grid->size[axis] =
                hx_line_grid_square(grid, axis, (int64_t)map->bounds.to.axis[axis] * HX_ONE) + 1;
        }
        if ((int64_t)grid->size[0] * grid->size[1] <= SQUARES_A_LINE * lines &&
            length >> grid->shift <= ENTRIES_A_LINE * lines) {
            return;
        }
    }
}

static void settle_empty_squares(hx_sector_map *map)
{
    hx_line_grid *grid = &map->grid;
    const hx_fixed half = 1 << (grid->shift - 1);
    for (int32_t y = 0; y < grid->size[1]; y++) {
        int32_t sector = HX_NO_SECTOR;
        bool is_known = true;
        for (int32_t x = grid->size[0]; x-- > 0;) {
            const int32_t square = y * grid->size[0] + x;
            const bool is_empty = grid->first[square] == grid->first[square + 1];
            if (is_empty && !is_known) {
                sector = hx_sector_at(map, grid->origin[0] + ((x + 1) << grid->shift),
                                      grid->origin[1] + (y << grid->shift) + half);
            }
            is_known = is_empty;
            grid->sector[square] = sector;
        }
    }
}

/* While `first` holds each square's count. */
static hx_status check_crowding(const hx_line_grid *grid, hx_error *err)
{
    const int32_t side_m = HX_SECTOR_UNIT_M >> (32 - grid->shift);
    const uint32_t *count = grid->first;
    for (int32_t y = 0; y < grid->size[1]; y++) {
        uint32_t in_row = 0;
        for (int32_t x = 0; x < grid->size[0]; x++, in_row += *count++) {
            if (*count > MOST_IN_A_SQUARE) {
                return hx_fail(
                    err, HX_ERROR_LIMIT,
                    "over %d lines pass through one square, %d metres wide; use fewer there",
                    MOST_IN_A_SQUARE, side_m);
            }
        }
        if (in_row > MOST_IN_A_ROW) {
            return hx_fail(err, HX_ERROR_LIMIT,
                           "over %d lines lie along one row of squares from west to east, counting "
                           "a line again every %d metres; use fewer there",
                           MOST_IN_A_ROW, side_m);
        }
    }
    return HX_OK;
}

hx_status hx_line_grid_build(hx_sector_map *map, hx_error *err)
{
    hx_line_grid *grid = &map->grid;
    choose_squares(map);
    const size_t count = (size_t)grid->size[0] * (size_t)grid->size[1];
    grid->first = hx_arena_allocate(&map->memory, count + 1, sizeof *grid->first);
    grid->sector = hx_arena_allocate(&map->memory, count, sizeof *grid->sector);
    if (grid->first == NULL || grid->sector == NULL) {
        return hx_fail_memory(err);
    }
    enter_lines(map);
    HX_TRY(check_crowding(grid, err));
    for (size_t i = 0; i < count; i++) {
        grid->first[i + 1] += grid->first[i];
    }
    grid->lines = hx_arena_allocate(&map->memory, grid->first[count] + 1, sizeof *grid->lines);
    if (grid->lines == NULL) {
        return hx_fail_memory(err);
    }
    enter_lines(map);
    settle_empty_squares(map);
    return HX_OK;
}

/* x_at, rounded down and FINE times as precise. It tells exactly which side of a line a
 * point is on, so that a ray from there must cross a line to leave the point's sector. */
static int64_t fine_x_at(const hx_wall *wall, int64_t y)
{
    const int64_t rise = wall->to[1] - wall->from[1];
    const int64_t divisor = rise < 0 ? -rise : rise;
    const int64_t run = (y - wall->from[1]) * (wall->to[0] - wall->from[0]) * (rise < 0 ? -1 : 1);
    const int64_t whole = hx_floor_divide(run, divisor);
    return (wall->from[0] + whole) * FINE + (run - whole * divisor) * FINE / divisor;
}

/* It ends at an even x, since a point is taken to be at the odd one beside it. */
static hx_sector_run cut_short(hx_sector_run run, int64_t crossing, int32_t sector)
{
    const int64_t end = hx_floor_divide(crossing, FINE) & -2;
    return (hx_sector_run){run.from, end < run.end ? end : run.end, sector};
}

hx_sector_run hx_sector_run_from(const hx_sector_map *map, hx_fixed x, hx_fixed y)
{
    const hx_line_grid *grid = &map->grid;
    int32_t column = hx_line_grid_square(grid, 0, x);
    const int32_t row = hx_line_grid_square(grid, 1, y);
    const hx_sector_run to_next_square = {
        x, grid->origin[0] + (column + 1) * (INT64_C(1) << grid->shift), HX_NO_SECTOR};
    if (column < 0 || row < 0 || row >= grid->size[1]) {
        return to_next_square;
    }
    /* An odd coordinate is level with no corner. */
    x |= 1;
    y |= 1;
    int32_t sector = HX_NO_SECTOR;
    int64_t nearest = INT64_MAX;
    for (; column < grid->size[0] &&
           nearest >= (grid->origin[0] + ((int64_t)column << grid->shift)) * FINE;
         column++) {
        const int32_t square = row * grid->size[0] + column;
        if (grid->first[square] == grid->first[square + 1]) {
            return cut_short(to_next_square, nearest, grid->sector[square]);
        }
        for (uint32_t i = grid->first[square]; i < grid->first[square + 1]; i++) {
            const hx_wall *wall = &map->walls[grid->lines[i]];
            if ((wall->from[1] > y) == (wall->to[1] > y) || !hx_wall_divides(wall)) {
                continue;
            }
            const int64_t crossing = fine_x_at(wall, y);
            /* A ray from a point on a wall could run along the far side of it. */
            if (crossing == (int64_t)x * FINE &&
                hx_min(wall->sectors[HX_FRONT], wall->sectors[HX_BACK]) == HX_NO_SECTOR) {
                return (hx_sector_run){.sector = HX_NO_SECTOR};
            }
            const int32_t facing = wall->sectors[wall->to[1] > y ? HX_BACK : HX_FRONT];
            /* Of two lines back to back, the one with a sector on this side counts. */
            if (crossing >= (int64_t)x * FINE &&
                (crossing < nearest || (crossing == nearest && sector == HX_NO_SECTOR))) {
                nearest = crossing;
                sector = facing;
            }
        }
    }
    return cut_short(to_next_square, nearest, sector);
}

int32_t hx_sector_at(const hx_sector_map *map, hx_fixed x, hx_fixed y)
{
    return hx_sector_run_from(map, x, y).sector;
}

hx_line_scan hx_lines_around(const hx_sector_map *map, hx_vec3 point, hx_fixed range)
{
    const hx_line_grid *grid = &map->grid;
    return (hx_line_scan){.grid = grid,
                          .west = square_within(grid, 0, (int64_t)point.x - range),
                          .east = square_within(grid, 0, (int64_t)point.x + range),
                          .y = square_within(grid, 1, (int64_t)point.y - range) - 1,
                          .north = square_within(grid, 1, (int64_t)point.y + range)};
}

hx_vec3 hx_wall_nearest(const hx_wall *wall, hx_vec3 point)
{
    const int64_t east = -wall->normal[1], north = wall->normal[0];
    const int64_t along = hx_clamp_wide(
        (((int64_t)point.x - wall->from[0]) * east + ((int64_t)point.y - wall->from[1]) * north) >>
            HX_WALL_NORMAL_BITS,
        0, wall->length);
    return (hx_vec3){{wall->from[0] + (hx_fixed)(along * east >> HX_WALL_NORMAL_BITS),
                      wall->from[1] + (hx_fixed)(along * north >> HX_WALL_NORMAL_BITS), point.z}};
}
