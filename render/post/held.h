/* The player's hand, with the enlarged glyph of what it holds. */
#ifndef HX_POST_HELD_H
#define HX_POST_HELD_H

#include "render/post/screen.h"

void hx_held_draw(hx_canvas *canvas, const hx_thing *held);

#endif
