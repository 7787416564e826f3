/* Building and reading a scene's world. */
#include "render/base/error.h"
#include "render/scene/scene.h"

static hx_status check_shape(const hx_world_shape *shape, hx_error *err)
{
    if (shape->kind == HX_WORLD_SECTORS) {
        return hx_fail(err, HX_ERROR_INVALID,
                       "a world of voxels cannot be of the kind \"sectors\"");
    }
    if (shape->unit_m < HX_ONE / 256 || shape->unit_m > 16 * HX_ONE) {
        return hx_fail(err, HX_ERROR_LIMIT, "a voxel is from 1/256 to 16 metres wide");
    }
    const int32_t limit = hx_min(HX_MAX_COORDINATE, HX_MAX_COORDINATE * HX_ONE / shape->unit_m);
    for (int axis = 0; axis < 3; axis++) {
        const int32_t from = shape->bounds.from.axis[axis];
        const int32_t to = shape->bounds.to.axis[axis];
        const int32_t longest = axis == 2 ? HX_MAX_WORLD_HEIGHT : HX_MAX_WORLD_SIDE;
        if (to < from) {
            return hx_fail(err, HX_ERROR_INVALID, "the world runs backwards along %c", 'x' + axis);
        }
        if ((int64_t)to - from > longest) {
            return hx_fail(err, HX_ERROR_LIMIT,
                           "the world is %lld voxels along %c; the limit is %d",
                           (long long)to - from, 'x' + axis, longest);
        }
        if (from < -limit || from > limit || to < -limit || to > limit) {
            return hx_fail(
                err, HX_ERROR_LIMIT,
                "the world runs from %d to %d along %c; it must lie within %d voxels of zero", from,
                to, 'x' + axis, limit);
        }
    }
    return HX_OK;
}

hx_status hx_scene_check_outside(const hx_material *outside, hx_error *err)
{
    if ((outside->blocks & HX_BLOCKS_SIGHT) == 0) {
        return hx_fail(err, HX_ERROR_INVALID,
                       "\"%s\" lies all round the world, so it must block sight; declare another "
                       "material for what is see-through",
                       outside->name);
    }
    return HX_OK;
}

hx_status hx_scene_shape_world(hx_scene *scene, const hx_world_shape *shape, hx_error *err)
{
    if (scene->world.slots != NULL) {
        return hx_fail(err, HX_ERROR_USAGE, "the scene already has a world");
    }
    HX_TRY(check_shape(shape, err));
    HX_TRY(hx_scene_check_material(scene, shape->outside, err));
    if (shape->outside != HX_AIR) {
        HX_TRY(hx_scene_check_outside(&scene->materials.items[shape->outside], err));
    }
    scene->shape = *shape;
    return hx_world_init(&scene->world, scene->allocator, shape->bounds, shape->outside, err);
}

hx_status hx_scene_check_box(const hx_scene *scene, hx_box box, hx_error *err)
{
    const hx_box world = scene->world.bounds;
    if (scene->world.map != NULL) {
        return hx_fail(err, HX_ERROR_INVALID, "a world of sectors has no voxels to set");
    }
    if (hx_box_encloses(world, box)) {
        return HX_OK;
    }
    return hx_fail(err, HX_ERROR_INVALID,
                   "voxels from [%d, %d, %d] to [%d, %d, %d] reach outside the world, which runs "
                   "from [%d, %d, %d] to [%d, %d, %d]",
                   box.from.x, box.from.y, box.from.z, box.to.x, box.to.y, box.to.z, world.from.x,
                   world.from.y, world.from.z, world.to.x, world.to.y, world.to.z);
}

static hx_status check_row(const hx_scene *scene, hx_ivec3 first, int32_t count, hx_error *err)
{
    HX_TRY(hx_scene_check_original(scene, err));
    hx_box row = {first, first};
    for (int axis = 0; axis < 3; axis++) {
        const int64_t end = (int64_t)first.axis[axis] + (axis == 0 ? count : 1);
        row.to.axis[axis] = hx_clamp_wide(end, INT32_MIN, INT32_MAX);
    }
    return hx_scene_check_box(scene, row, err);
}

