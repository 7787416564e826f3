/* Places in a picture, and parts of it. */
#ifndef HX_FRAME_RECT_H
#define HX_FRAME_RECT_H

#include "render/base/fixed.h"

typedef struct hx_site {
    int32_t column, row;
} hx_site;

/* Of samples or of cells. `right` and `bottom` are excluded. */
typedef struct hx_rect {
    int32_t left, top, right, bottom;
} hx_rect;

static inline hx_rect hx_frame_rect(const hx_frame *frame)
{
    return (hx_rect){0, 0, frame->columns, frame->rows};
}

static inline bool hx_rect_is_empty(hx_rect area)
{
    return area.left >= area.right || area.top >= area.bottom;
}

static inline bool hx_rect_holds(hx_rect area, hx_site site)
{
    return site.column >= area.left && site.column < area.right && site.row >= area.top &&
           site.row < area.bottom;
}

static inline bool hx_rect_encloses(hx_rect outer, hx_rect inner)
{
    return hx_rect_is_empty(inner) || (inner.left >= outer.left && inner.right <= outer.right &&
                                       inner.top >= outer.top && inner.bottom <= outer.bottom);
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

#endif
