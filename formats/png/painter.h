/* Cells to a PNG's compressed scanlines (8-bit RGB), without ever drawing the pixels. */
#ifndef HX_FORMATS_PNG_PAINTER_H
#define HX_FORMATS_PNG_PAINTER_H

#include "formats/io.h"

typedef struct hx_cell_area {
    int32_t column, row, columns, rows;
} hx_cell_area;

typedef struct hx_painter hx_painter;

/* For areas up to `columns` wide. NULL if memory is short. */
hx_painter *hx_painter_create(int32_t columns);
void hx_painter_destroy(hx_painter *painter);
/* Writes one zlib stream, in pieces of bounded size. */
hx_status hx_painter_write(hx_painter *painter, const hx_frame *frame, hx_cell_area area,
                           hx_sink sink, hx_error *err);

#endif
