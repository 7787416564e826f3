/* The nearest open place to one that is buried. */
#include "render/query/space.h"
#include "render/world/line_grid.h"

enum { MARGIN = HX_ONE / 4, GAP = MARGIN / 2, SIDE = 2 * HX_FARTHEST_OPENING + 1 };

/* What must be open in a voxel: its centre; the place that is chosen in it; and all round that,
 * since a sector's wall may cut through. The last two differ from PLACE only in height. */
typedef enum probe { CENTRE, PLACE, WEST, EAST, SOUTH, NORTH, BELOW, ABOVE } probe;

typedef struct search {
    const hx_space *space;
    hx_vec3 start;
    hx_box box;
    /* Finding a sector may take thousands of lines, so that is done once, and a row at a time. */
    bool is_known[BELOW][SIDE];
    int32_t sectors[BELOW][SIDE][SIDE];
} search;

static hx_vec3 point_of(const search *work, hx_ivec3 voxel, probe which)
{
    if (which == CENTRE) {
        return hx_voxel_centre(voxel);
    }
    hx_vec3 point;
    for (int axis = 0; axis < 3; axis++) {
        const hx_fixed low = voxel.axis[axis] * HX_ONE;
        point.axis[axis] = hx_clamp(work->start.axis[axis], low + MARGIN, low + HX_ONE - MARGIN);
    }
    if (which >= WEST) {
        point.axis[(which - WEST) / 2] += (which - WEST) % 2 == 0 ? -GAP : GAP;
    }
    return point;
}

static int32_t sector_of(search *work, hx_ivec3 voxel, probe which)
{
    const int32_t row = voxel.y - work->box.from.y, west = work->box.from.x;
    int32_t *sectors = work->sectors[which][row];
    if (!work->is_known[which][row]) {
        work->is_known[which][row] = true;
        hx_sector_run run = {0};
        for (hx_ivec3 other = {{west, voxel.y, 0}}; other.x < work->box.to.x; other.x++) {
            sectors[other.x - west] =
                hx_sector_along(work->space->world->map, &run, point_of(work, other, which));
        }
    }
    return sectors[voxel.x - west];
}

static bool is_open(search *work, hx_ivec3 voxel, probe which)
{
    const hx_world *world = work->space->world;
    const hx_material_id material =
        world->map == NULL || (which == CENTRE && !hx_box_holds(world->bounds, voxel))
            ? hx_world_at(world, voxel)
            : hx_world_in_sector(world, sector_of(work, voxel, which < BELOW ? which : PLACE),
                                 point_of(work, voxel, which).z);
    return !hx_space_material_blocks(work->space, material, HX_BLOCKS_SIGHT);
}

static bool is_open_round(search *work, hx_ivec3 voxel)
{
    probe which = PLACE;
    while (which <= ABOVE && is_open(work, voxel, which)) {
        which++;
    }
    return which > ABOVE;
}

bool hx_space_find_opening(const hx_space *space, hx_vec3 *point, int32_t radius)
{
    const hx_box middle = hx_box_of_voxel(hx_vec3_floor(*point));
    search work = {.space = space, .start = *point, .box = hx_box_grow(middle, radius)};
    hx_fixed nearest = INT32_MAX;
    /* It goes one ring past its first find, which may have been a far corner. */
    for (int32_t ring = 1; ring <= radius && (ring - 2) * HX_ONE < nearest; ring++) {
        const hx_box around = hx_box_grow(middle, ring), searched = hx_box_grow(middle, ring - 1);
        hx_ivec3 voxel = around.from;
        do {
            if (hx_box_holds(searched, voxel)) {
                voxel.x = searched.to.x;
            }
            if (!is_open(&work, voxel, CENTRE)) {
                continue;
            }
            const hx_vec3 place = point_of(&work, voxel, PLACE);
            /* Leaving the world, over its roof say, is the last resort. */
            const hx_fixed penalty =
                hx_box_holds(space->world->bounds, voxel) ? 0 : radius * HX_ONE;
            const hx_fixed distance = hx_vec3_length(hx_vec3_subtract(place, work.start)) + penalty;
            if (distance < nearest && is_open_round(&work, voxel)) {
                nearest = distance;
                *point = place;
            }
        } while (hx_box_next(around, &voxel));
    }
    return nearest != INT32_MAX;
}
