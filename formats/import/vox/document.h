/* All that a file says, gathered before any of it is resolved: chunks come in any order. */
#ifndef HX_IMPORT_VOX_DOCUMENT_H
#define HX_IMPORT_VOX_DOCUMENT_H

#include "formats/import/vox/palette.h"
#include "formats/import/vox/transform.h"
#include "render/base/memory.h"

typedef struct hx_vox_voxel {
    uint8_t x, y, z, color;
} hx_vox_voxel;

typedef struct hx_vox_model {
    hx_ivec3 size;
    const hx_vox_voxel *voxels; /* in the file's bytes */
    size_t voxel_count;
} hx_vox_model;

typedef enum hx_vox_node_kind { HX_VOX_TRANSFORM, HX_VOX_GROUP, HX_VOX_SHAPE } hx_vox_node_kind;

/* As it stands in the animation's first frame. */
typedef struct hx_vox_node {
    int32_t id;
    hx_vox_node_kind kind;
    hx_vox_place place;
    hx_bytes children; /* node ids, in the file's bytes */
    hx_vox_transform transform;
    int32_t layer, model;
    bool hidden;
} hx_vox_node;

typedef struct hx_vox_document {
    int32_t version;
    hx_vox_palette palette;
    HX_ARRAY(hx_vox_model) models;
    HX_ARRAY(hx_vox_node) nodes;     /* in order of id */
    HX_ARRAY(int32_t) hidden_layers; /* in order */
    hx_ivec3 next_size;              /* from a SIZE chunk that waits for its voxels */
    bool has_next_size;
    bool has_keyframes, has_compressed_models;
    size_t ignored_bytes; /* after the last chunk */
} hx_vox_document;

/* `document` starts zeroed, points into `bytes`, and is released whether or not this succeeds. */
hx_status hx_vox_read_document(hx_bytes bytes, hx_vox_document *document, hx_error *err);
void hx_vox_release_document(hx_vox_document *document);

/* NULL if there is none. */
const hx_vox_node *hx_vox_find_node(const hx_vox_document *document, int32_t id);
bool hx_vox_layer_is_hidden(const hx_vox_document *document, int32_t layer);

#endif
