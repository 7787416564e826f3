/* How unlike two cells look, from far enough that a glyph blends with its ground. */
#ifndef HX_FORMATS_ANSI_LIKENESS_H
#define HX_FORMATS_ANSI_LIKENESS_H

#include "render/base/fixed.h"

/* Light is mixed as the squares of sRGB bytes, which is near enough to linear. */
enum { HX_ROOT_SHIFT = 4, HX_ROOT_COUNT = 65536 >> HX_ROOT_SHIFT };

typedef struct hx_roots {
    uint8_t of[HX_ROOT_COUNT];
} hx_roots;

typedef struct hx_look {
    int32_t upper[3], lower[3]; /* sRGB bytes */
    int32_t grain;              /* how coarse a shade's dither is */
    int32_t strokes;            /* how much any other glyph stands out */
    uint16_t glyph;
} hx_look;

static inline void hx_roots_init(hx_roots *roots)
{
    for (uint32_t i = 0; i < HX_ROOT_COUNT; i++) {
        roots->of[i] = (uint8_t)hx_sqrt((2 * i + 1) << (HX_ROOT_SHIFT - 1));
    }
}

static inline int32_t hx_channel_of(hx_cell_color color, int channel)
{
    return (int32_t)(color >> 8 * channel & 255);
}

/* Blue, green and red, by what each adds to brightness. */
static inline int32_t hx_channel_weight(int channel)
{
    return channel == 0 ? 1 : channel == 1 ? 5 : 2;
}

static inline bool hx_is_shade(uint16_t glyph)
{
    return glyph == ' ' || glyph == u'█' || (glyph >= u'░' && glyph <= u'▓');
}

static inline bool hx_is_half(uint16_t glyph)
{
    return glyph == u'▀' || glyph == u'▄';
}

/* The share of the cell that its glyph covers, in 256ths. */
static inline int32_t hx_ink_of(hx_cell cell)
{
    return hx_glyph_ink(cell.glyph, false) >> 8;
}

static inline hx_look hx_look_of(const hx_roots *roots, hx_cell cell, int32_t ink)
{
    hx_look look = {.glyph = cell.glyph};
    int32_t contrast = 0;
    for (int i = 0; i < 3; i++) {
        const int32_t fg = hx_channel_of(cell.fg, i), bg = hx_channel_of(cell.bg, i);
        const int32_t mixed =
            roots->of[(fg * fg * ink + bg * bg * (256 - ink)) >> (8 + HX_ROOT_SHIFT)];
        look.upper[i] = cell.glyph == u'▀' ? fg : cell.glyph == u'▄' ? bg : mixed;
        look.lower[i] = cell.glyph == u'▀' ? bg : cell.glyph == u'▄' ? fg : mixed;
        contrast += hx_channel_weight(i) * hx_abs(fg - bg);
    }
    if (hx_is_shade(cell.glyph)) {
        look.grain = ink > 0 && ink < 256 ? contrast / 32 : 0;
    } else if (!hx_is_half(cell.glyph)) {
        look.strokes = contrast / 16;
    }
    return look;
}

/* A sum of squares, below 2^21. */
static inline int32_t hx_unlikeness(const hx_look *one, const hx_look *other)
{
    int32_t sum = 0;
    for (int i = 0; i < 3; i++) {
        const int32_t upper = one->upper[i] - other->upper[i],
                      lower = one->lower[i] - other->lower[i];
        sum += hx_channel_weight(i) * (upper * upper + lower * lower);
    }
    const int32_t grain = one->grain - other->grain;
    const int32_t strokes =
        one->glyph == other->glyph ? one->strokes - other->strokes : one->strokes + other->strokes;
    return sum + 2 * (grain * grain + strokes * strokes);
}

#endif
