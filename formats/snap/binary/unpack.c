#include "formats/snap/binary/unpack.h"

#include <inttypes.h>
#include <stdio.h>
#include <zlib.h>

#include "formats/snap/binary/block.h"
#include "render/base/box.h"
#include "render/base/error.h"

hx_status hx_blame_entry(const char *path, const char kind[4], size_t index,
                         const hx_snapb_entry *entry, hx_status status, hx_error *err)
{
    if (status != HX_OK) {
        char data[48] = "", place[128];
        if (entry->stored > 0) {
            (void)snprintf(data, sizeof data, ", data at byte %" PRIu64, entry->offset);
        }
        (void)snprintf(place, sizeof place, "byte %zu: entry %zu (%.4s%s)",
                       hx_entry_position(index), index, kind, data);
        hx_error_locate(err, path != NULL ? (hx_source){.file = path, .key_path = place}
                                          : (hx_source){.file = place});
    }
    return status;
}

hx_status hx_unpack_entry(const hx_snapb_entry *entry, const uint8_t *stored, uint8_t *bytes,
                          hx_error *err)
{
    if (hx_crc((hx_bytes){stored, entry->stored}) != entry->crc) {
        return hx_fail(err, HX_ERROR_SYNTAX,
                       "the data is damaged: it fails its checksum, or the file was changed while "
                       "it was open");
    }
    uLongf size = entry->size;
    uLong used = entry->stored;
    const int result = uncompress2(bytes, &size, stored, &used);
    if (result == Z_MEM_ERROR) {
        return hx_fail_memory(err);
    }
    if (result != Z_OK || size != entry->size || used != entry->stored) {
        return hx_fail(err, HX_ERROR_SYNTAX,
                       "the data is not one zlib stream (RFC 1950) of the stated %u bytes",
                       entry->size);
    }
    return HX_OK;
}

hx_status hx_unpack_block(const hx_scene *scene, const hx_name_table *names,
                          const hx_snapb_entry *entry, const uint8_t *stored, hx_block *block,
                          hx_error *err)
{
    block->palette_count = 1;
    block->palette[0] = (uint16_t)entry->size;
    if (entry->stored > 0) {
        uint8_t bytes[HX_MAX_BLOCK_BYTES];
        HX_TRY(hx_unpack_entry(entry, stored, bytes, err));
        HX_TRY(hx_decode_block((hx_bytes){bytes, entry->size},
                               hx_box_size(hx_scene_block_box(scene, entry->first)), block, err));
    }
    for (int32_t i = 0; entry->kind == HX_SNAPB_VOXELS && i < block->palette_count; i++) {
        if (block->palette[i] >= names->count) {
            return hx_fail(err, HX_ERROR_INVALID, "it uses name %d, but NAME holds only %zu",
                           block->palette[i], names->count);
        }
        if ((entry->uses & hx_material_bit(block->palette[i])) == 0) {
            return hx_fail(err, HX_ERROR_INVALID, "it has name %d, which \"uses\" leaves out",
                           block->palette[i]);
        }
        block->palette[i] = names->materials[block->palette[i]];
    }
    return HX_OK;
}
