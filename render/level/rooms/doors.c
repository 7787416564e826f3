/* The world with every door open. Taking the doors out copies each chunk that has one, which is
 * nearly all of a dungeon, so where it can this reads their leaves as air instead. */
#include "render/base/error.h"
#include "render/level/rooms/floor.h"
#include "render/scene/door.h"
#include "render/scene/roster.h"

/* No leaf reaches farther from where its door stands. */
enum { FARTHEST_LEAF_M = 18 };

static bool select_leaves(const hx_world *world, hx_ivec3 chunk, hx_chunk_mask *mask)
{
    const hx_chunk *voxels = hx_world_chunk(world, hx_world_slot(world, chunk));
    bool chosen[HX_CHUNK_PALETTE] = {false};
    bool any = false;
    for (int32_t i = 0; i < voxels->palette_count; i++) {
        chosen[i] = hx_is_leaf(voxels->palette[i]);
        any |= chosen[i];
    }
    if (any) {
        hx_world_select(world, chunk, chosen, mask);
    }
    return any;
}

static void clear_box(hx_chunk_mask *mask, hx_box chunk, hx_box box)
{
    box = hx_box_intersect(box, chunk);
    for (int32_t z = box.from.z; z < box.to.z && !hx_box_is_empty(box); z++) {
        for (int32_t y = box.from.y; y < box.to.y; y++) {
            mask->rows[(z - chunk.from.z) * HX_CHUNK_SIDE + y - chunk.from.y] &=
                ~hx_chunk_span(box.from.x - chunk.from.x, box.to.x - chunk.from.x);
        }
    }
}

/* Whether a chunk has a door's material where no door is: a wall, which nothing opens. */
static bool has_false_door(hx_moment *moment, hx_ivec3 chunk)
{
    hx_chunk_mask mask;
    if (!select_leaves(moment->world, chunk, &mask)) {
        return false;
    }
    const hx_box box = hx_world_chunk_box(moment->world, chunk);
    hx_box metres;
    for (int axis = 0; axis < 3; axis++) {
        const int64_t unit = moment->scene->shape.unit_m;
        metres.from.axis[axis] = (int32_t)(box.from.axis[axis] * unit >> 16);
        metres.to.axis[axis] = (int32_t)(box.to.axis[axis] * unit >> 16);
    }
    hx_roster_find_near(moment, hx_box_grow(metres, FARTHEST_LEAF_M));
    for (size_t i = 0; i < moment->near.count; i++) {
        const hx_thing *thing = moment->things.items[moment->near.items[i]].state;
        if (thing->kind == HX_THING_DOOR && !thing->open) {
            clear_box(&mask, box, hx_doorway_of(moment->scene, thing).box);
        }
    }
    uint32_t left = 0;
    for (int32_t row = 0; row < HX_CHUNK_ROWS; row++) {
        left |= mask.rows[row];
    }
    return left != 0;
}

static bool are_leaves_all_doors(hx_moment *moment)
{
    const hx_box chunks = {.to = moment->world->chunk_counts};
    hx_ivec3 chunk = chunks.from;
    for (bool more = !hx_box_is_empty(chunks); more; more = hx_box_next(chunks, &chunk)) {
        if (has_false_door(moment, chunk)) {
            return false;
        }
    }
    return !hx_is_leaf(moment->scene->shape.outside);
}

static hx_status read_leaves_as_air(hx_floor *floor, hx_error *err)
{
    const hx_scene *scene = floor->scene;
    floor->airy = hx_allocate(floor->allocator, scene->materials.count, sizeof *floor->airy);
    if (floor->airy == NULL) {
        return hx_fail_memory(err);
    }
    for (size_t i = 0; i < scene->materials.count; i++) {
        floor->airy[i] = scene->materials.items[hx_is_leaf((hx_material_id)i) ? HX_AIR : i];
    }
    floor->opened = (hx_space){floor->as_given.world, floor->airy};
    return HX_OK;
}

static hx_status take_doors_out(hx_floor *floor, hx_scene *opened, hx_error *err)
{
    const hx_moment *moment = &floor->as_given;
    for (size_t i = 0; i < moment->things.count; i++) {
        const hx_thing *thing = moment->things.items[i].state;
        if (thing->kind == HX_THING_DOOR && !thing->open) {
            const hx_change change = {
                .kind = HX_CHANGE_REMOVE, .time = moment->now, .thing.id = thing->id};
            HX_TRY(hx_scene_add_change(opened, &change, err));
        }
    }
    HX_TRY(hx_scene_finish(opened, err));
    HX_TRY(hx_moment_seek(&floor->unblocked, opened, moment->time, err));
    floor->opened = (hx_space){floor->unblocked.world, floor->scene->materials.items};
    return HX_OK;
}

hx_status hx_floor_open_doors(hx_floor *floor, hx_error *err)
{
    if (floor->scene->world.map == NULL && are_leaves_all_doors(&floor->as_given)) {
        return read_leaves_as_air(floor, err);
    }
    hx_scene *opened = NULL;
    HX_TRY(hx_scene_derive(floor->scene, floor->as_given.now, &opened, err));
    const hx_status status = take_doors_out(floor, opened, err);
    hx_scene_destroy(opened);
    return status;
}
