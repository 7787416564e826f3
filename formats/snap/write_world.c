#include "formats/snap/write_world.h"

#include <string.h>

#include "formats/snap/boxes.h"
#include "formats/snap/chunks.h"
#include "formats/snap/cover.h"
#include "formats/snap/worlds.h"
#include "formats/snap/write_maps.h"
#include "render/base/box.h"

enum {
    VOXELS_WORTH_A_BOX = 48, /* their base64 is about as long as its line */
    BOXES_ALWAYS_KEPT = 64,  /* in a block, since boxes can be read and base64 cannot */
    MAPS_ALWAYS_KEPT = 4096, /* bytes, since a map is easier again */
};

typedef struct world_writer {
    hx_writer *writer;
    int64_t voxels[HX_MAX_MATERIALS]; /* of each material */
    hx_material_id background;
    hx_cover cover;
    bool *is_dense; /* for each block: too fine for boxes */
    hx_section chunks;
} world_writer;

static hx_status count_voxels(void *context, const hx_block *block, hx_error *err)
{
    world_writer *world = context;
    const hx_box box = {.to = hx_box_size(hx_scene_block_box(world->writer->scene, block->number))};
    (void)err;
    if (block->palette_count == 1) {
        world->voxels[block->palette[0]] += hx_box_volume(box);
        return HX_OK;
    }
    hx_ivec3 voxel = box.from;
    do {
        world->voxels[block->palette[block->cells[hx_block_cell(voxel)]]]++;
    } while (hx_box_next(box, &voxel));
    return HX_OK;
}

static hx_status cover_with_boxes(void *context, const hx_block *block, hx_error *err)
{
    world_writer *world = context;
    const hx_box box = hx_scene_block_box(world->writer->scene, block->number);
    const size_t most = BOXES_ALWAYS_KEPT + (size_t)hx_box_volume(box) / VOXELS_WORTH_A_BOX;
    const size_t before = world->cover.count;
    if (!hx_cover_block(&world->cover, block, box, world->background, most)) {
        return hx_fail_memory(err);
    }
    const bool is_full = block->palette_count == HX_BLOCK_PALETTE;
    if (world->cover.count - before <= most && !is_full) {
        return HX_OK;
    }
    world->cover.count = before;
    world->is_dense[block->number] = true;
    /* The background would be one material too many for a full block, so it is filled over. */
    const hx_filled_box base = {box, block->palette[0]};
    return !is_full || HX_PUSH(NULL, world->cover, base) ? HX_OK : hx_fail_memory(err);
}

static hx_status write_dense_block(void *context, const hx_block *block, hx_error *err)
{
    world_writer *world = context;
    (void)err;
    if (world->is_dense[block->number]) {
        hx_section_enter(world->writer, &world->chunks);
        hx_write_chunk(world->writer, HX_LAYER_MATERIALS, block,
                       hx_scene_block_box(world->writer->scene, block->number));
    }
    return world->writer->out.status;
}

/* A chunk lights every voxel in it, so there is one for each box of voxels that have a level. */
static hx_status write_light_block(void *context, const hx_block *block, hx_error *err)
{
    world_writer *world = context;
    if (block->palette_count == 1 && block->palette[0] == 0) {
        return HX_OK;
    }
    hx_block lit = *block;
    for (int32_t i = 0; i < lit.palette_count; i++) {
        lit.palette[i] = lit.palette[i] > 0;
    }
    world->cover.count = 0;
    if (!hx_cover_block(&world->cover, &lit, hx_scene_block_box(world->writer->scene, lit.number),
                        0, SIZE_MAX)) {
        return hx_fail_memory(err);
    }
    for (size_t i = 0; i < world->cover.count; i++) {
        hx_section_enter(world->writer, &world->chunks);
        hx_write_chunk(world->writer, HX_LAYER_LIGHT, block, world->cover.items[i].box);
    }
    return world->writer->out.status;
}

