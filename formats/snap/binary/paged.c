#include "formats/snap/binary/paged.h"

#include <stdlib.h>
#include <string.h>

#include "formats/snap/binary/block.h"
#include "render/base/error.h"
#include "render/base/memory.h"

typedef struct listing {
    hx_snapb_entry entry;
    size_t index;
} listing;

struct hx_paged_file {
    const hx_allocator *allocator;
    hx_scene *scene; /* its owner */
    hx_backing backing;
    uint8_t *copy; /* of the whole file, if there is no backing */
    hx_name_table names;
    uint64_t material_bits[64]; /* for each bit of the names */
    HX_ARRAY(listing) layers[HX_SNAPB_LIGHT + 1];
};

static int compare_to_listing(const void *number, const void *item)
{
    const size_t wanted = *(const size_t *)number, first = ((const listing *)item)->entry.first;
    return (wanted > first) - (wanted < first);
}

static hx_status fetch(const hx_paged_file *paged, const hx_snapb_entry *entry, hx_block *block,
                       hx_error *err)
{
    uint8_t stored[2 * HX_MAX_BLOCK_BYTES];
    if (paged->copy == NULL) {
        HX_TRY(
            paged->backing.read(paged->backing.context, entry->offset, stored, entry->stored, err));
    }
    return hx_unpack_block(paged->scene, &paged->names, entry,
                           paged->copy != NULL ? paged->copy + entry->offset : stored, block, err);
}

static hx_status read_block(void *context, hx_layer layer, hx_block *block, hx_error *err)
{
    const hx_paged_file *paged = context;
    const listing *found = bsearch(&block->number, paged->layers[layer].items,
                                   paged->layers[layer].count, sizeof *found, compare_to_listing);
    return hx_blame_entry(NULL, hx_chunk_kind_names[layer], found->index, &found->entry,
                          fetch(paged, &found->entry, block, err), err);
}

static void destroy(void *context)
{
    hx_paged_file *paged = context;
    hx_backing_close(&paged->backing);
    for (size_t layer = 0; layer < HX_COUNT(paged->layers); layer++) {
        hx_release(paged->allocator, paged->layers[layer].items);
    }
    hx_release(paged->allocator, paged->copy);
    hx_release(paged->allocator, paged);
}

hx_status hx_page_from_file(hx_scene *scene, hx_bytes file, const hx_name_table *names,
                            const hx_import_options *options, hx_paged_file **paged, hx_error *err)
{
    hx_paged_file *made = hx_allocate(options->allocator, 1, sizeof *made);
    if (made == NULL) {
        return hx_fail_memory(err);
    }
    *made = (hx_paged_file){.allocator = options->allocator, .scene = scene, .names = *names};
    const hx_block_source source = {read_block,       destroy,      made,
                                    names->materials, names->count, hx_import_memory(options)};
    const hx_status status = hx_scene_set_source(scene, &source, err);
    if (status != HX_OK) {
        destroy(made);
        return status;
    }
    for (size_t name = 0; name < names->count; name++) {
        made->material_bits[name % 64] |= hx_material_bit(names->materials[name]);
    }
    *paged = made;
    if (options->backing != NULL && options->backing->read != NULL) {
        made->backing = *options->backing;
        *options->backing = (hx_backing){0};
        return HX_OK;
    }
    made->copy = hx_allocate(options->allocator, file.size, 1);
    if (made->copy == NULL) {
        return hx_fail_memory(err);
    }
    memcpy(made->copy, file.data, file.size);
    return HX_OK;
}

hx_status hx_paged_file_add(hx_paged_file *paged, size_t index, const hx_snapb_entry *entry,
                            hx_error *err)
{
    if (!HX_PUSH(paged->allocator, paged->layers[entry->kind], ((listing){*entry, index}))) {
        return hx_fail_memory(err);
    }
    uint64_t materials = 0;
    for (uint64_t bits = entry->uses != UINT64_MAX ? entry->uses : 0; bits != 0; bits &= bits - 1) {
        materials |= paged->material_bits[__builtin_ctzll(bits)];
    }
    return hx_scene_defer_block(paged->scene, (hx_layer)entry->kind, entry->first, materials, err);
}
