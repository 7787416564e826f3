/* Flattening the scene graph into a list of placed models. */
#ifndef HX_IMPORT_VOX_GRAPH_H
#define HX_IMPORT_VOX_GRAPH_H

#include "formats/import/vox/document.h"

typedef struct hx_vox_instance {
    size_t model;
    hx_vox_transform transform; /* from the model's voxel indices to the world's */
} hx_vox_instance;

typedef struct hx_vox_layout {
    HX_ARRAY(hx_vox_instance) instances; /* the visible ones, in the graph's order */
    size_t hidden_branches;
} hx_vox_layout;

/* `layout` starts zeroed; its array is the caller's to release, whether or not this succeeds. */
hx_status hx_vox_lay_out(const hx_vox_document *document, hx_vox_layout *layout, hx_error *err);

#endif
