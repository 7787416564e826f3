#include "render/level/narrate/ground.h"

typedef struct cane {
    const hx_scene *scene;
    const hx_body *body;
    hx_space space;
    hx_vec3 metre; /* the pace, in voxels */
} cane;

hx_vec3 hx_metre_toward(uint32_t quarter)
{
    static const hx_vec3 metres[] = {
        {{0, HX_ONE, 0}}, {{HX_ONE, 0, 0}}, {{0, -HX_ONE, 0}}, {{-HX_ONE, 0, 0}}};
    return metres[quarter % 4];
}

/* Moves `stand` as far as it goes. False if that is not all the way. */
static bool shift(const cane *work, hx_stand *stand, hx_vec3 offset, hx_fixed *greatest_drop)
{
    const hx_vec3 from = stand->feet;
    const int32_t strides = hx_vec3_length(offset) / work->body->build.radius + 1;
    for (int32_t i = 1; i <= strides; i++) {
        hx_stand next;
        if (!hx_body_shift(work->body, &work->space, stand,
                           from.x + (hx_fixed)((int64_t)offset.x * i / strides),
                           from.y + (hx_fixed)((int64_t)offset.y * i / strides), &next)) {
            return false;
        }
        *greatest_drop = hx_max(*greatest_drop, stand->feet.z - next.footing.water);
        *stand = next;
    }
    return true;
}

/* What a body that has stopped at `feet` is up against. */
static hx_ground barrier_before(const cane *work, hx_vec3 feet)
{
    const hx_build *build = &work->body->build;
    const hx_fixed reach_m = hx_mul(2 * build->radius, work->scene->shape.unit_m) + 1;
    const hx_vec3 ahead = hx_vec3_add(feet, hx_vec3_scale(work->metre, reach_m));
    hx_vec3 chest = ahead;
    chest.z += build->height / 4 * 3;
    const hx_material_id material =
        hx_space_barrier(&work->space, (hx_vec3){{feet.x, feet.y, chest.z}}, chest);
    const hx_material_class kind = work->space.materials[material].material_class;
    if (material == HX_DOOR || material == HX_LOCKED_DOOR) {
        return material == HX_DOOR ? HX_GROUND_DOOR : HX_GROUND_LOCKED_DOOR;
    }
    if (kind == HX_CLASS_GRATE || kind == HX_CLASS_GLASS) {
        return kind == HX_CLASS_GRATE ? HX_GROUND_BARS : HX_GROUND_GLASS;
    }
    const hx_ray down = {chest, {{0, 0, -HX_ONE}}};
    return !hx_space_material_blocks(&work->space, material, HX_BLOCKS_BODIES) &&
                   hx_space_escapes(&work->space, down, HX_BLOCKS_BODIES)
               ? HX_GROUND_EDGE
               : HX_GROUND_WALL;
}

static hx_pace try_pace(const cane *work, const hx_stand *from, hx_vec3 sidestep)
{
    hx_pace pace = {HX_GROUND_WALL, *from, *from};
    hx_fixed drop = 0;
    if (!shift(work, &pace.via, sidestep, &drop)) {
        return pace;
    }
    pace.to = pace.via;
    pace.ground = !shift(work, &pace.to, work->metre, &drop) ? barrier_before(work, pace.to.feet)
                  : drop > work->body->build.step            ? HX_GROUND_LEDGE
                                                             : HX_GROUND_OPEN;
    return pace;
}

/* Where a voxel is a metre, paces go from one's middle to the next's. Elsewhere they need not line
 * up with a doorway, and so a pace that is barred is tried again a little to each side. */
hx_pace hx_feel_pace(const hx_walker *walker, const hx_stand *from, uint32_t quarter)
{
    const hx_scene *scene = walker->moment.scene;
    const cane work = {scene,
                       &walker->body,
                       {walker->moment.world, scene->materials.items},
                       hx_scene_in_voxels(scene, hx_metre_toward(quarter))};
    if (scene->shape.unit_m == HX_ONE && walker->body.build.radius <= HX_ONE / 2) {
        hx_vec3 to_middle =
            hx_vec3_subtract(hx_voxel_centre(hx_vec3_floor(from->feet)), from->feet);
        to_middle.z = 0;
        return try_pace(&work, from, to_middle);
    }
    static const int32_t quarter_metres[] = {1, -1, 2, -2};
    const hx_vec3 right = hx_scene_in_voxels(scene, hx_metre_toward(quarter + 1));
    const hx_pace straight = try_pace(&work, from, (hx_vec3){0});
    for (size_t i = 0; i < HX_COUNT(quarter_metres) && straight.ground == HX_GROUND_WALL; i++) {
        const hx_pace aside =
            try_pace(&work, from, hx_vec3_scale(right, quarter_metres[i] * (HX_ONE / 4)));
        if (aside.ground == HX_GROUND_OPEN) {
            return aside;
        }
    }
    return straight;
}
