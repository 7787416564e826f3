#include "render/world/sectors.h"

#include <stdlib.h>
#include <string.h>

#include "render/base/error.h"
#include "render/base/order.h"
#include "render/world/line_grid.h"

static hx_fixed on_grain(hx_fixed metres)
{
    return (hx_sector_voxels(metres) + HX_SECTOR_GRAIN / 2) & -HX_SECTOR_GRAIN;
}

static int32_t common_divisor(int32_t one, int32_t other)
{
    while (other != 0) {
        const int32_t rest = one % other;
        one = other;
        other = rest;
    }
    return one;
}

/* A line's equation, in its lowest terms. */
typedef struct equation {
    int64_t east, north, offset;
} equation;

static equation equation_of(const hx_wall *wall)
{
    const int32_t east = wall->to[0] - wall->from[0], north = wall->to[1] - wall->from[1];
    const int32_t sign = east > 0 || (east == 0 && north > 0) ? 1 : -1;
    const int32_t divisor = hx_max(common_divisor(hx_abs(east), hx_abs(north)), 1) * sign;
    const int64_t x = east / divisor, y = north / divisor;
    return (equation){x, y, x * wall->from[1] - y * wall->from[0]};
}

typedef struct placed {
    equation along;
    int32_t wall;
} placed;

static int by_equation(const void *first, const void *second)
{
    const placed *one = first, *other = second;
    const int64_t gaps[] = {one->along.offset - other->along.offset,
                            one->along.east - other->along.east,
                            one->along.north - other->along.north, one->wall - other->wall};
    return hx_first_sign(gaps, HX_COUNT(gaps));
}

static hx_status find_planes(hx_sector_map *map, hx_error *err)
{
    placed *order = hx_allocate(map->memory.allocator, map->plan.line_count + 1, sizeof *order);
    if (order == NULL) {
        return hx_fail_memory(err);
    }
    size_t count = 0;
    for (size_t i = 0; i < map->plan.line_count; i++) {
        if (map->walls[i].length > 0) {
            order[count++] = (placed){equation_of(&map->walls[i]), (int32_t)i};
        }
    }
    qsort(order, count, sizeof *order, by_equation);
    for (size_t i = 0, first = 0; i < count; i++) {
        first = memcmp(&order[i].along, &order[first].along, sizeof(equation)) == 0 ? first : i;
        map->walls[order[i].wall].plane = order[first].wall;
    }
    hx_release(map->memory.allocator, order);
    return HX_OK;
}

static hx_wall wall_of(const hx_line *line)
{
    hx_wall wall = {.from = {on_grain(line->from_m[0]), on_grain(line->from_m[1])},
                    .to = {on_grain(line->to_m[0]), on_grain(line->to_m[1])},
                    .sectors = {HX_NO_SECTOR, HX_NO_SECTOR}};
    const int32_t east = wall.to[0] - wall.from[0], north = wall.to[1] - wall.from[1];
    if ((east | north) == 0 || (line->sides[HX_FRONT].sector == HX_NO_SECTOR &&
                                line->sides[HX_BACK].sector == HX_NO_SECTOR)) {
        return wall;
    }
    /* Scaled up first, so that a short line's normal is as good as a long one's. */
    const int shift = __builtin_clz((unsigned)(hx_abs(east) | hx_abs(north))) - 2;
    const int64_t x = (int64_t)east * (1 << shift), y = (int64_t)north * (1 << shift);
    const int64_t length = hx_sqrt((uint64_t)(x * x + y * y));
    wall.normal[0] = (int32_t)(y * (1 << HX_WALL_NORMAL_BITS) / length);
    wall.normal[1] = (int32_t)(-x * (1 << HX_WALL_NORMAL_BITS) / length);
    wall.length = (hx_fixed)(length >> shift);
    wall.sectors[HX_FRONT] = line->sides[HX_FRONT].sector;
    wall.sectors[HX_BACK] = line->sides[HX_BACK].sector;
    return wall;
}

static hx_area area_of(const hx_sector *sector)
{
    const hx_fixed floor = on_grain(sector->floor_m);
    return (hx_area){.floor = floor,
                     .ceiling = hx_max(on_grain(sector->ceiling_m), floor),
                     .lowest = floor - on_grain(sector->sinks_m),
                     .highest = floor + on_grain(sector->rises_m)};
}

