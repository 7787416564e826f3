#include "formats/snap/binary/read.h"

#include <string.h>

#include "formats/snap/binary/block.h"
#include "formats/snap/binary/paged.h"
#include "formats/snap/snapshot.h"

typedef struct unpacker {
    const hx_file *file;
    const hx_import_options *options;
    hx_scene *scene;
    hx_error *err;
    size_t entry_count;
    struct {
        size_t entries, stored_blocks, last_index;
        uint64_t next_block;
    } kinds[HX_SNAPB_SKIPPED];
    hx_name_table names;
    uint8_t *uses;        /* or NULL */
    hx_paged_file *paged; /* or NULL */
} unpacker;

static hx_status blame(const unpacker *work, size_t index, const hx_snapb_entry *entry,
                       hx_status status)
{
    const char *kind = (const char *)work->file->bytes.data + hx_entry_position(index);
    return hx_blame_entry(work->file->path, kind, index, entry, status, work->err);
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
        if (work->names.count == HX_MAX_MATERIALS) {
            return hx_fail(work->err, HX_ERROR_LIMIT, "there are over %d names", HX_MAX_MATERIALS);
        }
        work->names.materials[work->names.count++] = (hx_material_id)material;
    }
    return HX_OK;
}

static hx_status check_uses(const unpacker *work, size_t size)
{
    const size_t blocks = work->kinds[HX_SNAPB_VOXELS].stored_blocks;
    if (size != blocks * HX_SNAPB_USES_BYTES) {
        return hx_fail(work->err, HX_ERROR_INVALID,
                       "it has %zu bytes, not %d for each of %zu stored blocks", size,
                       HX_SNAPB_USES_BYTES, blocks);
    }
    return HX_OK;
}

static hx_status use_text(unpacker *work, size_t index, const hx_snapb_entry *entry, uint8_t *bytes)
{
    HX_TRY(blame(work, index, entry,
                 hx_unpack_entry(entry, work->file->bytes.data + entry->offset, bytes, work->err)));
    if (entry->kind == HX_SNAPB_NAMES) {
        return blame(work, index, entry, read_names(work, (const char *)bytes, entry->size));
    }
    if (entry->kind == HX_SNAPB_USES) {
        return blame(work, index, entry, check_uses(work, entry->size));
    }
    if (entry->size == 0 || bytes[0] != '{') {
        return blame(work, index, entry,
                     hx_fail(work->err, HX_ERROR_INVALID, "the scene is JSON, and starts with {"));
    }
    return hx_read_snapshot(&(hx_import){.file = &(hx_file){work->file->path, {bytes, entry->size}},
                                         .options.pardon = work->options->pardon},
                            work->scene, work->err);
}

/* Does nothing if the file has none of that kind. */
static hx_status read_text_chunk(unpacker *work, hx_chunk_kind kind)
{
    if (work->kinds[kind].entries == 0) {
        return HX_OK;
    }
    const size_t index = work->kinds[kind].last_index;
    hx_snapb_entry entry;
    HX_TRY(hx_read_entry(work->file->bytes, index, &entry, work->err));
    uint8_t *bytes = hx_allocate(NULL, entry.size, 1);
    const hx_status status =
        bytes != NULL ? use_text(work, index, &entry, bytes) : hx_fail_memory(work->err);
    if (kind == HX_SNAPB_USES) {
        work->uses = bytes;
    } else {
        hx_release(NULL, bytes);
    }
    return status;
}

static hx_status read_blocks(const unpacker *work, size_t index, const hx_snapb_entry *entry)
{
    const size_t end = (size_t)entry->first + entry->count;
    if (end > hx_scene_block_count(work->scene)) {
        return hx_fail(work->err, HX_ERROR_INVALID, "block %zu is outside a world of %zu blocks",
                       end - 1, hx_scene_block_count(work->scene));
    }
    if (entry->stored > 0 && work->paged != NULL) {
        return hx_paged_file_add(work->paged, index, entry, work->err);
    }
    hx_block block;
    HX_TRY(hx_unpack_block(work->scene, &work->names, entry, work->file->bytes.data + entry->offset,
                           &block, work->err));
    for (block.number = entry->first; block.number < end; block.number++) {
        HX_TRY(hx_scene_set_block(work->scene, (hx_layer)entry->kind, &block, work->err));
    }
    return HX_OK;
}

static hx_status choose_paging(unpacker *work)
{
    const size_t voxels = work->kinds[HX_SNAPB_VOXELS].stored_blocks;
    const size_t light = work->kinds[HX_SNAPB_LIGHT].stored_blocks;
    const bool may_be_whole = voxels <= HX_MAX_DETAILED_CHUNKS && light <= HX_MAX_DETAILED_CHUNKS;
    const bool may_be_paged = hx_scene_world_shape(work->scene)->kind == HX_WORLD_VOXELS;
    if (!may_be_whole && !may_be_paged) {
        return hx_fail_at(work->err, HX_ERROR_LIMIT, (hx_source){.file = work->file->path},
                          "the world has too much detail: over %d blocks are stored, and only a "
                          "world of the kind \"voxels\" is paged",
                          HX_MAX_DETAILED_CHUNKS);
    }
    const size_t affordable = hx_import_memory(work->options) / hx_scene_block_memory(work->scene);
    if (!may_be_paged || (may_be_whole && voxels + light <= affordable)) {
        return HX_OK;
    }
    return hx_page_from_file(work->scene, work->file->bytes, &work->names, work->options,
                             &work->paged, work->err);
}

static hx_status read_contents(unpacker *work)
{
    for (hx_chunk_kind kind = HX_SNAPB_SCENE; kind < HX_SNAPB_SKIPPED; kind++) {
        HX_TRY(read_text_chunk(work, kind));
    }
    HX_TRY(choose_paging(work));
    const uint8_t *uses = work->uses;
    for (size_t i = 0; i < work->entry_count; i++) {
        hx_snapb_entry entry;
        HX_TRY(hx_read_entry(work->file->bytes, i, &entry, work->err));
        if (uses != NULL && entry.kind == HX_SNAPB_VOXELS && entry.stored > 0) {
            entry.uses = hx_get_little(uses, HX_SNAPB_USES_BYTES);
            uses += HX_SNAPB_USES_BYTES;
        }
        if (entry.kind < HX_SNAPB_SCENE) {
            HX_TRY(blame(work, i, &entry, read_blocks(work, i, &entry)));
        }
    }
    return HX_OK;
}

hx_status hx_read_snapb(const hx_file *file, const hx_import_options *options, hx_scene *scene,
                        hx_error *err)
{
    const hx_source whole = {.file = file->path};
    unpacker work = {.file = file, .options = options, .scene = scene, .err = err};
    hx_snapb_entry entry;
    HX_TRY(hx_located(hx_read_header(file->bytes, &work.entry_count, err), whole, err));
    for (size_t i = 0; i < work.entry_count; i++) {
        HX_TRY(blame(&work, i, &entry, survey_entry(&work, i, &entry)));
    }
    if (work.kinds[HX_SNAPB_SCENE].entries == 0) {
        return hx_fail_at(err, HX_ERROR_INVALID, whole, "byte %d: the directory has no SCEN entry",
                          HX_SNAPB_HEADER_BYTES);
    }
    const hx_status status = read_contents(&work);
    hx_release(NULL, work.uses);
    return status;
}
