#include "formats/snap/chunks.h"

#include <inttypes.h>
#include <string.h>

#include "formats/io/base64.h"
#include "formats/snap/boxes.h"
#include "render/base/box.h"

enum { PALETTE_SIZE = 256 };

typedef struct chunk_record {
    hx_ivec3 at, size;
    const hx_node *materials, *light, *names;
    hx_box box;
    hx_material_id palette[PALETTE_SIZE];
    int32_t palette_count;
} chunk_record;

const hx_field hx_chunk_fields[] = {
    HX_FIELD(chunk_record, at, "at", HX_VALUE_VOXEL, .required = true),
    HX_FIELD(chunk_record, size, "size", HX_VALUE_VOXEL, .required = true),
    HX_FIELD(chunk_record, materials, "materials", HX_VALUE_NODE),
    HX_FIELD(chunk_record, names, "palette", HX_VALUE_NODE),
    HX_FIELD(chunk_record, light, "light", HX_VALUE_NODE),
    {0},
};

static hx_status add_to_palette(hx_reader *reader, const hx_node *name, void *context)
{
    static const hx_field field = {.type = HX_VALUE_MATERIAL};
    chunk_record *chunk = context;
    if (chunk->palette_count == PALETTE_SIZE) {
        return hx_reject(reader, name, "a palette has at most %d materials", PALETTE_SIZE);
    }
    int32_t material = 0;
    HX_TRY(hx_read_value(reader, name, &field, &material));
    chunk->palette[chunk->palette_count++] = (hx_material_id)material;
    return HX_OK;
}

static hx_status read_palette(hx_reader *reader, chunk_record *chunk)
{
    if (chunk->names != NULL && chunk->names->kind != HX_NODE_NULL) {
        return hx_read_each(reader, chunk->names, HX_NODE_LIST, add_to_palette, chunk);
    }
    size_t count = 0;
    (void)hx_scene_materials(reader->scene, &count);
    chunk->palette_count = hx_min((int32_t)count, PALETTE_SIZE);
    for (int32_t i = 0; i < chunk->palette_count; i++) {
        chunk->palette[i] = (hx_material_id)i;
    }
    return HX_OK;
}

/* Decodes a byte for each voxel of `box`, every one of them below `limit`. */
static hx_status decode(hx_reader *reader, const hx_node *node, hx_box box, int32_t limit,
                        uint8_t *bytes)
{
    size_t size = 0;
    if (!hx_base64_decode(node->text, bytes, &size)) {
        return hx_reject(reader, node, "\"%s\" is not base64", node->key);
    }
    if ((int64_t)size != hx_box_volume(box)) {
        return hx_reject(reader, node,
                         "\"%s\" holds %zu bytes, but the chunk needs one for each of its %" PRId64
                         " voxels",
                         node->key, size, hx_box_volume(box));
    }
    for (size_t i = 0; i < size; i++) {
        if (bytes[i] >= limit) {
            return hx_reject(reader, node, "byte %zu of \"%s\" is %d, but must be below %d", i,
                             node->key, bytes[i], limit);
        }
    }
    return HX_OK;
}

static hx_status write_row(hx_reader *reader, const chunk_record *chunk, bool is_light,
                           hx_ivec3 first, const uint8_t *bytes)
{
    if (is_light) {
        return hx_scene_set_light_row(reader->scene, first, bytes, chunk->size.x, reader->err);
    }
    hx_material_id row[HX_MAX_WORLD_SIDE];
    for (int32_t x = 0; x < chunk->size.x; x++) {
        row[x] = chunk->palette[bytes[x]];
    }
    return hx_scene_set_row(reader->scene, first, row, chunk->size.x, reader->err);
}

static hx_status write_bytes(hx_reader *reader, const chunk_record *chunk, const hx_node *node)
{
    HX_TRY(hx_expect(reader, node, HX_NODE_SCALAR));
    uint8_t *bytes = hx_allocate(NULL, strlen(node->text), 1);
    if (bytes == NULL) {
        return hx_fail_memory(reader->err);
    }
    const bool is_light = node == chunk->light;
    const int32_t limit = is_light ? HX_MAX_LIGHT_LEVEL + 1 : chunk->palette_count;
    hx_status status = decode(reader, node, chunk->box, limit, bytes);
    for (int32_t row = 0; status == HX_OK && row < chunk->size.y * chunk->size.z; row++) {
        const hx_ivec3 first = {
            {chunk->at.x, chunk->at.y + row % chunk->size.y, chunk->at.z + row / chunk->size.y}};
        const uint8_t *row_bytes = bytes + (size_t)row * (size_t)chunk->size.x;
        status = hx_blame(reader, node, write_row(reader, chunk, is_light, first, row_bytes));
    }
    hx_release(NULL, bytes);
    return status;
}

static hx_status read_chunk(hx_reader *reader, const hx_node *node, void *context)
{
    (void)context;
    chunk_record chunk = {0};
    HX_TRY(hx_read_fields(reader, node, hx_chunk_fields, &chunk, NULL));
    chunk.box = hx_box_at(chunk.at, chunk.size);
    if (hx_box_is_empty(chunk.box)) {
        return hx_reject(reader, node, "a chunk's \"size\" must be at least 1 on every axis");
    }
    HX_TRY(hx_charge_fill(reader, node, chunk.box));
    HX_TRY(read_palette(reader, &chunk));
    const bool is_lit = chunk.light != NULL && chunk.light->kind != HX_NODE_NULL;
    if (chunk.materials == NULL && !is_lit) {
        return hx_reject(reader, node,
                         "a chunk needs the key \"materials\", or \"light\", or both");
    }
    HX_TRY(chunk.materials != NULL ? write_bytes(reader, &chunk, chunk.materials) : HX_OK);
    return is_lit ? write_bytes(reader, &chunk, chunk.light) : HX_OK;
}

hx_status hx_read_chunks(hx_reader *reader, const hx_node *node)
{
    return hx_read_each(reader, node, HX_NODE_LIST, read_chunk, NULL);
}

void hx_write_chunk(hx_writer *writer, hx_layer layer, const hx_block *block, hx_box box)
{
    const bool is_light = layer == HX_LAYER_LIGHT;
    const chunk_record chunk = {.at = box.from, .size = hx_box_size(box)};
    hx_emit_open(&writer->out, NULL, HX_BLOCK_MAP);
    hx_write_fields(writer, hx_chunk_fields, &chunk, &chunk, 0);
    if (!is_light) {
        size_t count = 0;
        const hx_material *materials = hx_scene_materials(writer->scene, &count);
        hx_emit_open(&writer->out, "palette", HX_FLOW_LIST);
        for (int32_t i = 0; i < block->palette_count; i++) {
            hx_emit_text(&writer->out, NULL, materials[block->palette[i]].name);
        }
        hx_emit_close(&writer->out);
    }
    const hx_ivec3 corner = hx_scene_block_box(writer->scene, block->number).from;
    uint8_t bytes[HX_BLOCK_VOXELS];
    size_t size = 0;
    hx_ivec3 voxel = box.from;
    do {
        const hx_ivec3 within = {{voxel.x - corner.x, voxel.y - corner.y, voxel.z - corner.z}};
        bytes[size++] = is_light ? (uint8_t)(hx_block_value(block, within) - 1)
                                 : block->cells[hx_block_cell(within)];
    } while (hx_box_next(box, &voxel));
    hx_emit_base64(&writer->out, is_light ? "light" : "materials", (hx_bytes){bytes, size});
    hx_emit_close(&writer->out);
}
