#include "render/pixels/pad.h"

#include <string.h>

#include "render/pixels/words.h"

void hx_pad_fill(hx_pad pad, hx_rect part, bool white)
{
    part = hx_rect_within((hx_rect){pad.area.left + part.left, pad.area.top + part.top,
                                    pad.area.left + part.right, pad.area.top + part.bottom},
                          pad.area);
    for (int32_t y = part.top; y < part.bottom && part.left < part.right; y++) {
        memset(&pad.screen->pixels[y * pad.screen->width + part.left], white,
               (size_t)(part.right - part.left));
    }
}

void hx_pad_dot(hx_pad pad, int32_t x, int32_t y, bool white)
{
    const hx_site site = {pad.area.left + x, pad.area.top + y};
    if (hx_rect_holds(pad.area, site)) {
        pad.screen->pixels[site.row * pad.screen->width + site.column] = white;
    }
}

void hx_pad_letter(hx_pad pad, const hx_small_font *font, uint32_t glyph, hx_site corner,
                   bool white)
{
    for (int32_t y = 0; y < font->height; y++) {
        for (int32_t x = 0; x < font->width; x++) {
            if (hx_small_font_inks(font, glyph, x, y)) {
                hx_pad_dot(pad, corner.column + x, corner.row + y, white);
            }
        }
    }
}

void hx_pad_centre(hx_pad pad, const hx_small_font *font, const char *utf8, int32_t top)
{
    const hx_text text = hx_words_of(utf8, hx_pad_width(pad) / font->width);
    const int32_t left = (hx_pad_width(pad) - text.length * font->width + 1) / 2;
    for (int32_t i = 0; i < text.length; i++) {
        hx_pad_letter(pad, font, text.glyphs[i], (hx_site){left + i * font->width, top}, true);
    }
}

void hx_pad_icon(hx_pad pad, const char *const *rows, hx_site corner)
{
    for (int32_t y = 0; rows[y] != NULL; y++) {
        for (int32_t x = 0; rows[y][x] != '\0'; x++) {
            if (rows[y][x] != ' ') {
                hx_pad_dot(pad, corner.column + x, corner.row + y, rows[y][x] == '#');
            }
        }
    }
}
