/* A quick test of what could be in the picture. */
#ifndef HX_MARKS_EXTENT_H
#define HX_MARKS_EXTENT_H

#include "render/frame/rect.h"
#include "render/query/view.h"

/* Lengths are in voxels. */
typedef struct hx_frustum {
    hx_projector projector;
    hx_ray axis;
    hx_fixed far;
    int64_t half_width, spread; /* at the origin, and its growth with depth */
} hx_frustum;

hx_frustum hx_frustum_of(const hx_view *view);
/* False if nothing within `radius` of the point is between the view's sides, near and far. */
bool hx_frustum_nears(const hx_frustum *frustum, hx_vec3 point, hx_fixed radius);

#endif
