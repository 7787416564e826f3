#include "render/marks/extent.h"

hx_frustum hx_frustum_of(const hx_view *view)
{
    const hx_projector projector = hx_projector_of(view);
    const int64_t half = view->width / 2 + 2;
    return (hx_frustum){.projector = projector,
                        .axis = view->centre,
                        .far = view->far,
                        .half_width = half * projector.right.spacing,
                        .spread = (half * projector.right.spread) >> HX_STEP_BITS};
}

bool hx_frustum_nears(const hx_frustum *frustum, hx_vec3 point, hx_fixed radius)
{
    const hx_vec3 offset = hx_vec3_subtract(point, frustum->axis.origin);
    const int64_t depth = hx_vec3_dot(offset, frustum->axis.direction);
    const int64_t aside = hx_vec3_dot(offset, frustum->projector.right.unit);
    return depth + radius > 0 && depth - radius < frustum->far &&
           (aside < 0 ? -aside : aside) - radius <=
               frustum->half_width + (((depth + radius) * frustum->spread) >> 16);
}
