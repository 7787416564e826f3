/* Drawing straight on the 1-bit screen, within one part of it. */
#ifndef HX_PIXELS_PAD_H
#define HX_PIXELS_PAD_H

#include "render/frame/rect.h"
#include "render/glyph/small.h"

/* Places count from the corner of `area`, and nothing is drawn outside it. */
typedef struct hx_pad {
    const hx_bitmap *screen;
    hx_rect area;
} hx_pad;

static inline int32_t hx_pad_width(hx_pad pad)
{
    return pad.area.right - pad.area.left;
}

static inline int32_t hx_pad_height(hx_pad pad)
{
    return pad.area.bottom - pad.area.top;
}

void hx_pad_fill(hx_pad pad, hx_rect part, bool white);
void hx_pad_dot(hx_pad pad, int32_t x, int32_t y, bool white);
void hx_pad_letter(hx_pad pad, const hx_small_font *font, uint32_t glyph, hx_site corner,
                   bool white);
/* In white, in the middle of a row. */
void hx_pad_centre(hx_pad pad, const hx_small_font *font, const char *utf8, int32_t top);
/* Rows of '#' for white and '.' for black, ending in NULL. Spaces leave the screen as it is. */
void hx_pad_icon(hx_pad pad, const char *const *rows, hx_site corner);

#endif
