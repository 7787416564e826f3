/* The palettes' colours for things that must be told apart. */
#ifndef HX_COLOR_PALETTE_H
#define HX_COLOR_PALETTE_H

#include "render/hexrender.h"

/* The colour in which a palette shows a thing of this role whose own colour is `color`. */
hx_rgb hx_palette_color(hx_palette palette, hx_role role, hx_rgb color);

#endif
