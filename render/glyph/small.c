#include "render/glyph/small.h"

#include "render/glyph/small.inc"

const hx_small_font hx_font_5x8 = {5, 8, rows_5x8};
const hx_small_font hx_font_6x10 = {6, 10, rows_6x10};

bool hx_small_font_inks(const hx_small_font *font, uint32_t glyph, int32_t x, int32_t y)
{
    const int32_t place = (glyph >= ' ' && glyph <= '~' ? (int32_t)glyph : '?') - ' ';
    return (font->rows[place * font->height + y] << x & 0x80) != 0;
}
