#include "render/query/footing.h"

/* The columns that a body stands in. */
typedef struct footprint {
    const hx_space *space;
    int32_t west, east, south, north; /* all included */
} footprint;

static footprint footprint_of(const hx_space *space, const hx_build *build, hx_vec3 feet)
{
    return (footprint){space, (feet.x - build->radius) >> 16, (feet.x + build->radius - 1) >> 16,
                       (feet.y - build->radius) >> 16, (feet.y + build->radius - 1) >> 16};
}

static int32_t voxels_to_hold(hx_fixed length)
{
    return (length + HX_ONE - 1) >> 16;
}

/* How many voxels, from this one eastward, are known to be air. */
static int32_t air_ahead(const hx_world *world, hx_ivec3 voxel)
{
    if (!hx_box_holds(world->bounds, voxel)) {
        return 0;
    }
    const int32_t x = voxel.x - world->bounds.from.x;
    const int32_t y = voxel.y - world->bounds.from.y;
    const int32_t z = voxel.z - world->bounds.from.z;
    const hx_ivec3 chunk = {{x >> HX_CHUNK_SHIFT, y >> HX_CHUNK_SHIFT, z >> HX_CHUNK_SHIFT}};
    const uint64_t brick =
        hx_chunk_brick_bit(x >> HX_BRICK_SHIFT, y >> HX_BRICK_SHIFT, z >> HX_BRICK_SHIFT);
    return (world->slots[hx_world_slot(world, chunk)]->bricks & brick) != 0
               ? 0
               : hx_min(HX_BRICK_SIDE - x % HX_BRICK_SIDE, world->bounds.to.x - voxel.x);
}

static bool is_blocked(const footprint *print, int32_t z)
{
    const bool is_wide = print->east - print->west >= HX_BRICK_SIDE / 2;
    for (int32_t y = print->south; y <= print->north; y++) {
        for (int32_t x = print->west; x <= print->east;) {
            const hx_ivec3 voxel = {{x, y, z}};
            const int32_t air = is_wide ? air_ahead(print->space->world, voxel) : 0;
            if (air == 0 && hx_space_blocks(print->space, voxel, HX_BLOCKS_BODIES)) {
                return true;
            }
            x += hx_max(air, 1);
        }
    }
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
    const footprint print = footprint_of(space, build, feet);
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
    const footprint print = footprint_of(space, build, *feet);
    for (int32_t z = feet->z >> 16; z < space->world->bounds.to.z; z++) {
        if (is_blocked(&print, z)) {
            feet->z = (z + 1) * HX_ONE;
            return true;
        }
    }
    return false;
}
