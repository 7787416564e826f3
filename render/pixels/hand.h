/* The player's hand, and what it holds. */
#ifndef HX_PIXELS_HAND_H
#define HX_PIXELS_HAND_H

#include "render/marks/stencil.h"

void hx_hand_draw(hx_stencil *stencil, const hx_canvas *canvas, const hx_thing *held);

#endif
