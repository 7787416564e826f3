#include "render/query/sector_footing.h"

#include "render/world/line_grid.h"

/* What all the sectors under a body have in common. */
typedef struct span {
    hx_fixed drawn;  /* the highest floor, with lifts where they are drawn */
    hx_fixed lowest; /* and with lifts at the bottom */
    hx_fixed ceiling;
    hx_fixed lift_bottom, lift_top; /* over all its lifts; empty if there are none */
} span;

#define EMPTY_SPAN ((span){INT32_MIN, INT32_MIN, INT32_MAX, INT32_MAX, INT32_MIN})

static void add_sector(const hx_world *world, int32_t sector, span *room)
{
    const hx_area *area = &world->map->areas[sector];
    room->drawn = hx_max(room->drawn, area->floor);
    room->lowest = hx_max(room->lowest, area->lowest);
    room->ceiling =
        hx_min(room->ceiling, world->leaves[sector] != HX_AIR ? area->lowest : area->ceiling);
    if (area->lowest != area->highest) {
        room->lift_bottom = hx_min(room->lift_bottom, area->lowest);
        room->lift_top = hx_max(room->lift_top, area->highest);
    }
}

/* False if no body gets across it. */
static bool add_line(const hx_world *world, uint32_t line, span *room)
{
    const int32_t *sectors = world->map->walls[line].sectors;
    if (sectors[HX_FRONT] == HX_NO_SECTOR || sectors[HX_BACK] == HX_NO_SECTOR ||
        world->map->plan.lines[line].blocks_bodies) {
        return false;
    }
    add_sector(world, sectors[HX_FRONT], room);
    add_sector(world, sectors[HX_BACK], room);
    return true;
}

bool hx_wall_cuts_square(const hx_wall *wall, hx_vec3 middle, hx_fixed radius)
{
    for (int axis = 0; axis < 2; axis++) {
        if (hx_min(wall->from[axis], wall->to[axis]) >= (int64_t)middle.axis[axis] + radius ||
            hx_max(wall->from[axis], wall->to[axis]) <= (int64_t)middle.axis[axis] - radius) {
            return false;
        }
    }
    const int64_t offset = hx_wall_offset(wall, middle.x, middle.y);
    const int64_t reach = radius * ((int64_t)hx_abs(wall->normal[0]) + hx_abs(wall->normal[1]));
    return offset < reach && offset > -reach;
}

/* False if the body is in rock, or across a line that stops it. */
static bool find_span(const hx_world *world, const hx_build *build, hx_vec3 feet, span *room)
{
    const hx_sector_map *map = world->map;
    const int32_t middle = hx_sector_at(map, feet.x, feet.y);
    if (middle == HX_NO_SECTOR) {
        return false;
    }
    *room = EMPTY_SPAN;
    add_sector(world, middle, room);
    for (hx_line_scan scan = hx_lines_around(map, feet, build->radius); hx_line_scan_next(&scan);) {
        if (hx_wall_cuts_square(&map->walls[scan.line], feet, build->radius) &&
            !add_line(world, scan.line, room)) {
            return false;
        }
    }
    return true;
}

bool hx_sector_footing(const hx_world *world, const hx_build *build, hx_vec3 feet, hx_fixed rise,
                       hx_footing *footing)
{
    span room;
    if (!find_span(world, build, feet, &room)) {
        return false;
    }
    const int64_t reach = (int64_t)feet.z + rise;
    const hx_fixed top = room.ceiling - build->height;
    const bool rides = room.lift_bottom <= reach && room.lowest <= room.lift_top + build->step;
    if (room.lowest > top || (!rides && (room.lowest > reach || feet.z > top))) {
        return false;
    }
    const hx_fixed floor = hx_min(room.drawn, top);
    *footing = (hx_footing){floor, floor, room.ceiling};
    return true;
}

bool hx_sector_next_ground(const hx_world *world, const hx_build *build, hx_vec3 *feet)
{
    span room;
    if (!find_span(world, build, *feet, &room) || room.drawn <= feet->z) {
        return false;
    }
    feet->z = room.drawn;
    return true;
}

