/* The tactical view on a pixel display. */
#ifndef HX_PIXELS_CHART_H
#define HX_PIXELS_CHART_H

#include "render/canvas/canvas.h"

/* Enlarges a plan in which the whole of a level would be small. */
void hx_chart_fit(hx_placement *placement, hx_box level);
/* Whatever the slice cuts, and the way that the player faces. */
void hx_chart_draw(const hx_canvas *canvas);

#endif
