/* The colours of marks. */
#ifndef HX_MARKS_TINT_H
#define HX_MARKS_TINT_H

#include "render/marks/stencil.h"

/* A thing's plain glyph, in its colour and light, on a dark backing. Its contrast is at least what
 * that light and the game's verdict promise. */
hx_cell hx_badge_cell(const hx_canvas *canvas, const hx_sighting *seen, uint16_t glyph,
                      int32_t beat);
/* A colour in a thing's light. */
hx_rgb hx_dimmed(const hx_sighting *seen, hx_rgb color);
hx_cell hx_halves_cell(const hx_inks *inks, hx_rgb upper, hx_rgb lower);

/* One thing's dyes, each worked out when it is first needed. */
typedef struct hx_dyes {
    const hx_sighting *seen;
    hx_linear own;
    hx_rgb fog;
    hx_fixed fog_share;
    uint64_t known;
    hx_rgb colors[HX_DYE_COUNT * HX_SHADES];
} hx_dyes;

void hx_dyes_mix(hx_dyes *dyes, const hx_canvas *canvas, const hx_sighting *seen);
void hx_dyes_learn(hx_dyes *dyes, uint8_t pixel);

static inline hx_rgb hx_dyes_color(hx_dyes *dyes, uint8_t pixel)
{
    if ((dyes->known >> pixel & 1) == 0) {
        hx_dyes_learn(dyes, pixel);
    }
    return dyes->colors[pixel];
}

/* The ink, ground and weight for text in a dye, not yet fitted to a style. */
hx_cell hx_dyes_text(hx_dyes *dyes, int32_t dye);

#endif
