#include "render/shade/disguise.h"

#include <string.h>

#include "render/scene/builtin.h"
#include "render/shade/paint.h"

static bool is_restyled(const hx_scene *scene)
{
    const hx_material builtin = hx_builtin_material(HX_SECRET_DOOR);
    const hx_paint usual = hx_paint_of(scene, &builtin);
    const hx_paint given = hx_paint_of(scene, &scene->materials.items[HX_SECRET_DOOR]);
    return memcmp(&usual, &given, sizeof usual) != 0;
}

bool hx_has_disguises(const hx_moment *moment)
{
    const size_t cues = moment->cues.count;
    for (size_t i = 0; i < cues + moment->roamers.count; i++) {
        const uint32_t place = i < cues ? moment->cues.items[i] : moment->roamers.items[i - cues];
        const hx_thing *door = moment->things.items[place].state;
        if (door->kind == HX_THING_DOOR && door->secret && !door->open) {
            return !is_restyled(moment->scene);
        }
    }
    return false;
}

static hx_material_id wall_beside(const hx_space *space, hx_ivec3 leaf)
{
    for (int axis = 0; axis < 2; axis++) {
        hx_ivec3 voxel = leaf;
        while (hx_box_holds(space->world->bounds, voxel) &&
               hx_world_at(space->world, voxel) == HX_SECRET_DOOR) {
            voxel.axis[axis]--;
        }
        if (hx_space_blocks(space, voxel, HX_BLOCKS_SIGHT)) {
            return hx_world_at(space->world, voxel);
        }
    }
    return HX_SECRET_DOOR;
}

void hx_disguise_tile(const hx_space *space, hx_samples *samples, hx_tile tile)
{
    const hx_surfaces *hits = &samples->opaque;
    for (int32_t y = tile.y; y < tile.y + tile.height; y++) {
        const int32_t first = y * samples->stride + tile.x;
        for (int32_t i = first; i < first + tile.width; i++) {
            if (hits->material[i] == HX_SECRET_DOOR) {
                hits->material[i] = wall_beside(
                    space, hx_vec3_floor((hx_vec3){{hits->position[0][i], hits->position[1][i],
                                                    hits->position[2][i]}}));
            }
        }
    }
}
