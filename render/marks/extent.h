/* Parts of the picture, and a quick test of what could be in it. */
#ifndef HX_MARKS_EXTENT_H
#define HX_MARKS_EXTENT_H

#include "render/query/view.h"

typedef struct hx_site {
    int32_t column, row;
} hx_site;

/* Of samples or of cells. `right` and `bottom` are excluded. */
typedef struct hx_rect {
    int32_t left, top, right, bottom;
} hx_rect;

static inline bool hx_rect_is_empty(hx_rect area)
{
    return area.left >= area.right || area.top >= area.bottom;
}

/* `more` is not empty. */
static inline hx_rect hx_rect_join(hx_rect area, hx_rect more)
{
    return hx_rect_is_empty(area)
               ? more
               : (hx_rect){hx_min(area.left, more.left), hx_min(area.top, more.top),
                           hx_max(area.right, more.right), hx_max(area.bottom, more.bottom)};
}

static inline hx_rect hx_rect_within(hx_rect area, hx_rect limit)
{
    return (hx_rect){hx_max(area.left, limit.left), hx_max(area.top, limit.top),
                     hx_min(area.right, limit.right), hx_min(area.bottom, limit.bottom)};
}

/* Lengths are in voxels. */
typedef struct hx_frustum {
    hx_ray axis;
    hx_vec3 right;
    hx_fixed far;
    int64_t half_width, spread; /* at the origin, and its growth with depth */
} hx_frustum;

hx_frustum hx_frustum_of(const hx_view *view);
/* False if nothing within `radius` of the point is between the view's sides, near and far. */
bool hx_frustum_nears(const hx_frustum *frustum, hx_vec3 point, hx_fixed radius);

#endif