static bool stops_body(const hx_world *world, const hx_build *build, uint32_t line, hx_fixed z)
{
    span room = EMPTY_SPAN;
    return !add_line(world, line, &room) || room.lowest > z + build->step ||
           room.ceiling - hx_max(room.lowest, z) < build->height;
}

bool hx_sector_deflect(const hx_world *world, const hx_build *build, hx_vec3 feet, hx_vec3 *move)
{
    const hx_vec3 to = hx_vec3_add(feet, *move);
    for (hx_line_scan scan = hx_lines_around(world->map, to, build->radius);
         hx_line_scan_next(&scan);) {
        const hx_wall *wall = &world->map->walls[scan.line];
        if (wall->normal[0] == 0 || wall->normal[1] == 0 ||
            !hx_wall_cuts_square(wall, to, build->radius) ||
            !stops_body(world, build, scan.line, feet.z)) {
            continue;
        }
        const hx_vec3 normal = {{wall->normal[0] / (1 << (HX_WALL_NORMAL_BITS - 16)),
                                 wall->normal[1] / (1 << (HX_WALL_NORMAL_BITS - 16)), 0}};
        /* A little over, so that rounding does not leave it pressing on the wall. */
        const hx_fixed into = (hx_fixed)hx_vec3_dot(*move, normal);
        *move =
            hx_vec3_subtract(*move, hx_vec3_scale(normal, into + into / 256 + (into > 0 ? 4 : -4)));
        return true;
    }
    return false;
}

bool hx_sector_meets_square(const hx_sector_map *map, int32_t sector, hx_vec3 middle,
                            hx_fixed radius)
{
    const hx_area *area = &map->areas[sector];
    for (int axis = 0; axis < 2; axis++) {
        if (middle.axis[axis] <= area->low.axis[axis] - radius ||
            middle.axis[axis] >= area->high.axis[axis] + radius) {
            return false;
        }
    }
    for (hx_line_scan scan = hx_lines_around(map, middle, radius); hx_line_scan_next(&scan);) {
        const hx_wall *wall = &map->walls[scan.line];
        if ((wall->sectors[HX_FRONT] == sector || wall->sectors[HX_BACK] == sector) &&
            hx_wall_cuts_square(wall, middle, radius)) {
            return true;
        }
    }
    return hx_sector_at(map, middle.x, middle.y) == sector;
}

bool hx_sector_arrival(const hx_sector_map *map, const hx_line *line, hx_vec3 *arrival)
{
    const hx_fixed x = hx_sector_voxels(line->arrival_m[0]),
                   y = hx_sector_voxels(line->arrival_m[1]);
    const int32_t sector = line->teleports ? hx_sector_at(map, x, y) : HX_NO_SECTOR;
    if (sector == HX_NO_SECTOR) {
        return false;
    }
    *arrival = (hx_vec3){{x, y, map->areas[sector].floor}};
    return true;
}

static bool is_left_of_move(hx_vec3 from, hx_vec3 move, const hx_fixed corner[2])
{
    return (int64_t)move.x * (corner[1] - from.y) > (int64_t)move.y * (corner[0] - from.x);
}

bool hx_sector_teleport(const hx_sector_map *map, hx_vec3 from, hx_vec3 to, hx_vec3 *arrival)
{
    const hx_vec3 move = hx_vec3_subtract(to, from);
    for (hx_line_scan scan = hx_lines_around(map, from, hx_max(hx_abs(move.x), hx_abs(move.y)));
         hx_line_scan_next(&scan);) {
        const hx_wall *wall = &map->walls[scan.line];
        const hx_line *line = &map->plan.lines[scan.line];
        if (!line->teleports || hx_wall_offset(wall, from.x, from.y) <= 0 ||
            hx_wall_offset(wall, to.x, to.y) > 0 ||
            is_left_of_move(from, move, wall->from) == is_left_of_move(from, move, wall->to)) {
            continue;
        }
        if (hx_sector_arrival(map, line, arrival)) {
            return true;
        }
    }
    return false;
}
