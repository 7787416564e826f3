/* Boxes of whole voxels. */
#ifndef HX_BASE_BOX_H
#define HX_BASE_BOX_H

#include "render/base/fixed.h"

static inline hx_box hx_box_of_voxel(hx_ivec3 voxel)
{
    return (hx_box){voxel, {{voxel.x + 1, voxel.y + 1, voxel.z + 1}}};
}

static inline hx_vec3 hx_voxel_centre(hx_ivec3 voxel)
{
    return (hx_vec3){{voxel.x * HX_ONE + HX_ONE / 2, voxel.y * HX_ONE + HX_ONE / 2,
                      voxel.z * HX_ONE + HX_ONE / 2}};
}

static inline hx_vec3 hx_box_middle(hx_box box)
{
    return (hx_vec3){{(box.from.x + box.to.x) * (HX_ONE / 2),
                      (box.from.y + box.to.y) * (HX_ONE / 2),
                      (box.from.z + box.to.z) * (HX_ONE / 2)}};
}

static inline bool hx_box_is_empty(hx_box box)
{
    return box.from.x >= box.to.x || box.from.y >= box.to.y || box.from.z >= box.to.z;
}

static inline hx_ivec3 hx_box_size(hx_box box)
{
    return (hx_ivec3){{box.to.x - box.from.x, box.to.y - box.from.y, box.to.z - box.from.z}};
}

static inline int64_t hx_box_volume(hx_box box)
{
    const hx_ivec3 size = hx_box_size(box);
    return hx_box_is_empty(box) ? 0 : (int64_t)size.x * size.y * size.z;
}

static inline bool hx_box_holds(hx_box box, hx_ivec3 voxel)
{
    return voxel.x >= box.from.x && voxel.x < box.to.x && voxel.y >= box.from.y &&
           voxel.y < box.to.y && voxel.z >= box.from.z && voxel.z < box.to.z;
}

static inline bool hx_box_encloses(hx_box outer, hx_box inner)
{
    return inner.from.x >= outer.from.x && inner.to.x <= outer.to.x &&
           inner.from.y >= outer.from.y && inner.to.y <= outer.to.y &&
           inner.from.z >= outer.from.z && inner.to.z <= outer.to.z;
}

static inline hx_box hx_box_intersect(hx_box a, hx_box b)
{
    for (int axis = 0; axis < 3; axis++) {
        a.from.axis[axis] = hx_max(a.from.axis[axis], b.from.axis[axis]);
        a.to.axis[axis] = hx_min(a.to.axis[axis], b.to.axis[axis]);
    }
    return a;
}

/* Neither is empty. */
static inline bool hx_boxes_overlap(hx_box a, hx_box b)
{
    return a.from.x < b.to.x && b.from.x < a.to.x && a.from.y < b.to.y && b.from.y < a.to.y &&
           a.from.z < b.to.z && b.from.z < a.to.z;
}

/* The smallest box around both; an empty one adds nothing. */
static inline hx_box hx_box_join(hx_box a, hx_box b)
{
    if (hx_box_is_empty(a) || hx_box_is_empty(b)) {
        return hx_box_is_empty(b) ? a : b;
    }
    for (int axis = 0; axis < 3; axis++) {
        a.from.axis[axis] = hx_min(a.from.axis[axis], b.from.axis[axis]);
        a.to.axis[axis] = hx_max(a.to.axis[axis], b.to.axis[axis]);
    }
    return a;
}

static inline hx_box hx_box_grow(hx_box box, int32_t margin)
{
    for (int axis = 0; axis < 3; axis++) {
        box.from.axis[axis] -= margin;
        box.to.axis[axis] += margin;
    }
    return box;
}

/* Steps `voxel` through a box that is not empty, x fastest. False after the last one. */
static inline bool hx_box_next(hx_box box, hx_ivec3 *voxel)
{
    for (int axis = 0; axis < 3; axis++) {
        if (++voxel->axis[axis] < box.to.axis[axis]) {
            return true;
        }
        voxel->axis[axis] = box.from.axis[axis];
    }
    return false;
}

#endif
