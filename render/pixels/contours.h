/* Finding the samples at which one surface gives way to another. */
#ifndef HX_PIXELS_CONTOURS_H
#define HX_PIXELS_CONTOURS_H

#include "render/canvas/canvas.h"

/* Sets every pigment of the canvas's plate. `surfaces` has a word for each pixel, and is kept from
 * frame to frame: where a lattice finds an edge between two samples, it says at which pixel. */
void hx_contours_find(const hx_canvas *canvas, uint32_t *surfaces);

#endif
