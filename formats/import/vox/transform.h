/* The 48 rotations and mirrors of a cube, with a translation. */
#ifndef HX_IMPORT_VOX_TRANSFORM_H
#define HX_IMPORT_VOX_TRANSFORM_H

#include "render/hexrender.h"

/* Axis i of the result is `sign[i]` times axis `source[i]`, plus the translation. */
typedef struct hx_vox_transform {
    int32_t source[3], sign[3];
    hx_ivec3 translation;
} hx_vox_transform;

enum { HX_VOX_NO_ROTATION = 4 };
#define HX_VOX_IDENTITY ((hx_vox_transform){{0, 1, 2}, {1, 1, 1}, {{0, 0, 0}}})

/* Sets the rotation from a file's packed byte. False if that is not one of the 48. */
bool hx_vox_set_rotation(hx_vox_transform *transform, int32_t packed);
/* `child` first, then `parent`. */
hx_vox_transform hx_vox_combine(const hx_vox_transform *parent, const hx_vox_transform *child);
/* Turns a shape's transform into one from the model's voxel indices to the world's. */
hx_vox_transform hx_vox_about_pivot(const hx_vox_transform *shape, hx_ivec3 model_size);

static inline hx_ivec3 hx_vox_apply(const hx_vox_transform *transform, hx_ivec3 point)
{
    hx_ivec3 result = transform->translation;
    for (int axis = 0; axis < 3; axis++) {
        result.axis[axis] += transform->sign[axis] * point.axis[transform->source[axis]];
    }
    return result;
}

#endif
