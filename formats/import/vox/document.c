#include "formats/import/vox/document.h"

#include <stdlib.h>
#include <string.h>

#include "formats/import/vox/vox.h"

enum { NO_LAYER = -1 };

/* ---- Models ---- */

static hx_status read_size(hx_vox_chunk *chunk, hx_vox_document *document, hx_error *err)
{
    for (int axis = 0; axis < 3; axis++) {
        const int32_t side = hx_vox_take_signed(chunk);
        if (side < 0 || side > HX_MAX_WORLD_SIDE) {
            return hx_vox_fail(err, HX_ERROR_INVALID, chunk->place,
                               "a model's side is %d voxels, but must be from 0 to %d", side,
                               HX_MAX_WORLD_SIDE);
        }
        document->next_size.axis[axis] = side;
    }
    document->has_next_size = true;
    return HX_OK;
}

static hx_status read_voxels(hx_vox_chunk *chunk, hx_vox_document *document, hx_error *err)
{
    _Static_assert(sizeof(hx_vox_voxel) == 4, "voxels are read where they lie in the file");
    if (!document->has_next_size) {
        return hx_vox_fail(err, HX_ERROR_SYNTAX, chunk->place, "no SIZE chunk comes before it");
    }
    document->has_next_size = false;
    const uint32_t count = hx_vox_take_unsigned(chunk);
    const hx_bytes voxels = hx_vox_take(chunk, count, sizeof(hx_vox_voxel));
    const hx_vox_model model = {document->next_size, (const hx_vox_voxel *)voxels.data, count};
    return HX_PUSH(NULL, document->models, model) ? HX_OK : hx_fail_memory(err);
}

/* ---- Nodes and layers ---- */

static hx_vox_node take_node(hx_vox_chunk *chunk, hx_vox_node_kind kind)
{
    hx_vox_node node = {
        .kind = kind, .place = chunk->place, .transform = HX_VOX_IDENTITY, .layer = NO_LAYER};
    node.id = hx_vox_take_signed(chunk);
    const hx_vox_dictionary attributes = hx_vox_take_dictionary(chunk);
    node.hidden = hx_vox_says(&attributes, "_hidden", "1");
    return node;
}

static hx_status add_node(hx_vox_document *document, const hx_vox_node *node, hx_error *err)
{
    if (document->nodes.count == HX_VOX_MAX_VISITS) {
        return hx_vox_fail(err, HX_ERROR_LIMIT, node->place, "the file has more than %d nodes",
                           HX_VOX_MAX_VISITS);
    }
    return HX_PUSH(NULL, document->nodes, *node) ? HX_OK : hx_fail_memory(err);
}

typedef struct keyframe {
    int32_t model;
    hx_vox_dictionary attributes;
} keyframe;

/* Takes a node's list of keyframes, and replaces `earliest` with the one that plays first. */
static hx_status take_keyframes(hx_vox_chunk *chunk, bool with_models, hx_vox_document *document,
                                keyframe *earliest, hx_error *err)
{
    const uint32_t count = hx_vox_take_unsigned(chunk);
    document->has_keyframes |= count > 1;
    int64_t earliest_frame = INT64_MAX;
    for (uint32_t i = 0; i < count && !chunk->overrun; i++) {
        keyframe key = {.model = with_models ? hx_vox_take_signed(chunk) : 0};
        key.attributes = hx_vox_take_dictionary(chunk);
        int32_t frame = 0;
        HX_TRY(hx_vox_numbers(&key.attributes, "_f", 1, 1, INT32_MAX, &frame, err));
        if (frame < earliest_frame) {
            earliest_frame = frame;
            *earliest = key;
        }
    }
    return HX_OK;
}

static hx_status read_transform(hx_vox_chunk *chunk, hx_vox_document *document, hx_error *err)
{
    hx_vox_node node = take_node(chunk, HX_VOX_TRANSFORM);
    node.children = hx_vox_take(chunk, 1, sizeof(int32_t));
    hx_vox_take_signed(chunk); /* reserved */
    node.layer = hx_vox_take_signed(chunk);

    keyframe key = {0};
    int32_t rotation = HX_VOX_NO_ROTATION;
    HX_TRY(take_keyframes(chunk, false, document, &key, err));
    HX_TRY(hx_vox_numbers(&key.attributes, "_t", 3, 1, HX_VOX_MAX_TRANSLATION,
                          node.transform.translation.axis, err));
    HX_TRY(hx_vox_numbers(&key.attributes, "_r", 1, 1, UINT8_MAX, &rotation, err));
    if (!hx_vox_set_rotation(&node.transform, rotation)) {
        return hx_vox_fail(err, HX_ERROR_INVALID, chunk->place,
                           "_r is %d, which is not one of the 48 rotations", rotation);
    }
    return add_node(document, &node, err);
}

