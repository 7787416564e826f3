/* The colours that a terminal with a palette can show, as xterm shows them. */
#ifndef HX_COLOR_TERMINAL_H
#define HX_COLOR_TERMINAL_H

#include "render/color/srgb.h"

enum { HX_MOST_CANDIDATES = 16 };

/* Lists the entries worth trying for a colour, and returns how many. In 256 colours they are the
 * corners of its cell of the cube and the nearest grey; the first 16, which follow the user's
 * theme, are left alone. `depth` is HX_COLOR_256 or HX_COLOR_16. */
int32_t hx_terminal_candidates(hx_color_depth depth, hx_rgb color,
                               hx_cell_color candidates[HX_MOST_CANDIDATES]);

/* How unlike `wanted` a colour looks. A wrong hue counts for more than a paler one. */
int32_t hx_color_error(hx_rgb wanted, hx_rgb shown);

/* The nearest colour at any depth but HX_COLOR_NONE. */
hx_cell_color hx_terminal_color(hx_color_depth depth, hx_rgb color);

#endif
