/* A grid, seen from above, that finds which of many points are near a place. */
#ifndef HX_BASE_LOCATOR_H
#define HX_BASE_LOCATOR_H

#include "render/base/box.h"
#include "render/base/memory.h"

/* Zero it to start. Coordinates are whole numbers, in any unit. */
typedef struct hx_locator {
    hx_box bounds;
    int32_t shift, columns;    /* a square's side is 1 << shift */
    HX_ARRAY(uint32_t) starts; /* in `points`, for each square and one past the last */
    HX_ARRAY(uint32_t) points;
} hx_locator;

typedef hx_ivec3 hx_point_at(const void *context, size_t index);

/* Replaces what it held. False if memory is short. */
bool hx_locator_fill(hx_locator *locator, const hx_allocator *allocator, size_t count,
                     hx_point_at *point_at, const void *context);
void hx_locator_release(hx_locator *locator, const hx_allocator *allocator);

/* Gives every point over or under a box, and some others near it, in no useful order. */
typedef struct hx_search {
    const hx_locator *locator;
    int32_t west, east, row, north; /* in squares; the far edges are excluded */
    uint32_t next, end;
} hx_search;

static inline hx_search hx_search_begin(const hx_locator *locator, hx_box box)
{
    const hx_box bounds = locator->bounds;
    box.from.z = bounds.from.z;
    box.to.z = bounds.to.z;
    box = hx_box_intersect(box, bounds);
    if (hx_box_is_empty(box)) {
        return (hx_search){.locator = locator};
    }
    const int32_t shift = locator->shift;
    return (hx_search){.locator = locator,
                       .west = (box.from.x - bounds.from.x) >> shift,
                       .east = ((box.to.x - 1 - bounds.from.x) >> shift) + 1,
                       .row = (box.from.y - bounds.from.y) >> shift,
                       .north = ((box.to.y - 1 - bounds.from.y) >> shift) + 1};
}

static inline bool hx_search_next(hx_search *search, uint32_t *index)
{
    const hx_locator *locator = search->locator;
    while (search->next == search->end) {
        if (search->row == search->north) {
            return false;
        }
        const uint32_t *starts = locator->starts.items + search->row++ * locator->columns;
        search->next = starts[search->west];
        search->end = starts[search->east];
    }
    *index = locator->points.items[search->next++];
    return true;
}

#endif
