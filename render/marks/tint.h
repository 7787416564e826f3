/* The colours of a mark's own glyph. */
#ifndef HX_MARKS_TINT_H
#define HX_MARKS_TINT_H

#include "render/marks/sighting.h"

/* Its colour in the style's palette, made light enough to read on a dark backing. */
hx_rgb hx_mark_color(const hx_style *style, const hx_sighting *seen);
/* A glyph in that colour and the thing's light, on its backing, with no less contrast than that
 * light and the game's verdict promise. */
hx_cell hx_mark_cell(const hx_canvas *canvas, const hx_sighting *seen, uint16_t glyph,
                     hx_rgb color);

#endif