static hx_status read_group(hx_vox_chunk *chunk, hx_vox_document *document, hx_error *err)
{
    hx_vox_node node = take_node(chunk, HX_VOX_GROUP);
    const uint32_t count = hx_vox_take_unsigned(chunk);
    node.children = hx_vox_take(chunk, count, sizeof(int32_t));
    return add_node(document, &node, err);
}

static hx_status read_shape(hx_vox_chunk *chunk, hx_vox_document *document, hx_error *err)
{
    hx_vox_node node = take_node(chunk, HX_VOX_SHAPE);
    keyframe key = {0};
    HX_TRY(take_keyframes(chunk, true, document, &key, err));
    node.model = key.model;
    if (key.attributes.pairs.rest.data == NULL) {
        node.kind = HX_VOX_GROUP; /* a shape with no models holds nothing, as an empty group does */
    }
    return add_node(document, &node, err);
}

static hx_status read_layer(hx_vox_chunk *chunk, hx_vox_document *document, hx_error *err)
{
    const int32_t layer = hx_vox_take_signed(chunk);
    const hx_vox_dictionary attributes = hx_vox_take_dictionary(chunk);
    if (layer == NO_LAYER || !hx_vox_says(&attributes, "_hidden", "1")) {
        return HX_OK;
    }
    return HX_PUSH(NULL, document->hidden_layers, layer) ? HX_OK : hx_fail_memory(err);
}

/* Orders nodes as well, whose id comes first. */
static int compare_ids(const void *first, const void *second)
{
    const int32_t a = *(const int32_t *)first;
    const int32_t b = *(const int32_t *)second;
    return (a > b) - (a < b);
}

static void sort_by_id(void *items, size_t count, size_t item_size)
{
    if (count > 0) {
        qsort(items, count, item_size, compare_ids);
    }
}

static const void *find_by_id(const void *items, size_t count, size_t item_size, int32_t id)
{
    return count > 0 ? bsearch(&id, items, count, item_size, compare_ids) : NULL;
}

static hx_status index_nodes(hx_vox_document *document, hx_error *err)
{
    sort_by_id(document->hidden_layers.items, document->hidden_layers.count, sizeof(int32_t));
    sort_by_id(document->nodes.items, document->nodes.count, sizeof(hx_vox_node));
    for (size_t i = 1; i < document->nodes.count; i++) {
        const hx_vox_node *a = &document->nodes.items[i - 1];
        const hx_vox_node *b = &document->nodes.items[i];
        if (a->id == b->id) {
            return hx_vox_fail(err, HX_ERROR_INVALID,
                               a->place.offset > b->place.offset ? a->place : b->place,
                               "an earlier node also has the id %d", a->id);
        }
    }
    return HX_OK;
}

const hx_vox_node *hx_vox_find_node(const hx_vox_document *document, int32_t id)
{
    return find_by_id(document->nodes.items, document->nodes.count, sizeof(hx_vox_node), id);
}

bool hx_vox_layer_is_hidden(const hx_vox_document *document, int32_t layer)
{
    return find_by_id(document->hidden_layers.items, document->hidden_layers.count, sizeof layer,
                      layer) != NULL;
}

/* ---- The container ---- */

static hx_status read_content(hx_vox_chunk *chunk, hx_vox_document *document, hx_error *err)
{
    static const struct {
        const char *id;
        hx_status (*read)(hx_vox_chunk *, hx_vox_document *, hx_error *);
    } readers[] = {
        {"SIZE", read_size},  {"XYZI", read_voxels}, {"nTRN", read_transform},
        {"nGRP", read_group}, {"nSHP", read_shape},  {"LAYR", read_layer},
    };
    const char *id = chunk->place.id;
    for (size_t i = 0; i < HX_COUNT(readers); i++) {
        if (strcmp(id, readers[i].id) == 0) {
            return readers[i].read(chunk, document, err);
        }
    }
    if (strcmp(id, "MATL") == 0) {
        return hx_vox_read_material(chunk, &document->palette, err);
    }
    if (strcmp(id, "MATT") == 0) {
        hx_vox_read_old_material(chunk, &document->palette);
    } else if (strcmp(id, "RGBA") == 0) {
        hx_vox_read_colors(chunk, &document->palette);
    } else if (strcmp(id, "TDCZ") == 0) {
        document->has_compressed_models = true;
    }
    return HX_OK;
}

