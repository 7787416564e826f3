/* The flames of torches, and their sconces. */
#ifndef HX_OVERLAY_TORCHES_H
#define HX_OVERLAY_TORCHES_H

#include "render/overlay/pen.h"
#include "render/shade/flames.h"

void hx_torches_draw(const hx_pen *pen, const hx_flames *flames);

#endif
