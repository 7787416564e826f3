/* The density ramps: ten glyphs each, from the most ink to the least. */
#ifndef HX_DISPLAY_RAMPS_H
#define HX_DISPLAY_RAMPS_H

#include <uchar.h>

#include "render/frame/tones.h"

const char16_t *hx_density_ramp(hx_glyph_set glyphs, int32_t ramp);
/* With no colour a glyph's ink is all the brightness there is, and its shape tells a level surface
 * from a wall. */
const char16_t *hx_plain_ramp(hx_glyph_set glyphs, bool level);

#endif
