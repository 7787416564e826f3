/* From a plate to black and white. */
#ifndef HX_PIXELS_DITHER_H
#define HX_PIXELS_DITHER_H

#include "render/canvas/plate.h"

/* Writes the pixels of the plate's lattice, and no others. */
typedef void hx_dither(const hx_plate *plate, bool daylight, const hx_bitmap *screen,
                       hx_site corner);
hx_dither hx_dither_baseline, hx_dither_avx2;

#endif
