/* A byte for each cell of a plan, row by row, and flood fills over them. */
#ifndef HX_GRID_SHEET_H
#define HX_GRID_SHEET_H

#include "render/base/memory.h"

typedef struct hx_sheet {
    int32_t width, height;
    uint8_t *cells;
    int32_t *queue;
} hx_sheet;

/* All zero. Release it even after a failure. */
hx_status hx_sheet_init(hx_sheet *sheet, int32_t width, int32_t height, hx_error *err);
void hx_sheet_release(hx_sheet *sheet);

/* 0 past the edges. */
static inline uint8_t hx_sheet_at(const hx_sheet *sheet, int32_t x, int32_t y)
{
    const bool inside = x >= 0 && y >= 0 && x < sheet->width && y < sheet->height;
    return inside ? sheet->cells[y * sheet->width + x] : 0;
}

/* Gives `value` to a cell that has another, not 0, and to all that are joined to it side by side
 * and had the same. Returns how many; `queue` lists them, nearest first. */
int32_t hx_sheet_flood(hx_sheet *sheet, int32_t cell, uint8_t value);

#endif
