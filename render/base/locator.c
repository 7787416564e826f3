#include "render/base/locator.h"

#include <string.h>

/* Fewer than this to a square, and finding the squares costs more than testing the points. */
enum { POINTS_A_SQUARE = 4 };

static size_t square_of(const hx_locator *locator, hx_ivec3 point)
{
    const int32_t column = (point.x - locator->bounds.from.x) >> locator->shift;
    const int32_t row = (point.y - locator->bounds.from.y) >> locator->shift;
    return (size_t)row * (size_t)locator->columns + (size_t)column;
}

bool hx_locator_fill(hx_locator *locator, const hx_allocator *allocator, size_t count,
                     hx_point_at *point_at, const void *context)
{
    locator->bounds = (hx_box){0};
    if (count == 0) {
        return true;
    }
    if (!HX_RESERVE(allocator, locator->points, count) ||
        !HX_RESERVE(allocator, locator->starts, count / POINTS_A_SQUARE + 2)) {
        return false;
    }
    for (size_t i = 0; i < count; i++) {
        locator->bounds = hx_box_join(locator->bounds, hx_box_of_voxel(point_at(context, i)));
    }
    const hx_ivec3 size = hx_box_size(locator->bounds);
    size_t squares = SIZE_MAX;
    for (locator->shift = -1; squares > count / POINTS_A_SQUARE + 1;) {
        locator->shift++;
        locator->columns = ((size.x - 1) >> locator->shift) + 1;
        squares = (size_t)locator->columns * (size_t)(((size.y - 1) >> locator->shift) + 1);
    }
    /* A counting sort. */
    uint32_t *starts = memset(locator->starts.items, 0, (squares + 1) * sizeof *starts);
    for (size_t i = 0; i < count; i++) {
        starts[square_of(locator, point_at(context, i))]++;
    }
    for (size_t square = 1; square <= squares; square++) {
        starts[square] += starts[square - 1];
    }
    for (size_t i = count; i-- > 0;) {
        locator->points.items[--starts[square_of(locator, point_at(context, i))]] = (uint32_t)i;
    }
    return true;
}

void hx_locator_release(hx_locator *locator, const hx_allocator *allocator)
{
    hx_release(allocator, locator->starts.items);
    hx_release(allocator, locator->points.items);
    *locator = (hx_locator){0};
}
