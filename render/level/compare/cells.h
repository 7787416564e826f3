/* How one cell differs between two frames. */
#ifndef HX_LEVEL_COMPARE_CELLS_H
#define HX_LEVEL_COMPARE_CELLS_H

#include "render/compare.h"

typedef enum hx_cell_change {
    HX_CELL_SAME,
    HX_CELL_TOLERATED,
    HX_CELL_RECOLORED,
    HX_CELL_REDRAWN,
    HX_CELL_UNMATCHED,
    HX_CELL_ABSENT, /* from both */
} hx_cell_change;

hx_cell_change hx_cell_change_at(const hx_frame *before, const hx_frame *after, int32_t column,
                                 int32_t row, int32_t threshold);

/* In cells, or in pixels if it has those. */
typedef struct hx_extent {
    int32_t columns, rows;
} hx_extent;

static inline hx_extent hx_extent_of(const hx_frame *frame)
{
    return frame->bitmap.pixels != NULL ? (hx_extent){frame->bitmap.width, frame->bitmap.height}
                                        : (hx_extent){frame->columns, frame->rows};
}

#endif
