/* Writing a binary snapshot. */
#include "formats/write.h"

#include <string.h>
#include <zlib.h>

#include "formats/buffer.h"
#include "formats/snap/binary/block.h"
#include "formats/snap/binary/directory.h"
#include "formats/snap/snapshot.h"
#include "render/base/box.h"

enum { RECENT_CHUNKS = 1024 };
/* Fewer blocks than this are read sooner than a list of what they use would repay. */
enum { FEWEST_LISTED = 32 };

typedef struct packer {
    const hx_scene *scene;
    hx_chunk_kind kind; /* of the blocks being visited */
    HX_ARRAY(hx_snapb_entry) entries;
    hx_buffer data, names, uses;
    HX_ARRAY(uint8_t) packed;
    hx_snapb_entry recent[RECENT_CHUNKS]; /* by checksum, so that equal blocks share their data */
    /* Materials are numbered as they are met, so that the file names only those that it uses. */
    uint16_t name_count, number_after[HX_MAX_MATERIALS];
} packer;

static hx_status add_entry(packer *work, hx_snapb_entry entry, hx_error *err)
{
    return HX_PUSH(NULL, work->entries, entry) ? HX_OK : hx_fail_memory(err);
}

static bool pack(packer *work, hx_bytes bytes, int level)
{
    uLongf size = compressBound(bytes.size);
    const bool done = HX_RESERVE(NULL, work->packed, size) &&
                      compress2(work->packed.items, &size, bytes.data, bytes.size, level) == Z_OK;
    work->packed.count = size;
    return done;
}

static hx_status add_chunk(packer *work, hx_snapb_entry entry, hx_bytes bytes, hx_error *err)
{
    /* Text that shrinks further than a reader allows is stored as it is. */
    if (!pack(work, bytes, Z_DEFAULT_COMPRESSION) ||
        (!hx_text_size_is_allowed(bytes.size, work->packed.count) &&
         !pack(work, bytes, Z_NO_COMPRESSION))) {
        return hx_fail_memory(err);
    }
    const hx_bytes stored = {work->packed.items, work->packed.count};
    entry.size = (uint32_t)bytes.size;
    entry.offset = work->data.size;
    entry.stored = (uint32_t)stored.size;
    entry.crc = hx_crc(stored);
    hx_snapb_entry *recent = &work->recent[entry.crc % RECENT_CHUNKS];
    if (recent->stored == entry.stored &&
        memcmp(work->data.data + recent->offset, stored.data, stored.size) == 0) {
        entry.offset = recent->offset;
    } else {
        HX_TRY(hx_buffer_append(&work->data, stored.data, stored.size, err));
    }
    *recent = entry;
    return add_entry(work, entry, err);
}

static hx_status add_scene(packer *work, hx_error *err)
{
    hx_writer writer = {{.json = true, .limit = HX_SNAPB_MAX_TEXT_BYTES, .err = err}, work->scene};
    hx_write_snapshot(&writer, false);
    const hx_bytes text = {(const uint8_t *)writer.out.text.items, writer.out.text.count};
    const hx_status status =
        writer.out.status == HX_OK
            ? add_chunk(work, (hx_snapb_entry){.kind = HX_SNAPB_SCENE}, text, err)
            : writer.out.status;
    hx_release(NULL, writer.out.text.items);
    return status;
}

/* Turns a voxel's value in the scene into its value in the file. */
static hx_status renumber(packer *work, uint16_t *value, hx_error *err)
{
    if (work->kind == HX_SNAPB_LIGHT) {
        return HX_OK;
    }
    if (work->number_after[*value] == 0) {
        size_t count = 0;
        const char *name = hx_scene_materials(work->scene, &count)[*value].name;
        HX_TRY(hx_buffer_append(&work->names, name, strlen(name) + 1, err));
        work->number_after[*value] = ++work->name_count;
    }
    *value = (uint16_t)(work->number_after[*value] - 1);
    return HX_OK;
}

static hx_status add_uniform_block(packer *work, hx_snapb_entry entry, uint16_t value,
                                   hx_error *err)
{
    /* Air and no light are what a reader starts with. */
    if (value == 0) {
        return HX_OK;
    }
    HX_TRY(renumber(work, &value, err));
    entry.size = value;
    hx_snapb_entry *last = &work->entries.items[work->entries.count - 1];
    if (last->kind == entry.kind && last->stored == 0 && last->size == value &&
        last->first + last->count == entry.first) {
        last->count++;
        return HX_OK;
    }
    return add_entry(work, entry, err);
}

static hx_status add_block(void *context, const hx_block *block, hx_error *err)
{
    packer *work = context;
    const hx_snapb_entry entry = {.kind = work->kind, .first = (uint32_t)block->number, .count = 1};
    if (block->palette_count == 1) {
        return add_uniform_block(work, entry, block->palette[0], err);
    }
    hx_block renumbered = *block;
    uint64_t uses = 0;
    for (int32_t i = 0; i < block->palette_count; i++) {
        HX_TRY(renumber(work, &renumbered.palette[i], err));
        uses |= hx_material_bit(renumbered.palette[i]);
    }
    uint8_t bytes[HX_MAX_BLOCK_BYTES];
    if (work->kind == HX_SNAPB_VOXELS) {
        hx_put_little(bytes, HX_SNAPB_USES_BYTES, uses);
        HX_TRY(hx_buffer_append(&work->uses, bytes, HX_SNAPB_USES_BYTES, err));
    }
    const hx_ivec3 size = hx_box_size(hx_scene_block_box(work->scene, block->number));
    return add_chunk(work, entry, (hx_bytes){bytes, hx_encode_block(&renumbered, size, bytes)},
                     err);
}

static hx_status write_all(packer *work, hx_sink sink, hx_error *err)
{
    HX_TRY(add_scene(work, err));
    for (work->kind = HX_SNAPB_VOXELS; work->kind <= HX_SNAPB_LIGHT; work->kind++) {
        HX_TRY(hx_scene_visit_blocks(work->scene, (hx_layer)work->kind, add_block, work, err));
    }
    if (work->name_count > 0) {
        HX_TRY(add_chunk(work, (hx_snapb_entry){.kind = HX_SNAPB_NAMES},
                         hx_buffer_bytes(&work->names), err));
    }
    if (work->uses.size / HX_SNAPB_USES_BYTES >= FEWEST_LISTED) {
        HX_TRY(add_chunk(work, (hx_snapb_entry){.kind = HX_SNAPB_USES},
                         hx_buffer_bytes(&work->uses), err));
    }
    const size_t directory_size = hx_entry_position(work->entries.count);
    if (!HX_RESERVE(NULL, work->packed, directory_size)) {
        return hx_fail_memory(err);
    }
    hx_write_directory(work->packed.items, work->entries.items, work->entries.count,
                       work->data.size);
    HX_TRY(sink.write(sink.context, work->packed.items, directory_size, err));
    return sink.write(sink.context, work->data.data, work->data.size, err);
}

hx_status hx_write_snapb(const hx_scene *scene, hx_sink sink, hx_error *err)
{
    packer work = {.scene = scene};
    const hx_status status = write_all(&work, sink, err);
    hx_release(NULL, work.entries.items);
    hx_release(NULL, work.packed.items);
    hx_buffer_release(&work.data);
    hx_buffer_release(&work.names);
    hx_buffer_release(&work.uses);
    return status;
}
