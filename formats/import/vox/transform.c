#include "formats/import/vox/transform.h"

bool hx_vox_set_rotation(hx_vox_transform *transform, int32_t packed)
{
    const int32_t first = packed & 3;
    const int32_t second = (packed >> 2) & 3;
    if (packed < 0 || packed > 127 || first == 3 || second == 3 || first == second) {
        return false;
    }
    transform->source[0] = first;
    transform->source[1] = second;
    transform->source[2] = 3 - first - second;
    for (int axis = 0; axis < 3; axis++) {
        transform->sign[axis] = (packed & (16 << axis)) != 0 ? -1 : 1;
    }
    return true;
}

hx_vox_transform hx_vox_combine(const hx_vox_transform *parent, const hx_vox_transform *child)
{
    hx_vox_transform both = {.translation = hx_vox_apply(parent, child->translation)};
    for (int axis = 0; axis < 3; axis++) {
        both.source[axis] = child->source[parent->source[axis]];
        both.sign[axis] = parent->sign[axis] * child->sign[parent->source[axis]];
    }
    return both;
}

hx_vox_transform hx_vox_about_pivot(const hx_vox_transform *shape, hx_ivec3 model_size)
{
    hx_vox_transform placing = *shape;
    for (int axis = 0; axis < 3; axis++) {
        const int32_t pivot = model_size.axis[shape->source[axis]] / 2;
        /* The pivot is a corner, so a mirrored voxel's lowest corner was its highest. */
        placing.translation.axis[axis] += shape->sign[axis] > 0 ? -pivot : pivot - 1;
    }
    return placing;
}
