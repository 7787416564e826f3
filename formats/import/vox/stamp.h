/* Copying a model into the world. Files list their voxels in any order, but a world takes whole
 * rows several times faster, so the voxels are first gathered in a grid. */
#ifndef HX_IMPORT_VOX_STAMP_H
#define HX_IMPORT_VOX_STAMP_H

#include "formats/import/vox/document.h"

typedef struct hx_vox_stamp {
    hx_scene *scene;
    const hx_material_id *materials; /* by colour */
    uint8_t *cells; /* room for the largest model; all zero before and after each one */
} hx_vox_stamp;

/* `box` is tight around the transformed model. Time goes with its voxels, not with its volume. */
hx_status hx_vox_stamp_model(const hx_vox_stamp *stamp, const hx_vox_model *model,
                             const hx_vox_transform *transform, hx_box box, hx_error *err);

#endif
