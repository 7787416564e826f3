#include "formats/snap/write_maps.h"

#include <string.h>

#include "render/base/box.h"
#include "render/base/utf8.h"

enum { MOST_VOXELS = 1 << 26, FIRST_ACCENTED_LETTER = 0x100, LONGEST_CHARACTER = 2 };

/* The default legend's things are left out, so that they can still be drawn into the maps. */
static const char spare_characters[] =
    "=-:;,'^_/|()[]{}<!?`0123456789abcdefghijlmnopqstuvwxyzABCDEFGHIJKMNPQRSTUWXYZ";

bool hx_suits_maps(const hx_scene *scene, const int64_t voxels[HX_MAX_MATERIALS])
{
    int32_t used = 0;
    for (int32_t id = HX_AIR + 1; id < HX_MAX_MATERIALS; id++) {
        used += voxels[id] > 0;
    }
    return used > 0 && used < HX_BLOCK_PALETTE &&
           hx_box_volume(hx_scene_world_shape(scene)->bounds) <= MOST_VOXELS;
}

static bool is_taken(const hx_map_key *key, uint32_t character)
{
    for (int32_t i = 0; i < key->count; i++) {
        if (key->characters[i] == character) {
            return true;
        }
    }
    return false;
}

/* A letter of its name if one is free, and otherwise the next that is. */
static uint32_t choose_character(const hx_map_key *key, const char *name)
{
    const char *const sources[] = {name, spare_characters};
    for (size_t i = 0; i < HX_COUNT(sources); i++) {
        for (const char *at = sources[i]; *at != '\0'; at++) {
            if (strchr(spare_characters, *at) != NULL && !is_taken(key, (uint32_t)*at)) {
                return (uint32_t)*at;
            }
        }
    }
    return FIRST_ACCENTED_LETTER + (uint32_t)key->count;
}

/* The commonest materials choose first, so that most voxels take one byte. */
void hx_map_key_choose(hx_map_key *key, const hx_scene *scene,
                       const int64_t voxels[HX_MAX_MATERIALS])
{
    size_t count = 0;
    const hx_material *materials = hx_scene_materials(scene, &count);
    *key = (hx_map_key){.count = 1, .materials = {HX_AIR}, .characters = {' '}};
    for (;;) {
        hx_material_id best = HX_AIR;
        for (size_t id = HX_AIR + 1; id < count; id++) {
            if (key->index_of[id] == 0 && voxels[id] > (best == HX_AIR ? 0 : voxels[best])) {
                best = (hx_material_id)id;
            }
        }
        if (best == HX_AIR) {
            return;
        }
        key->characters[key->count] = best == HX_STONE ? '#'
                                      : best == HX_WATER
                                          ? '~'
                                          : choose_character(key, materials[best].name);
        key->materials[key->count] = best;
        key->index_of[best] = (uint8_t)key->count++;
    }
}

void hx_write_legend(hx_writer *writer, const hx_map_key *key)
{
    size_t count = 0;
    const hx_material *materials = hx_scene_materials(writer->scene, &count);
    hx_emit_open(&writer->out, "legend", HX_BLOCK_MAP);
    for (int32_t i = 1; i < key->count; i++) {
        char character[8] = "";
        (void)hx_utf8_encode(key->characters[i], character);
        hx_emit_open(&writer->out, character, HX_FLOW_MAP);
        hx_emit_text(&writer->out, "material", materials[key->materials[i]].name);
        hx_emit_close(&writer->out);
    }
    hx_emit_close(&writer->out);
}

typedef struct map_writer {
    hx_writer *writer;
    const hx_map_key *key;
    hx_box bounds;
    hx_ivec3 size;
    size_t area;
    uint8_t *cells; /* an index into the key for each voxel of the world */
    char *rows;
} map_writer;

static hx_status copy_block(void *context, const hx_block *block, hx_error *err)
{
    const map_writer *maps = context;
    const hx_box box = hx_scene_block_box(maps->writer->scene, block->number);
    const hx_ivec3 size = hx_box_size(box), from = maps->bounds.from;
    (void)err;
    const bool is_air = block->palette_count == 1 && block->palette[0] == HX_AIR;
    for (int32_t row = 0; !is_air && row < size.y * size.z; row++) {
        hx_ivec3 voxel = {{0, row % size.y, row / size.y}};
        uint8_t *cells = maps->cells + (size_t)(box.from.z - from.z + voxel.z) * maps->area +
                         (box.from.y - from.y + voxel.y) * maps->size.x + (box.from.x - from.x);
        for (; voxel.x < size.x; voxel.x++) {
            cells[voxel.x] = maps->key->index_of[hx_block_value(block, voxel)];
        }
    }
    return HX_OK;
}

