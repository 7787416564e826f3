/* Ways about a sector world that are no walk: teleporters, and Doom's running jumps. */
#include "render/base/error.h"
#include "render/level/rooms/floor.h"
#include "render/level/walk/doom.h"
#include "render/query/sector_footing.h"
#include "render/world/line_grid.h"

enum { LONGEST_SQUEEZE = 64 }; /* in halves of a spot */

static const int8_t bearings[][2] = {{1, 0},  {1, 1},   {0, 1},  {-1, 1},
                                     {-1, 0}, {-1, -1}, {0, -1}, {1, -1}};

static hx_status add_leap(hx_floor *floor, hx_leap leap, hx_error *err)
{
    return HX_PUSH(floor->allocator, floor->leaps, leap) ? HX_OK : hx_fail_memory(err);
}

/* Whether some move from a spot crosses a line from its front. */
static bool steps_over(const hx_floor *floor, int32_t spot, const hx_wall *wall)
{
    const hx_vec3 feet = hx_floor_stand(floor, spot).feet;
    bool crosses = false;
    for (hx_heading heading = 0; heading < HX_HEADINGS; heading++) {
        const int32_t next = hx_floor_next(floor, spot, heading);
        const hx_vec3 to = hx_floor_stand(floor, next >= 0 ? next : spot).feet;
        crosses |= hx_wall_offset(wall, to.x, to.y) <= 0;
    }
    return crosses && hx_wall_offset(wall, feet.x, feet.y) > 0 &&
           hx_wall_cuts_square(wall, feet, floor->pitch * HX_ONE + 1);
}

/* A column of a sector world has one spot at most. */
static hx_status add_teleporter(hx_floor *floor, const hx_wall *wall, hx_vec3 end, hx_error *err)
{
    const int32_t arrival = hx_floor_nearest(floor, end);
    const hx_vec3 middle = {
        {wall->from[0] / 2 + wall->to[0] / 2, wall->from[1] / 2 + wall->to[1] / 2, 0}};
    const hx_fixed pitch = floor->pitch * HX_ONE;
    for (hx_spot_scan scan = hx_floor_around(floor, middle, wall->length / 2 + pitch);
         arrival >= 0 && hx_floor_next_column(&scan);) {
        const hx_vec3 centre = hx_floor_centre(floor, scan.x, scan.y, 0);
        const int32_t spot = hx_floor_below(floor, scan.x, scan.y, INT32_MAX);
        if (spot >= 0 && steps_over(floor, spot, wall)) {
            HX_TRY(add_leap(floor, (hx_leap){spot, arrival, true}, err));
        }
        /* So that a long line does not cost its square, this skips what is too far from it. */
        const hx_fixed offset =
            (hx_fixed)(hx_wall_offset(wall, centre.x, centre.y) >> HX_WALL_NORMAL_BITS);
        scan.x += hx_max(hx_abs(offset) / pitch - 2, 0);
    }
    return HX_OK;
}

hx_fixed hx_floor_highest_feet(const hx_floor *floor, int32_t spot)
{
    const hx_sector_map *map = floor->scene->world.map;
    const hx_stand stand = hx_floor_stand(floor, spot);
    const hx_area *area = &map->areas[hx_sector_at(map, stand.feet.x, stand.feet.y)];
    return hx_max(stand.feet.z,
                  hx_min(area->highest, stand.footing.ceiling - floor->body.build.height));
}

/* A lift may have come down from where it is drawn. */
static bool can_land(const hx_floor *floor, int32_t spot, hx_fixed z)
{
    const hx_build *build = &floor->body.build;
    hx_stand stand = hx_floor_stand(floor, spot);
    const bool is_low = stand.feet.z <= z + build->step;
    stand.feet.z = z;
    return is_low ||
           hx_space_footing(&floor->opened, build, stand.feet, build->step, &stand.footing);
}

