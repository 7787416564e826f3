/* A pixel display's picture as a PNG's indexed scanlines. A wide pixel is written as several. */
#ifndef HX_FORMATS_PNG_BITMAP_H
#define HX_FORMATS_PNG_BITMAP_H

#include "formats/png/painter.h"

static inline int32_t hx_bitmap_bit_depth(const hx_bitmap *bitmap)
{
    return bitmap->color_count > 2 ? 4 : 1;
}

/* Writes one zlib stream, in one piece. `area` is in the display's pixels. */
hx_status hx_bitmap_deflate(const hx_bitmap *bitmap, hx_cell_area area, hx_sink sink,
                            hx_error *err);

#endif
