/* The tactical view on a pixel display. */
#ifndef HX_PIXELS_CHART_H
#define HX_PIXELS_CHART_H

#include "render/canvas/canvas.h"

/* Whatever the slice cuts, and the way that the player faces. */
void hx_chart_draw(const hx_canvas *canvas);

#endif
