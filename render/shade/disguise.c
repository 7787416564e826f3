#include "render/shade/disguise.h"

#include <string.h>

#include "render/scene/builtin.h"
#include "render/scene/door.h"
#include "render/shade/paint.h"

static const hx_thing *nearest_secret_door(const hx_moment *moment, hx_vec3 eye)
{
    const hx_thing *nearest = NULL;
    int64_t least = INT64_MAX;
    const size_t cues = moment->cues.count;
    for (size_t i = 0; i < cues + moment->roamers.count; i++) {
        const uint32_t place = i < cues ? moment->cues.items[i] : moment->roamers.items[i - cues];
        const hx_thing *door = moment->things.items[place].state;
        if (door->kind != HX_THING_DOOR || !door->secret || door->open) {
            continue;
        }
        const hx_vec3 at = hx_scene_in_voxels(moment->scene, door->at);
        int64_t square = 0;
        for (int axis = 0; axis < 3; axis++) {
            const int64_t offset = ((int64_t)at.axis[axis] - eye.axis[axis]) >> 8;
            square += offset * offset;
        }
        if (square < least) {
            least = square;
            nearest = door;
        }
    }
    return nearest;
}

static bool is_restyled(const hx_scene *scene)
{
    const hx_material builtin = hx_builtin_material(HX_SECRET_DOOR);
    const hx_paint usual = hx_paint_of(scene, &builtin);
    const hx_paint given = hx_paint_of(scene, &scene->materials.items[HX_SECRET_DOOR]);
    return memcmp(&usual, &given, sizeof usual) != 0;
}

hx_material_id hx_disguise_at(const hx_moment *moment, hx_vec3 eye)
{
    const hx_scene *scene = moment->scene;
    const hx_thing *door = nearest_secret_door(moment, eye);
    if (door == NULL || is_restyled(scene)) {
        return HX_SECRET_DOOR;
    }
    const hx_doorway way = hx_doorway_of(scene, door);
    hx_ivec3 jamb = way.box.from;
    jamb.axis[way.across]--;
    jamb.z = (way.box.from.z + way.box.to.z) / 2;
    const hx_material_id wall = hx_world_at(moment->world, jamb);
    return (scene->materials.items[wall].blocks & HX_BLOCKS_SIGHT) != 0 ? wall : HX_SECRET_DOOR;
}