/* Leaves out the air to the north and east. False if there is nothing else. */
static bool draw_rows(const map_writer *maps, const uint8_t *layer)
{
    char *end = maps->rows;
    for (int32_t y = maps->size.y - 1; y >= 0; y--) {
        const uint8_t *cells = layer + y * maps->size.x;
        int32_t width = maps->size.x;
        while (width > 0 && cells[width - 1] == 0) {
            width--;
        }
        for (int32_t x = 0; x < width; x++) {
            end += hx_utf8_encode(maps->key->characters[cells[x]], end);
        }
        if (end == maps->rows) {
            continue;
        }
        /* A map is placed by its last row, which a reader would drop if it were blank. */
        if (y == 0 && width == 0) {
            *end++ = '.';
        }
        *end++ = '\n';
    }
    *end = '\0';
    return end > maps->rows;
}

/* In a map a crop is one voxel high, whatever the layer's height. */
static bool holds_a_crop(const map_writer *maps, const uint8_t *layer)
{
    size_t count = 0;
    const hx_material *materials = hx_scene_materials(maps->writer->scene, &count);
    for (int32_t i = 0; i < maps->key->count; i++) {
        if (materials[maps->key->materials[i]].material_class == HX_CLASS_CROP &&
            memchr(layer, i, maps->area) != NULL) {
            return true;
        }
    }
    return false;
}

static void write_layer(const map_writer *maps, int32_t from, int32_t to)
{
    static const hx_field one = {"z", .type = HX_VALUE_INTEGER}, end = {.type = HX_VALUE_INTEGER};
    hx_writer *writer = maps->writer;
    hx_emit_open(&writer->out, NULL, HX_BLOCK_MAP);
    if (to == from + 1) {
        hx_write_value(writer, &one, &from);
    } else {
        hx_emit_open(&writer->out, "z", HX_FLOW_LIST);
        hx_write_value(writer, &end, &from);
        hx_write_value(writer, &end, &to);
        hx_emit_close(&writer->out);
    }
    hx_emit_rows(&writer->out, "map", maps->rows);
    hx_emit_close(&writer->out);
}

static void write_each_layer(const map_writer *maps)
{
    hx_section layers = {"layers", HX_BLOCK_LIST, false};
    const int32_t base = maps->bounds.from.z;
    for (int32_t z = 0, top = 1; z < maps->size.z && maps->writer->out.status == HX_OK; z = top++) {
        const uint8_t *layer = maps->cells + (size_t)z * maps->area;
        const int32_t highest = holds_a_crop(maps, layer) ? top : maps->size.z;
        while (top < highest &&
               memcmp(layer, maps->cells + (size_t)top * maps->area, maps->area) == 0) {
            top++;
        }
        if (draw_rows(maps, layer)) {
            hx_section_enter(maps->writer, &layers);
            write_layer(maps, base + z, base + top);
        }
    }
    hx_section_leave(maps->writer, &layers);
}

void hx_write_layers(hx_writer *writer, const hx_map_key *key)
{
    hx_emitter *out = &writer->out;
    map_writer maps = {writer, key, .bounds = hx_scene_world_shape(writer->scene)->bounds};
    maps.size = hx_box_size(maps.bounds);
    maps.area = (size_t)maps.size.x * (size_t)maps.size.y;
    maps.cells = hx_allocate(NULL, (size_t)maps.size.z, maps.area);
    maps.rows = hx_allocate(NULL, maps.area + (size_t)maps.size.y + 1, LONGEST_CHARACTER);
    if (maps.cells == NULL || maps.rows == NULL) {
        hx_emitter_note(out, hx_fail_memory(out->err));
    } else {
        hx_emitter_note(out, hx_scene_visit_blocks(writer->scene, HX_LAYER_MATERIALS, copy_block,
                                                   &maps, out->err));
        write_each_layer(&maps);
    }
    hx_release(NULL, maps.cells);
    hx_release(NULL, maps.rows);
}
