/* What makes a door read as one: its frame, bands, handle and lock, painted on the voxels. */
#ifndef HX_MARKS_DOORS_H
#define HX_MARKS_DOORS_H

#include "render/canvas/canvas.h"

void hx_doors_draw(hx_canvas *canvas);

#endif
