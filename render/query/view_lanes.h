/* hx_view_ray for a vector of samples in a row. */
#ifndef HX_QUERY_VIEW_LANES_H
#define HX_QUERY_VIEW_LANES_H

#include "render/base/lanes.h"
#include "render/query/view.h"

typedef struct hx_ray_lanes {
    hx_lanes origin, direction;
} hx_ray_lanes;

/* One axis of the rays from (x, y) rightwards. */
HX_INLINE hx_ray_lanes hx_view_rays(const hx_view *view, int32_t x, int32_t y, int axis)
{
    const hx_lanes right = 2 * hx_count_from(x) + (1 - view->width);
    const int32_t below = 2 * y + 1 - view->height;
    const hx_lanes shift =
        right * view->across.origin.axis[axis] + below * view->down.origin.axis[axis];
    const hx_lanes turn =
        right * view->across.direction.axis[axis] + below * view->down.direction.axis[axis];
    return (hx_ray_lanes){view->centre.origin.axis[axis] + (shift >> 1),
                          view->centre.direction.axis[axis] + view->shear.axis[axis] +
                              (turn >> (HX_STEP_BITS + 1))};
}

#endif
