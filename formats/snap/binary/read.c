#include "formats/snap/binary/read.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>
#include <zlib.h>

#include "formats/snap/binary/block.h"
#include "formats/snap/binary/directory.h"
#include "formats/snap/snapshot.h"
#include "render/base/box.h"

typedef struct unpacker {
    const hx_file *file;
    const hx_pardon *pardon;
    hx_scene *scene;
    hx_error *err;
    size_t entry_count;
    struct {
        size_t entries, stored_blocks, last_index;
        uint64_t next_block;
    } kinds[HX_SNAPB_SKIPPED];
    size_t name_count;
    hx_material_id materials[HX_MAX_MATERIALS]; /* for each name */
} unpacker;

/* Passes on a status, pointing its message at an entry and its data. */
static hx_status blame(const unpacker *work, size_t index, const hx_snapb_entry *entry,
                       hx_status status)
{
    if (status != HX_OK) {
        const size_t position = hx_entry_position(index);
        char data[48] = "", place[128];
        if (entry->stored > 0) {
            (void)snprintf(data, sizeof data, ", data at byte %" PRIu64, entry->offset);
        }
        (void)snprintf(place, sizeof place, "byte %zu: entry %zu (%.4s%s)", position, index,
                       (const char *)work->file->bytes.data + position, data);
        hx_error_locate(work->err, (hx_source){.file = work->file->path, .key_path = place});
    }
    return status;
}

static hx_status check_text_entry(const unpacker *work, const hx_snapb_entry *entry)
{
    if (work->kinds[entry->kind].entries > 0) {
        return hx_fail(work->err, HX_ERROR_INVALID, "a file has only one chunk of this kind");
    }
    if (!hx_text_size_is_allowed(entry->size, entry->stored)) {
        return hx_fail(
            work->err, HX_ERROR_LIMIT,
            "%u bytes would unpack to %u; the limit is %d MiB and, above %d MiB, %d times "
            "what is stored",
            entry->stored, entry->size, HX_SNAPB_MAX_TEXT_BYTES >> 20,
            HX_SNAPB_FREE_TEXT_BYTES >> 20, HX_SNAPB_MAX_TEXT_RATIO);
    }
    return HX_OK;
}

static hx_status check_block_entry(const unpacker *work, const hx_snapb_entry *entry)
{
    hx_error *err = work->err;
    if (entry->first < work->kinds[entry->kind].next_block) {
        return hx_fail(err, HX_ERROR_INVALID,
                       "block %u is out of order or repeated; list each kind's in rising order",
                       entry->first);
    }
    if (entry->count == 0 || (entry->stored > 0 && entry->count > 1)) {
        return hx_fail(
            err, HX_ERROR_INVALID,
            "the count is %u; it is 1 for a stored block, and 1 or more for uniform ones",
            entry->count);
    }
    /* Entries may share data, so each must be cheap to check however many there are. */
    if (entry->stored > 2 * HX_MAX_BLOCK_BYTES || entry->size > HX_MAX_BLOCK_BYTES) {
        return hx_fail(err, HX_ERROR_LIMIT,
                       "a block unpacks to at most %d bytes from at most %d, not to %u from %u",
                       HX_MAX_BLOCK_BYTES, 2 * HX_MAX_BLOCK_BYTES, entry->size, entry->stored);
    }
    if (entry->stored > 0 && work->kinds[entry->kind].stored_blocks == HX_MAX_DETAILED_CHUNKS) {
        return hx_fail(err, HX_ERROR_LIMIT, "the world has too much detail: over %d stored blocks",
                       HX_MAX_DETAILED_CHUNKS);
    }
    return HX_OK;
}

/* Every limit is checked here, before anything is unpacked. */
static hx_status survey_entry(unpacker *work, size_t index, hx_snapb_entry *entry)
{
    HX_TRY(hx_read_entry(work->file->bytes, index, entry, work->err));
    if (entry->kind == HX_SNAPB_SKIPPED) {
        return HX_OK;
    }
    HX_TRY(entry->kind >= HX_SNAPB_SCENE ? check_text_entry(work, entry)
                                         : check_block_entry(work, entry));
    work->kinds[entry->kind].entries++;
    work->kinds[entry->kind].stored_blocks += entry->stored > 0;
    work->kinds[entry->kind].last_index = index;
    work->kinds[entry->kind].next_block = (uint64_t)entry->first + entry->count;
    return HX_OK;
}

/* `bytes` has room for the entry's size. */
static hx_status unpack(const unpacker *work, const hx_snapb_entry *entry, uint8_t *bytes)
{
    const hx_bytes stored = {work->file->bytes.data + entry->offset, entry->stored};
    if (hx_crc(stored) != entry->crc) {
        return hx_fail(work->err, HX_ERROR_SYNTAX, "the data is damaged: it fails its checksum");
    }
    uLongf size = entry->size;
    uLong used = entry->stored;
    const int result = uncompress2(bytes, &size, stored.data, &used);
    if (result == Z_MEM_ERROR) {
        return hx_fail_memory(work->err);
    }
    if (result != Z_OK || size != entry->size || used != entry->stored) {
        return hx_fail(work->err, HX_ERROR_SYNTAX,
                       "the data is not one zlib stream (RFC 1950) of the stated %u bytes",
                       entry->size);
    }
    return HX_OK;
}