/* Takes a whole chunk from what is left of a file of `file_size` bytes. */
static hx_vox_chunk take_chunk(hx_vox_chunk *file, size_t file_size, hx_bytes *children)
{
    hx_vox_chunk chunk = {.place = {"????", file_size - file->rest.size}};
    const hx_bytes id = hx_vox_take(file, 1, HX_VOX_ID_SIZE);
    for (size_t i = 0; i < HX_VOX_ID_SIZE && !file->overrun; i++) {
        if (id.data[i] >= ' ' && id.data[i] <= '~') {
            chunk.place.id[i] = (char)id.data[i];
        }
    }
    const uint32_t content_size = hx_vox_take_unsigned(file);
    const uint32_t children_size = hx_vox_take_unsigned(file);
    chunk.rest = hx_vox_take(file, content_size, 1);
    *children = hx_vox_take(file, children_size, 1);
    return chunk;
}

static hx_status fail_cut_short(hx_vox_place place, size_t file_size, hx_error *err)
{
    return hx_vox_fail(err, HX_ERROR_SYNTAX, place,
                       "it runs past the end of the file at byte %zu; the file is cut short or "
                       "damaged",
                       file_size);
}

/* Reads to the end of the file and not just to `main_end`, so that a MAIN chunk which understates
 * its size loses nothing. Only past that point may there be bytes that are not a chunk. */
static hx_status read_chunks(hx_bytes bytes, size_t start, size_t main_end,
                             hx_vox_document *document, hx_error *err)
{
    hx_vox_chunk file = {.rest = {bytes.data + start, bytes.size - start}};
    while (file.rest.size > 0) {
        hx_bytes children;
        hx_vox_chunk chunk = take_chunk(&file, bytes.size, &children);
        if (file.overrun && chunk.place.offset >= main_end && main_end > start) {
            document->ignored_bytes = bytes.size - chunk.place.offset;
            break;
        }
        if (file.overrun) {
            return fail_cut_short(chunk.place, bytes.size, err);
        }
        HX_TRY(read_content(&chunk, document, err));
        if (chunk.overrun) {
            return hx_vox_fail(err, HX_ERROR_SYNTAX, chunk.place,
                               "it is too short for what it lists; the file is damaged");
        }
    }
    return HX_OK;
}

static bool starts_with(hx_bytes bytes, const char *text)
{
    return bytes.size >= strlen(text) && memcmp(bytes.data, text, strlen(text)) == 0;
}

static hx_status check_magic(hx_bytes bytes, hx_error *err)
{
    if (starts_with(bytes, HX_VOX_MAGIC)) {
        return HX_OK;
    }
    if (bytes.size == 0) {
        return hx_fail(err, HX_ERROR_SYNTAX, "the file is empty");
    }
    if (starts_with(bytes, "version https://git-lfs")) {
        return hx_fail(err, HX_ERROR_SYNTAX,
                       "this is a Git LFS pointer and not the model; fetch it with `git lfs pull`");
    }
    return hx_fail(err, HX_ERROR_SYNTAX,
                   "not a MagicaVoxel file: it does not start with \"" HX_VOX_MAGIC
                   "\" (the Slab6 format of the same extension is not read)");
}

hx_status hx_vox_read_document(hx_bytes bytes, hx_vox_document *document, hx_error *err)
{
    HX_TRY(check_magic(bytes, err));
    hx_vox_chunk file = {.rest = bytes};
    hx_vox_take(&file, 1, strlen(HX_VOX_MAGIC));
    document->version = hx_vox_take_signed(&file);
    hx_bytes children;
    const hx_vox_place main_place = take_chunk(&file, bytes.size, &children).place;
    if (file.overrun) {
        return fail_cut_short((hx_vox_place){"MAIN", main_place.offset}, bytes.size, err);
    }
    if (strcmp(main_place.id, "MAIN") != 0) {
        return hx_vox_fail(err, HX_ERROR_SYNTAX, main_place, "the first chunk must be MAIN");
    }
    hx_vox_palette_reset(&document->palette);
    const size_t start = (size_t)(children.data - bytes.data);
    HX_TRY(read_chunks(bytes, start, start + children.size, document, err));
    return index_nodes(document, err);
}

void hx_vox_release_document(hx_vox_document *document)
{
    hx_release(NULL, document->models.items);
    hx_release(NULL, document->nodes.items);
    hx_release(NULL, document->hidden_layers.items);
}
