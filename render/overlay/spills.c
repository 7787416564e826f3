#include "render/overlay/spills.h"

#include <string.h>

void hx_spills_forget(hx_spills *spills)
{
    if (spills->used) {
        memset(spills->entries, 0, HX_SPILL_ENTRIES * sizeof *spills->entries);
        spills->used = false;
    }
}

static bool is_water(const hx_space *space, hx_material_id material)
{
    return space->materials[material].material_class == HX_CLASS_WATER;
}

/* How far a level ray goes through water before it comes out with no bank to hold it. */
static hx_fixed distance_to_brink(const hx_space *space, hx_ray ray, hx_fixed reach)
{
    hx_walk walk;
    hx_walk_start(&walk, space->world, ray);
    while (is_water(space, walk.material)) {
        if (!hx_walk_advance(&walk, reach)) {
            return reach;
        }
    }
    const bool held = hx_space_material_blocks(space, walk.material, HX_BLOCKS_BODIES) ||
                      !hx_box_holds(space->world->bounds, walk.voxel);
    return held || walk.time == HX_AT_ORIGIN ? reach : walk.time;
}

hx_face hx_spill_way(const hx_space *space, hx_ivec3 voxel, hx_fixed reach)
{
    hx_face way = HX_UP;
    for (hx_face side = HX_WEST; side <= HX_NORTH; side++) {
        hx_ray ray = {.origin = hx_voxel_centre(voxel)};
        ray.direction.axis[side / 2] = side % 2 == 1 ? HX_ONE : -HX_ONE;
        const hx_fixed distance = distance_to_brink(space, ray, reach);
        if (distance < reach) {
            reach = distance;
            way = side;
        }
    }
    return way;
}
