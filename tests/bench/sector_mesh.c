/* A sector world's opaque surface: a rectangle for each solid part of a wall, and floors and
 * ceilings in trapezoids, each as tall as the two lines at its sides allow. */
#include "tests/bench/mesh.h"

#include "render/query/sector_ray.h"
#include "render/scene/scene.h"

static float real(hx_fixed value)
{
    return (float)value / HX_ONE;
}

static void add_wall(GArray *mesh, const hx_wall *wall, hx_fixed bottom, hx_fixed top)
{
    const float x[2] = {real(wall->from[0]), real(wall->to[0])};
    const float y[2] = {real(wall->from[1]), real(wall->to[1])};
    const mesh_rectangle part = {{{x[0], y[0], real(bottom)},
                                  {x[1], y[1], real(bottom)},
                                  {x[1], y[1], real(top)},
                                  {x[0], y[0], real(top)}}};
    if (top > bottom) {
        g_array_append_val(mesh, part);
    }
}

/* See-through middles are left out, which favours the peer. A middle that only one side of a line
 * has is seen by the peer from both. */
static void add_side(GArray *mesh, const hx_space *space, uint32_t side)
{
    const hx_sector_map *map = space->world->map;
    const hx_wall *wall = &map->walls[side / 2];
    const int32_t near = wall->sectors[side % 2], far = wall->sectors[1 - side % 2];
    const hx_area *here = &map->areas[near];
    if (far == HX_NO_SECTOR) {
        add_wall(mesh, wall, here->floor, here->ceiling);
        return;
    }
    const hx_fixed sill = hx_max(here->floor, map->areas[far].floor);
    const hx_fixed lintel =
        hx_max(hx_min(here->ceiling, hx_world_ceiling(space->world, far)), sill);
    const hx_line_side *given = &map->plan.lines[side / 2].sides[side % 2];
    const bool fills = given->middle_height_m == 0;
    const bool is_opaque = hx_space_material_blocks(space, given->middle, HX_BLOCKS_SIGHT);
    if (space->world->leaves[far] != HX_AIR || (is_opaque && fills)) {
        add_wall(mesh, wall, here->floor, hx_max(here->ceiling, sill));
        return;
    }
    if (is_opaque) {
        const hx_sector_hit middle = {.part = HX_PART_MIDDLE, .side = side};
        const hx_fixed top = hx_sector_surface_of(space->world, (hx_ray){0}, &middle).v;
        add_wall(mesh, wall, hx_max(top - hx_sector_voxels(given->middle_height_m), sill),
                 hx_min(top, lintel));
    }
    add_wall(mesh, wall, here->floor, sill);
    if (hx_side_at_height(space->world, side, lintel).part >= HX_PART_UPPER) {
        add_wall(mesh, wall, lintel, here->ceiling);
    }
}

static float x_at(const hx_wall *wall, double y)
{
    return (float)((wall->from[0] + (y - wall->from[1]) * (wall->to[0] - wall->from[0]) /
                                        (wall->to[1] - wall->from[1])) /
                   HX_ONE);
}

typedef struct trapezoid {
    const hx_wall *sides[2];
    hx_fixed south, north;
} trapezoid;

static int by_value(const void *one, const void *other)
{
    return (*(const hx_fixed *)one > *(const hx_fixed *)other) -
           (*(const hx_fixed *)one < *(const hx_fixed *)other);
}

static int by_x(const void *one, const void *other, void *y)
{
    const float gap = x_at(*(const hx_wall *const *)one, *(double *)y) -
                      x_at(*(const hx_wall *const *)other, *(double *)y);
    return (gap > 0) - (gap < 0);
}

static void extend(GArray *pieces, trapezoid more)
{
    for (guint i = 0; i < pieces->len; i++) {
        trapezoid *piece = &g_array_index(pieces, trapezoid, i);
        if (piece->north == more.south && piece->sides[0] == more.sides[0] &&
            piece->sides[1] == more.sides[1]) {
            piece->north = more.north;
            return;
        }
    }
    g_array_append_val(pieces, more);
}

static GArray *cut_floor(const hx_sector_map *map, const hx_area *area)
{
    GArray *pieces = g_array_new(FALSE, FALSE, sizeof(trapezoid));
    g_autoptr(GArray) levels = g_array_new(FALSE, FALSE, sizeof(hx_fixed));
    for (uint32_t i = area->first_side; i < area->end_side; i++) {
        g_array_append_val(levels, map->walls[map->sides[i] / 2].from[1]);
        g_array_append_val(levels, map->walls[map->sides[i] / 2].to[1]);
    }
    g_array_sort(levels, by_value);
    for (guint level = 1; level < levels->len; level++) {
        const hx_fixed south = g_array_index(levels, hx_fixed, level - 1),
                       north = g_array_index(levels, hx_fixed, level);
        double middle = (south + (double)north) / 2;
        g_autoptr(GPtrArray) crossed = g_ptr_array_new();
        for (uint32_t i = area->first_side; i < area->end_side && south < north; i++) {
            hx_wall *wall = &map->walls[map->sides[i] / 2];
            if (hx_wall_divides(wall) && (wall->from[1] < middle) != (wall->to[1] < middle)) {
                g_ptr_array_add(crossed, wall);
            }
        }
        g_ptr_array_sort_with_data(crossed, by_x, &middle);
        for (guint i = 1; i < crossed->len; i += 2) {
            extend(pieces, (trapezoid){{crossed->pdata[i - 1], crossed->pdata[i]}, south, north});
        }
    }
    return pieces;
}

static void add_flat(GArray *mesh, const GArray *pieces, hx_fixed z)
{
    for (guint i = 0; i < pieces->len; i++) {
        const trapezoid *piece = &g_array_index(pieces, trapezoid, i);
        mesh_rectangle flat;
        for (int corner = 0; corner < 4; corner++) {
            const hx_fixed y = corner < 2 ? piece->south : piece->north;
            flat.corners[corner][0] = x_at(piece->sides[corner == 1 || corner == 2], y);
            flat.corners[corner][1] = real(y);
            flat.corners[corner][2] = real(z);
        }
        g_array_append_val(mesh, flat);
    }
}

GArray *mesh_sectors(const hx_scene *scene)
{
    const hx_space space = {&scene->world, scene->materials.items};
    const hx_sector_map *map = scene->world.map;
    GArray *mesh = g_array_new(FALSE, FALSE, sizeof(mesh_rectangle));
    for (size_t sector = 0; sector < map->plan.sector_count; sector++) {
        const hx_area *area = &map->areas[sector];
        if (hx_world_ceiling(space.world, (int32_t)sector) <= area->floor &&
            !map->plan.sectors[sector].sky) {
            continue;
        }
        for (uint32_t i = area->first_side; i < area->end_side; i++) {
            add_side(mesh, &space, map->sides[i]);
        }
        g_autoptr(GArray) pieces = cut_floor(map, area);
        add_flat(mesh, pieces, area->floor);
        if (!map->plan.sectors[sector].sky) {
            add_flat(mesh, pieces, area->ceiling);
        }
    }
    return mesh;
}
