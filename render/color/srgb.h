/* The sRGB transfer function, and packing of its channels. */
#ifndef HX_COLOR_SRGB_H
#define HX_COLOR_SRGB_H

#include "render/base/fixed.h"

enum { HX_SRGB_STEPS = 4096 };

/* Byte to linear, with HX_WHITE_LUMINANCE for white. */
extern const int32_t hx_srgb_decoded[256];
/* Linear in steps of 1 / HX_SRGB_STEPS to byte. Padded so that four bytes can be read at any step.
 */
extern const uint8_t hx_srgb_encoded[HX_SRGB_STEPS + 4];

/* Channel 0 is red. */
static inline int32_t hx_rgb_channel(hx_rgb color, int channel)
{
    return (int32_t)((color >> (16 - 8 * channel)) & 255);
}

static inline hx_rgb hx_rgb_pack(int32_t red, int32_t green, int32_t blue)
{
    return (hx_rgb)(red << 16 | green << 8 | blue);
}

static inline int32_t hx_rgb_luma(hx_rgb color)
{
    return (77 * hx_rgb_channel(color, 0) + 150 * hx_rgb_channel(color, 1) +
            29 * hx_rgb_channel(color, 2) + 128) >>
           8;
}

/* A luma that gives deep blues and reds more of their due, for a display that has few tones. */
static inline int32_t hx_rgb_value(hx_rgb color)
{
    const int32_t peak = hx_max(hx_rgb_channel(color, 0), hx_rgb_channel(color, 2));
    return hx_max(hx_rgb_luma(color), peak * 3 / 8);
}

static inline hx_linear hx_linear_scale(hx_linear color, hx_fixed factor)
{
    return (hx_linear){{hx_mul(color.r, factor), hx_mul(color.g, factor), hx_mul(color.b, factor)}};
}

static inline hx_linear hx_linear_add(hx_linear a, hx_linear b)
{
    return (hx_linear){{a.r + b.r, a.g + b.g, a.b + b.b}};
}

static inline hx_linear hx_linear_lerp(hx_linear from, hx_linear to, hx_fixed share)
{
    return (hx_linear){
        {hx_lerp(from.r, to.r, share), hx_lerp(from.g, to.g, share), hx_lerp(from.b, to.b, share)}};
}

static inline hx_fixed hx_linear_luminance(hx_linear color)
{
    return hx_mul(color.r, HX_FIXED(0.2126)) + hx_mul(color.g, HX_FIXED(0.7152)) +
           hx_mul(color.b, HX_FIXED(0.0722));
}

static inline hx_fixed hx_brightest_channel(hx_linear color)
{
    return hx_max(hx_max(color.r, color.g), color.b);
}

/* Blends display colours byte by byte. */
hx_rgb hx_rgb_lerp(hx_rgb from, hx_rgb to, hx_fixed share);

#endif
