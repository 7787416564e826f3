/* Making one cell show a tone: choosing its glyph, and making up in colour for the ink it lacks. */
#ifndef HX_DISPLAY_INK_H
#define HX_DISPLAY_INK_H

#include "render/color/srgb.h"
#include "render/frame/tones.h"

typedef struct hx_inks {
    hx_style style;
    hx_rgb fog; /* sparse glyphs lie on a ground this bright, and so vanish into it */
} hx_inks;

/* Whether both make the same cell of every tone. */
static inline bool hx_inks_agree(const hx_inks *a, const hx_inks *b)
{
    return a->fog == b->fog && a->style.depth == b->style.depth &&
           a->style.glyphs == b->style.glyphs;
}

/* `grain` has no material. */
hx_cell hx_ink_density(const hx_inks *inks, hx_rgb tone, int32_t grain);
/* A glyph in a lit colour, on that colour's dark partner. */
hx_cell hx_ink_glyph(const hx_inks *inks, uint16_t glyph, hx_linear product);
/* A glyph in the colours given, as the style can show them. */
hx_cell hx_ink_cell(const hx_inks *inks, uint16_t glyph, hx_rgb fg, hx_rgb bg, bool bold);

static inline int32_t hx_brightest_byte(hx_rgb color)
{
    return hx_max(hx_max(hx_rgb_channel(color, 0), hx_rgb_channel(color, 1)),
                  hx_rgb_channel(color, 2));
}

/* A quarter of the product, with no sRGB encoding: far darker than the product looks. */
hx_rgb hx_dark_partner(hx_linear product);

#endif