hx_status hx_scene_check_material(const hx_scene *scene, hx_material_id material, hx_error *err)
{
    if (material >= scene->materials.count) {
        return hx_fail(err, HX_ERROR_INVALID, "there is no material number %d", material);
    }
    return HX_OK;
}

hx_status hx_scene_fill(hx_scene *scene, hx_box box, hx_material_id material, hx_error *err)
{
    HX_TRY(hx_scene_check_original(scene, err));
    HX_TRY(hx_scene_check_box(scene, box, err));
    HX_TRY(hx_scene_check_material(scene, material, err));
    return hx_world_fill(&scene->world, box, material, err);
}

hx_status hx_scene_set_voxel(hx_scene *scene, hx_ivec3 voxel, hx_material_id material,
                             hx_error *err)
{
    return hx_scene_set_row(scene, voxel, &material, 1, err);
}

hx_status hx_scene_set_row(hx_scene *scene, hx_ivec3 first, const hx_material_id *materials,
                           int32_t count, hx_error *err)
{
    HX_TRY(check_row(scene, first, count, err));
    for (int32_t i = 0; i < count; i++) {
        HX_TRY(hx_scene_check_material(scene, materials[i], err));
    }
    return hx_world_set_row(&scene->world, first, materials, count, err);
}

hx_status hx_scene_set_light_row(hx_scene *scene, hx_ivec3 first, const uint8_t *levels,
                                 int32_t count, hx_error *err)
{
    HX_TRY(check_row(scene, first, count, err));
    hx_world *light = NULL;
    HX_TRY(hx_scene_open_layer(scene, HX_LAYER_LIGHT, &light, err));
    hx_material_id stored[HX_MAX_WORLD_SIDE];
    for (int32_t i = 0; i < count; i++) {
        if (levels[i] > HX_MAX_LIGHT_LEVEL) {
            return hx_fail(err, HX_ERROR_INVALID,
                           "voxel [%d, %d, %d] has light %d; levels run from 0 to %d", first.x + i,
                           first.y, first.z, levels[i], HX_MAX_LIGHT_LEVEL);
        }
        stored[i] = (hx_material_id)(levels[i] + 1);
    }
    return hx_world_set_row(light, first, stored, count, err);
}

const hx_world_shape *hx_scene_world_shape(const hx_scene *scene)
{
    return &scene->shape;
}

hx_material_id hx_scene_voxel(const hx_scene *scene, hx_ivec3 voxel)
{
    return scene->world.slots != NULL ? hx_world_peek(&scene->world, voxel) : HX_AIR;
}

hx_fixed hx_scene_length_in_voxels(const hx_scene *scene, hx_fixed metres)
{
    return hx_clamp(hx_div(metres, scene->shape.unit_m), -HX_FARTHEST_VOXEL * HX_ONE,
                    HX_FARTHEST_VOXEL * HX_ONE);
}

hx_vec3 hx_scene_in_voxels(const hx_scene *scene, hx_vec3 metres)
{
    return (hx_vec3){{hx_scene_length_in_voxels(scene, metres.x),
                      hx_scene_length_in_voxels(scene, metres.y),
                      hx_scene_length_in_voxels(scene, metres.z)}};
}

hx_census hx_scene_census(const hx_scene *scene)
{
    hx_census census = {.changes = scene->changes.count};
    const hx_box chunks = {.to = scene->world.chunk_counts};
    hx_ivec3 chunk = chunks.from;
    for (bool more = !hx_box_is_empty(chunks); more; more = hx_box_next(chunks, &chunk)) {
        const hx_box solid = hx_world_solid_box(&scene->world, chunk, &census.solid_voxels);
        census.solid_box = hx_box_join(census.solid_box, solid);
    }
    if (scene->world.map != NULL) {
        census.solid_box = hx_box_grow(scene->world.bounds, -HX_ROCK_MARGIN);
    }
    for (size_t i = 0; i < scene->things.count; i++) {
        const hx_thing *thing = &scene->things.items[i];
        census.things[thing->kind]++;
        census.keys += thing->kind == HX_THING_LOOT && thing->lock != NULL;
        census.threats += thing->kind == HX_THING_ACTOR &&
                          scene->species.items[thing->species].role == HX_ROLE_THREAT;
    }
    if (scene->changes.count > 0) {
        census.last_change = scene->changes.items[scene->changes.count - 1].time;
    }
    return census;
}
