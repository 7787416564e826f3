#include "render/query/footing.h"

#include "render/query/sector_footing.h"

/* The columns that a body stands in. */
typedef struct footprint {
    const hx_space *space;
    int32_t west, east, south, north; /* all included */
    int32_t clear_from, clear_to;     /* layers that are known to hold nothing in its way */
} footprint;

static footprint footprint_of(const hx_space *space, const hx_build *build, hx_vec3 feet)
{
    return (footprint){.space = space,
                       .west = (feet.x - build->radius) >> 16,
                       .east = (feet.x + build->radius - 1) >> 16,
                       .south = (feet.y - build->radius) >> 16,
                       .north = (feet.y + build->radius - 1) >> 16};
}

static int32_t voxels_to_hold(hx_fixed length)
{
    return (length + HX_ONE - 1) >> 16;
}

/* All that lies past the same face of the bounds as a voxel outside them. */
static hx_box beyond(hx_box bounds, hx_ivec3 voxel)
{
    hx_box box = {{{INT32_MIN, INT32_MIN, INT32_MIN}}, {{INT32_MAX, INT32_MAX, INT32_MAX}}};
    int axis = 0;
    while (voxel.axis[axis] >= bounds.from.axis[axis] && voxel.axis[axis] < bounds.to.axis[axis]) {
        axis++;
    }
    if (voxel.axis[axis] < bounds.from.axis[axis]) {
        box.to.axis[axis] = bounds.from.axis[axis];
    } else {
        box.from.axis[axis] = bounds.to.axis[axis];
    }
    return box;
}

/* A box round a voxel that is known, without reading it, to hold only the voxel's material. */
static hx_box alike_around(const hx_world *world, hx_ivec3 voxel)
{
    if (!hx_box_holds(world->bounds, voxel)) {
        return beyond(world->bounds, voxel);
    }
    const int32_t x = voxel.x - world->bounds.from.x;
    const int32_t y = voxel.y - world->bounds.from.y;
    const int32_t z = voxel.z - world->bounds.from.z;
    const hx_ivec3 place = {{x >> HX_CHUNK_SHIFT, y >> HX_CHUNK_SHIFT, z >> HX_CHUNK_SHIFT}};
    const hx_chunk *chunk = hx_world_chunk(world, hx_world_slot(world, place));
    if (hx_chunk_is_uniform(chunk)) {
        return hx_world_chunk_box(world, place);
    }
    if ((chunk->bricks &
         hx_chunk_brick_bit(x >> HX_BRICK_SHIFT, y >> HX_BRICK_SHIFT, z >> HX_BRICK_SHIFT)) != 0) {
        return hx_box_of_voxel(voxel);
    }
    const hx_ivec3 from = {
        {voxel.x - x % HX_BRICK_SIDE, voxel.y - y % HX_BRICK_SIDE, voxel.z - z % HX_BRICK_SIDE}};
    const hx_ivec3 to = {{from.x + HX_BRICK_SIDE, from.y + HX_BRICK_SIDE, from.z + HX_BRICK_SIDE}};
    return hx_box_intersect((hx_box){from, to}, world->bounds);
}

/* A body of many voxels is tested by whole boxes, which also settle the layers near this one. */
static bool is_blocked(footprint *print, int32_t z)
{
    if (z >= print->clear_from && z < print->clear_to) {
        return false;
    }
    const bool is_wide = print->east - print->west >= HX_BRICK_SIDE / 2;
    int32_t lowest = INT32_MIN, highest = INT32_MAX;
    for (int32_t y = print->south; y <= print->north;) {
        int32_t next_y = INT32_MAX;
        for (int32_t x = print->west; x <= print->east;) {
            const hx_ivec3 voxel = {{x, y, z}};
            if (hx_space_blocks(print->space, voxel, HX_BLOCKS_BODIES)) {
                return true;
            }
            const hx_box clear =
                is_wide ? alike_around(print->space->world, voxel) : hx_box_of_voxel(voxel);
            x = clear.to.x;
            next_y = hx_min(next_y, clear.to.y);
            lowest = hx_max(lowest, clear.from.z);
            highest = hx_min(highest, clear.to.z);
        }
        y = next_y;
    }
    print->clear_from = lowest;
    print->clear_to = highest;
    return false;
}

static int32_t water_surface(const hx_space *space, hx_ivec3 voxel)
{
    while (voxel.z < space->world->bounds.to.z &&
           space->materials[hx_world_at(space->world, voxel)].material_class == HX_CLASS_WATER) {
        voxel.z++;
    }
    return voxel.z;
}

bool hx_space_footing(const hx_space *space, const hx_build *build, hx_vec3 feet, hx_fixed rise,
                      hx_footing *footing)
{
    if (space->world->map != NULL) {
        return hx_sector_footing(space->world, build, feet, rise, footing);
    }
    footprint print = footprint_of(space, build, feet);
    const hx_box bounds = space->world->bounds;
    hx_fixed sole = feet.z;
    int32_t top = sole >> 16;
    for (; top < voxels_to_hold(sole + build->height); top++) {
        if (is_blocked(&print, top)) {
            sole = (top + 1) * HX_ONE;
            if (sole - feet.z > rise) {
                return false;
            }
        }
    }
    int32_t floor = hx_min(sole >> 16, bounds.to.z);
    while (!is_blocked(&print, floor - 1)) {
        if (--floor < bounds.from.z) {
            return false;
        }
    }
    /* Just off the middle, which is often exactly between two voxels. */
    const hx_fixed aside = hx_min(build->radius / 2, HX_ONE / 4);
    const int32_t surface =
        water_surface(space, (hx_ivec3){{(feet.x + aside) >> 16, (feet.y + aside) >> 16, floor}});
    const int32_t highest = surface + voxels_to_hold(build->step + build->height);
    while (top < highest && !is_blocked(&print, top)) {
        top++;
    }
    *footing = (hx_footing){floor * HX_ONE, hx_min(surface, top) * HX_ONE, top * HX_ONE};
    return true;
}

bool hx_space_next_ground(const hx_space *space, const hx_build *build, hx_vec3 *feet)
{
    if (space->world->map != NULL) {
        return hx_sector_next_ground(space->world, build, feet);
    }
    footprint print = footprint_of(space, build, *feet);
    for (int32_t z = feet->z >> 16; z < space->world->bounds.to.z; z++) {
        if (is_blocked(&print, z)) {
            feet->z = (z + 1) * HX_ONE;
            return true;
        }
    }
    return false;
}

bool hx_space_deflect(const hx_space *space, const hx_build *build, hx_vec3 feet, hx_vec3 *move)
{
    return space->world->map != NULL && hx_sector_deflect(space->world, build, feet, move);
}