/* Notes each higher floor that the body flies on to or over, since it may also run slower. */
static hx_status jump_from(hx_floor *floor, int32_t spot, const int8_t way[2], hx_error *err)
{
    const hx_build *build = &floor->body.build;
    const hx_spot from = floor->spots.items[spot];
    const hx_fixed metre = hx_scene_length_in_voxels(floor->scene, HX_ONE);
    const hx_fixed stride_m =
        hx_div(floor->pitch * (way[0] * way[1] != 0 ? HX_FIXED(1.414) : HX_ONE), metre);
    const hx_fixed start = hx_floor_highest_feet(floor, spot);
    hx_fixed below = start;
    for (int32_t i = 1; i * stride_m <= HX_LONGEST_JUMP_M * HX_ONE; i++) {
        const hx_fixed flown_m = (i - 1) * stride_m;
        const hx_fixed feet = start - hx_doom_fall(floor->scene, flown_m);
        hx_spot_scan scan = hx_floor_around(
            floor, hx_floor_centre(floor, from.x + i * way[0], from.y + i * way[1], 0), 0);
        if (!hx_floor_scan(&scan)) {
            break;
        }
        const hx_spot_ground *ground = hx_floor_ground(floor, scan.spot);
        if (ground->door >= 0 || !can_land(floor, scan.spot, feet) ||
            (i == 1 && ground->z >= start)) {
            break;
        }
        const bool is_higher = ground->z > below + build->step;
        below = ground->z;
        if (is_higher) {
            HX_TRY(add_leap(floor, (hx_leap){spot, scan.spot, false}, err));
        }
        if (below >= feet) {
            break;
        }
    }
    return HX_OK;
}

/* A body fits through gaps that the lattice misses. This goes on through one, a little to the side
 * where it must, and gives the first spot beyond; or -1. */
static int32_t squeeze_from(const hx_floor *floor, int32_t spot, hx_heading heading)
{
    static const int32_t sidesteps[] = {0, 1, -1, 2, -2};
    const hx_space space = {floor->as_given.world, floor->scene->materials.items};
    const int along = (int)(heading & 1);
    const hx_fixed quarter = floor->pitch * (HX_ONE / 4);
    hx_stand stand = hx_floor_stand(floor, spot);
    for (int32_t stride = 0; stride < LONGEST_SQUEEZE; stride++) {
        bool moved = false;
        for (size_t i = 0; i < HX_COUNT(sidesteps) && !moved; i++) {
            const hx_stand before = stand;
            hx_vec3 to = stand.feet;
            to.axis[along] += 2 * quarter * hx_heading_step(heading, along);
            to.axis[!along] += quarter * sidesteps[i];
            moved = hx_body_shift(&floor->body, &space, &before, to.x, to.y, &stand);
        }
        if (!moved) {
            break;
        }
        const int32_t beyond = stride % 2 == 1 ? hx_floor_under(floor, stand.feet) : -1;
        if (beyond >= 0) {
            return beyond;
        }
    }
    return -1;
}

static hx_status leave_edge(hx_floor *floor, int32_t spot, hx_error *err)
{
    for (size_t i = 0; i < HX_COUNT(bearings); i++) {
        HX_TRY(jump_from(floor, spot, bearings[i], err));
    }
    for (hx_heading heading = 0; heading < HX_HEADINGS; heading++) {
        const int32_t beyond =
            hx_floor_next(floor, spot, heading) < 0 ? squeeze_from(floor, spot, heading) : -1;
        if (beyond >= 0) {
            HX_TRY(add_leap(floor, (hx_leap){spot, beyond, false}, err));
        }
    }
    return HX_OK;
}

/* A run off a mere step also carries the body some way. */
static bool is_at_edge(const hx_floor *floor, int32_t spot)
{
    bool is_edge = false;
    for (hx_heading heading = 0; heading < HX_HEADINGS && !is_edge; heading++) {
        const int32_t next = hx_floor_link(floor, spot, heading);
        is_edge = next < 0 || hx_floor_z(floor, next) != hx_floor_z(floor, spot);
    }
    return is_edge;
}

hx_status hx_floor_find_leaps(hx_floor *floor, hx_error *err)
{
    const hx_sector_plan plan = hx_scene_sectors(floor->scene);
    for (size_t i = 0; i < plan.line_count; i++) {
        const hx_sector_map *map = floor->scene->world.map;
        hx_vec3 end;
        if (hx_sector_arrival(map, &plan.lines[i], &end)) {
            HX_TRY(add_teleporter(floor, &map->walls[i], end, err));
        }
    }
    const size_t count = hx_plays_like_doom(floor->scene) ? floor->spots.count : 0;
    for (size_t spot = 0; spot < count; spot++) {
        if (is_at_edge(floor, (int32_t)spot)) {
            HX_TRY(leave_edge(floor, (int32_t)spot, err));
        }
    }
    return HX_OK;
}
