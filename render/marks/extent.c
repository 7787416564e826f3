#include "render/marks/extent.h"

hx_frustum hx_frustum_of(const hx_view *view)
{
    const hx_vec3 step = hx_vec3_add(view->across.origin, view->across.direction);
    const hx_fixed length = hx_max(hx_vec3_length(step), 1);
    const int64_t half = view->width / 2 + 2;
    return (hx_frustum){
        .axis = view->centre,
        .right = {{hx_div(step.x, length), hx_div(step.y, length), hx_div(step.z, length)}},
        .far = view->far,
        .half_width = half * hx_vec3_length(view->across.origin),
        .spread = (half * hx_vec3_length(view->across.direction)) >> HX_STEP_BITS};
}

bool hx_frustum_nears(const hx_frustum *frustum, hx_vec3 point, hx_fixed radius)
{
    const hx_vec3 offset = hx_vec3_subtract(point, frustum->axis.origin);
    const int64_t depth = hx_vec3_dot(offset, frustum->axis.direction);
    const int64_t aside = hx_vec3_dot(offset, frustum->right);
    return depth + radius > 0 && depth - radius < frustum->far &&
           (aside < 0 ? -aside : aside) - radius <=
               frustum->half_width + (((depth + radius) * frustum->spread) >> 16);
}