static hx_status read_names(unpacker *work, const char *names, size_t size)
{
    if (size > 0 && names[size - 1] != '\0') {
        return hx_fail(work->err, HX_ERROR_INVALID, "the last name does not end in a zero byte");
    }
    for (const char *name = names; name < names + size; name += strlen(name) + 1) {
        const int32_t material = hx_scene_find_material(work->scene, name);
        if (material < 0) {
            return hx_fail(work->err, HX_ERROR_INVALID,
                           "no material \"%.60s\"; declare it in the scene's \"materials\"", name);
        }
        if (work->name_count == HX_MAX_MATERIALS) {
            return hx_fail(work->err, HX_ERROR_LIMIT, "there are over %d names", HX_MAX_MATERIALS);
        }
        work->materials[work->name_count++] = (hx_material_id)material;
    }
    return HX_OK;
}

static hx_status use_text(unpacker *work, size_t index, const hx_snapb_entry *entry, uint8_t *bytes)
{
    HX_TRY(blame(work, index, entry, unpack(work, entry, bytes)));
    if (entry->kind == HX_SNAPB_NAMES) {
        return blame(work, index, entry, read_names(work, (const char *)bytes, entry->size));
    }
    if (entry->size == 0 || bytes[0] != '{') {
        return blame(work, index, entry,
                     hx_fail(work->err, HX_ERROR_INVALID, "the scene is JSON, and starts with {"));
    }
    return hx_read_snapshot(&(hx_import){.file = &(hx_file){work->file->path, {bytes, entry->size}},
                                         .options.pardon = work->pardon},
                            work->scene, work->err);
}

static hx_status read_text_chunk(unpacker *work, hx_chunk_kind kind)
{
    const size_t index = work->kinds[kind].last_index;
    hx_snapb_entry entry;
    HX_TRY(hx_read_entry(work->file->bytes, index, &entry, work->err));
    uint8_t *bytes = hx_allocate(NULL, entry.size, 1);
    const hx_status status =
        bytes != NULL ? use_text(work, index, &entry, bytes) : hx_fail_memory(work->err);
    hx_release(NULL, bytes);
    return status;
}

static hx_status read_blocks(const unpacker *work, const hx_snapb_entry *entry)
{
    const size_t end = (size_t)entry->first + entry->count;
    if (end > hx_scene_block_count(work->scene)) {
        return hx_fail(work->err, HX_ERROR_INVALID, "block %zu is outside a world of %zu blocks",
                       end - 1, hx_scene_block_count(work->scene));
    }
    hx_block block;
    block.palette_count = 1;
    block.palette[0] = (uint16_t)entry->size;
    if (entry->stored > 0) {
        uint8_t bytes[HX_MAX_BLOCK_BYTES];
        HX_TRY(unpack(work, entry, bytes));
        HX_TRY(hx_decode_block((hx_bytes){bytes, entry->size},
                               hx_box_size(hx_scene_block_box(work->scene, entry->first)), &block,
                               work->err));
    }
    for (int32_t i = 0; entry->kind == HX_SNAPB_VOXELS && i < block.palette_count; i++) {
        if (block.palette[i] >= work->name_count) {
            return hx_fail(work->err, HX_ERROR_INVALID, "it uses name %d, but NAME holds only %zu",
                           block.palette[i], work->name_count);
        }
        block.palette[i] = work->materials[block.palette[i]];
    }
    for (block.number = entry->first; block.number < end; block.number++) {
        HX_TRY(hx_scene_set_block(work->scene, (hx_layer)entry->kind, &block, work->err));
    }
    return HX_OK;
}

hx_status hx_read_snapb(const hx_file *file, const hx_pardon *pardon, hx_scene *scene,
                        hx_error *err)
{
    const hx_source whole = {.file = file->path};
    unpacker work = {.file = file, .pardon = pardon, .scene = scene, .err = err};
    hx_snapb_entry entry;
    HX_TRY(hx_located(hx_read_header(file->bytes, &work.entry_count, err), whole, err));
    for (size_t i = 0; i < work.entry_count; i++) {
        HX_TRY(blame(&work, i, &entry, survey_entry(&work, i, &entry)));
    }
    if (work.kinds[HX_SNAPB_SCENE].entries == 0) {
        return hx_fail_at(err, HX_ERROR_INVALID, whole, "byte %d: the directory has no SCEN entry",
                          HX_SNAPB_HEADER_BYTES);
    }
    HX_TRY(read_text_chunk(&work, HX_SNAPB_SCENE));
    HX_TRY(work.kinds[HX_SNAPB_NAMES].entries > 0 ? read_text_chunk(&work, HX_SNAPB_NAMES) : HX_OK);
    for (size_t i = 0; i < work.entry_count; i++) {
        HX_TRY(hx_read_entry(file->bytes, i, &entry, err));
        if (entry.kind < HX_SNAPB_SCENE) {
            HX_TRY(blame(&work, i, &entry, read_blocks(&work, &entry)));
        }
    }
    return HX_OK;
}