static void widen(hx_area *area, const hx_wall *wall)
{
    area->low.z = area->floor;
    area->high.z = area->ceiling;
    for (int axis = 0; axis < 2; axis++) {
        const bool is_first = area->end_side == 0;
        area->low.axis[axis] = hx_min(hx_min(wall->from[axis], wall->to[axis]),
                                      is_first ? INT32_MAX : area->low.axis[axis]);
        area->high.axis[axis] = hx_max(hx_max(wall->from[axis], wall->to[axis]),
                                       is_first ? INT32_MIN : area->high.axis[axis]);
    }
    area->bounds.from = hx_vec3_floor(area->low);
    for (int axis = 0; axis < 3; axis++) {
        area->bounds.to.axis[axis] =
            hx_max((area->high.axis[axis] + HX_ONE - 1) >> 16, area->bounds.from.axis[axis] + 1);
    }
    area->has_slants |= wall->normal[0] != 0 && wall->normal[1] != 0;
}

/* A counting sort, which finds the bounds on its way. */
static void list_sides(hx_sector_map *map)
{
    const uint32_t count = 2 * (uint32_t)map->plan.line_count;
    for (uint32_t side = 0; side < count; side++) {
        const hx_wall *wall = &map->walls[side / 2];
        if (wall->sectors[side % 2] != HX_NO_SECTOR) {
            hx_area *area = &map->areas[wall->sectors[side % 2]];
            widen(area, wall);
            area->end_side++;
        }
    }
    uint32_t listed = 0;
    for (hx_area *area = map->areas; area < map->areas + map->plan.sector_count; area++) {
        area->first_side = listed;
        listed += area->end_side;
        area->end_side = area->first_side;
        map->bounds = hx_box_join(map->bounds, area->bounds);
    }
    for (uint32_t side = 0; side < count; side++) {
        const int32_t sector = map->walls[side / 2].sectors[side % 2];
        if (sector != HX_NO_SECTOR) {
            map->sides[map->areas[sector].end_side++] = side;
        }
    }
    map->bounds = hx_box_grow(map->bounds, HX_ROCK_MARGIN);
}

static hx_status fill(hx_sector_map *map, const hx_sector_plan *plan, hx_error *err)
{
    hx_sector *sectors = hx_arena_allocate(&map->memory, plan->sector_count, sizeof *sectors);
    hx_line *lines = hx_arena_allocate(&map->memory, plan->line_count, sizeof *lines);
    map->areas = hx_arena_allocate(&map->memory, plan->sector_count, sizeof *map->areas);
    map->walls = hx_arena_allocate(&map->memory, plan->line_count, sizeof *map->walls);
    map->sides = hx_arena_allocate(&map->memory, 2 * plan->line_count, sizeof *map->sides);
    if (sectors == NULL || lines == NULL || map->areas == NULL || map->walls == NULL ||
        map->sides == NULL) {
        return hx_fail_memory(err);
    }
    map->plan = (hx_sector_plan){sectors, lines, plan->sector_count, plan->line_count};
    for (size_t i = 0; i < plan->sector_count; i++) {
        sectors[i] = plan->sectors[i];
        map->areas[i] = area_of(&sectors[i]);
        map->has_sky |= sectors[i].sky;
    }
    for (size_t i = 0; i < plan->line_count; i++) {
        lines[i] = plan->lines[i];
        map->walls[i] = wall_of(&lines[i]);
        map->has_teleports |= lines[i].teleports;
    }
    list_sides(map);
    HX_TRY(find_planes(map, err));
    return hx_line_grid_build(map, err);
}

hx_status hx_sector_map_create(const hx_allocator *allocator, const hx_sector_plan *plan,
                               hx_sector_map **map, hx_error *err)
{
    *map = hx_allocate(allocator, 1, sizeof **map);
    if (*map == NULL) {
        return hx_fail_memory(err);
    }
    (*map)->memory.allocator = allocator;
    const hx_status status = fill(*map, plan, err);
    if (status != HX_OK) {
        hx_sector_map_destroy(*map);
        *map = NULL;
    }
    return status;
}

void hx_sector_map_destroy(hx_sector_map *map)
{
    if (map != NULL) {
        const hx_allocator *allocator = map->memory.allocator;
        hx_arena_release(&map->memory);
        hx_release(allocator, map);
    }
}