static void visit(world_writer *world, hx_layer layer, hx_block_visitor visitor)
{
    hx_emitter *out = &world->writer->out;
    if (out->status == HX_OK) {
        hx_emitter_note(
            out, hx_scene_visit_blocks(world->writer->scene, layer, visitor, world, out->err));
    }
}

static void end_with_light(world_writer *world)
{
    visit(world, HX_LAYER_LIGHT, write_light_block);
    hx_section_leave(world->writer, &world->chunks);
    hx_emit_close(&world->writer->out);
}

static void write_as_boxes(world_writer *world)
{
    hx_writer *writer = world->writer;
    hx_section boxes = {"boxes", HX_BLOCK_LIST, false};
    hx_open_voxels(writer);
    if (world->background != HX_AIR) {
        hx_section_enter(writer, &boxes);
        hx_write_box(writer, hx_scene_world_shape(writer->scene)->bounds, world->background);
    }
    visit(world, HX_LAYER_MATERIALS, cover_with_boxes);
    hx_cover_join(&world->cover);
    for (size_t i = 0; i < world->cover.count; i++) {
        hx_section_enter(writer, &boxes);
        hx_write_box(writer, world->cover.items[i].box, world->cover.items[i].value);
    }
    hx_section_leave(writer, &boxes);
    visit(world, HX_LAYER_MATERIALS, write_dense_block);
    end_with_light(world);
}

static void write_as_maps(world_writer *world)
{
    hx_map_key key;
    hx_map_key_choose(&key, world->writer->scene, world->voxels);
    hx_write_legend(world->writer, &key);
    hx_open_voxels(world->writer);
    hx_write_layers(world->writer, &key);
    end_with_light(world);
}

static void write_shorter(world_writer *world, hx_writer *writer)
{
    hx_writer boxes = {hx_emitter_fork(&writer->out), writer->scene};
    hx_writer maps = boxes;
    hx_error maps_error;
    world->writer = &boxes;
    write_as_boxes(world);
    const bool fits_maps = hx_suits_maps(writer->scene, world->voxels);
    if (fits_maps) {
        maps.out.err = &maps_error;
        maps.out.limit =
            boxes.out.text.count > MAPS_ALWAYS_KEPT ? boxes.out.text.count : MAPS_ALWAYS_KEPT;
        world->writer = &maps;
        write_as_maps(world);
    }
    if (maps.out.status == HX_ERROR_MEMORY) {
        hx_emitter_note(&writer->out, hx_fail_memory(writer->out.err));
    }
    world->writer = writer;
    hx_emitter_join(&writer->out, fits_maps && maps.out.status == HX_OK ? &maps.out : &boxes.out);
    hx_release(NULL, boxes.out.text.items);
    hx_release(NULL, maps.out.text.items);
}

void hx_write_world(hx_writer *writer)
{
    /* Text is never paged, so it could not be read again. */
    if (hx_scene_paging(writer->scene).blocks[HX_LAYER_MATERIALS] > HX_MAX_DETAILED_CHUNKS) {
        hx_emitter_note(&writer->out,
                        hx_scene_check_whole(writer->scene, "a .snap", writer->out.err));
        return;
    }
    world_writer world = {.writer = writer,
                          .is_dense =
                              hx_allocate(NULL, hx_scene_block_count(writer->scene), sizeof(bool)),
                          .chunks = {"chunks", HX_BLOCK_LIST, false}};
    if (world.is_dense == NULL) {
        hx_emitter_note(&writer->out, hx_fail_memory(writer->out.err));
        return;
    }
    visit(&world, HX_LAYER_MATERIALS, count_voxels);
    for (size_t id = 0; id < HX_COUNT(world.voxels); id++) {
        if (world.voxels[id] > world.voxels[world.background]) {
            world.background = (hx_material_id)id;
        }
    }
    write_shorter(&world, writer);
    hx_release(NULL, world.is_dense);
    hx_release(NULL, world.cover.items);
}
