/* A scene's voxels in and out, a block at a time. */
#include "render/base/error.h"
#include "render/scene/door.h"

_Static_assert((int)HX_BLOCK_SIDE == HX_CHUNK_SIDE && (int)HX_BLOCK_PALETTE == HX_CHUNK_PALETTE,
               "a block is a chunk");

size_t hx_scene_block_count(const hx_scene *scene)
{
    return scene->world.slot_count;
}

hx_box hx_scene_block_box(const hx_scene *scene, size_t number)
{
    return hx_world_chunk_box(&scene->world, hx_world_place(&scene->world, number));
}

hx_status hx_scene_check_block(const hx_scene *scene, hx_layer layer, const hx_block *block,
                               hx_error *err)
{
    if (block->number >= scene->world.slot_count || block->palette_count < 1 ||
        block->palette_count > HX_BLOCK_PALETTE) {
        return hx_fail(err, HX_ERROR_INVALID,
                       "a block lies inside the world and has 1 to %d values in its palette",
                       HX_BLOCK_PALETTE);
    }
    const size_t values = layer == HX_LAYER_LIGHT ? HX_MAX_LIGHT_LEVEL + 2 : scene->materials.count;
    for (int32_t i = 0; i < block->palette_count; i++) {
        if (block->palette[i] >= values) {
            return hx_fail(err, HX_ERROR_INVALID, "the value %d is past the last, which is %zu",
                           block->palette[i], values - 1);
        }
    }
    uint8_t highest = 0;
    const size_t cells = block->palette_count > 1 ? sizeof block->cells : 0;
    for (size_t i = 0; i < cells; i++) {
        highest = block->cells[i] > highest ? block->cells[i] : highest;
    }
    if (highest >= block->palette_count) {
        return hx_fail(err, HX_ERROR_INVALID, "a voxel has the index %d, in a palette of %d",
                       highest, block->palette_count);
    }
    return HX_OK;
}

hx_status hx_scene_open_layer(hx_scene *scene, hx_layer layer, hx_world **world, hx_error *err)
{
    *world = layer == HX_LAYER_LIGHT ? &scene->given_light : &scene->world;
    return (*world)->slots == NULL
               ? hx_world_init(*world, scene->allocator, scene->world.bounds, 0, err)
               : HX_OK;
}

hx_status hx_scene_set_block(hx_scene *scene, hx_layer layer, const hx_block *block, hx_error *err)
{
    HX_TRY(hx_scene_check_original(scene, err));
    HX_TRY(hx_scene_check_block(scene, layer, block, err));
    hx_world *world = NULL;
    HX_TRY(hx_scene_open_layer(scene, layer, &world, err));
    return hx_world_set_block(world, block, err);
}

/* The palette holds only what is used, in order of appearance, so that equal voxels give equal
 * blocks however they were built. */
static void copy_out(const hx_chunk *chunk, hx_ivec3 size, hx_block *block)
{
    block->palette[0] = hx_chunk_material(chunk, 0);
    block->palette_count = 1;
    if (hx_chunk_is_uniform(chunk)) {
        return;
    }
    int16_t index_of[HX_MAX_MATERIALS];
    memset(index_of, -1, sizeof index_of);
    index_of[block->palette[0]] = 0;
    memset(block->cells, 0, sizeof block->cells);
    for (int32_t row = 0; row < size.y * size.z; row++) {
        const uint32_t first = hx_chunk_cell(0, row % size.y, row / size.y);
        for (uint32_t cell = first; cell < first + (uint32_t)size.x; cell++) {
            const hx_material_id value = chunk->palette[chunk->cells[cell]];
            if (index_of[value] < 0) {
                index_of[value] = (int16_t)block->palette_count;
                block->palette[block->palette_count++] = value;
            }
            block->cells[cell] = (uint8_t)index_of[value];
        }
    }
}

static hx_status visit_world(const hx_scene *scene, const hx_world *world, hx_block_visitor visit,
                             void *context, hx_error *err)
{
    hx_block block;
    for (block.number = 0; block.number < world->slot_count; block.number++) {
        const hx_chunk *chunk = hx_world_borrow(world, block.number);
        copy_out(chunk, hx_box_size(hx_scene_block_box(scene, block.number)), &block);
        hx_world_give_back(world, block.number, chunk);
        HX_TRY(hx_scene_check_reads(scene, err));
        HX_TRY(visit(context, &block, err));
    }
    return HX_OK;
}

static hx_status take_doors_out(const hx_scene *scene, hx_world *world, hx_error *err)
{
    for (size_t i = 0; i < scene->opening_things; i++) {
        const hx_thing *door = &scene->things.items[i];
        if (door->kind == HX_THING_DOOR && !door->open) {
            const hx_edit edit = hx_door_edit(hx_doorway_of(scene, door), (int32_t)i, NULL, 0);
            HX_TRY(hx_edit_apply(&edit, world, err));
        }
    }
    return HX_OK;
}

hx_status hx_scene_visit_blocks(const hx_scene *scene, hx_layer layer, hx_block_visitor visit,
                                void *context, hx_error *err)
{
    HX_TRY(hx_scene_check_original(scene, err));
    if (layer == HX_LAYER_LIGHT) {
        return visit_world(scene, &scene->given_light, visit, context, err);
    }
    hx_world world;
    hx_status status = hx_world_copy(&world, &scene->world, err);
    status = status == HX_OK ? take_doors_out(scene, &world, err) : status;
    status = status == HX_OK ? visit_world(scene, &world, visit, context, err) : status;
    hx_world_release(&world);
    return status;
}
