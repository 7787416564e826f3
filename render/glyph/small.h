/* The fonts of the pixel displays. They hold printable ASCII. */
#ifndef HX_GLYPH_SMALL_H
#define HX_GLYPH_SMALL_H

#include "render/hexrender.h"

typedef struct hx_small_font {
    int32_t width, height;
    const uint8_t *rows;
} hx_small_font;

extern const hx_small_font hx_font_5x8, hx_font_6x10;

/* Any other glyph is a question mark. */
bool hx_small_font_inks(const hx_small_font *font, uint32_t glyph, int32_t x, int32_t y);

#endif
