/* Rounding light to one of the 24 levels, and its hue to a few steps. Rounding red, green and blue
 * apart would put coloured rings round every light. */
#ifndef HX_SHADE_EXPOSURE_LANES_H
#define HX_SHADE_EXPOSURE_LANES_H

#include "render/base/lanes.h"
#include "render/shade/exposure.h"

/* The eye minds a step towards green more than one towards warm. */
enum { HX_WARMTH_SPACING = 46, HX_TINT_SPACING = 28, HX_BRIGHTEST_DIM_LEVEL = 7 };

typedef struct hx_light_roots {
    hx_lanes mean; /* 2048 for HX_FULL_LIGHT */
    hx_lanes warmth, tint;
} hx_light_roots;

HX_INLINE hx_light_roots hx_light_roots_of(const hx_lanes light[3])
{
    const hx_lanes roots[3] = {hx_root(light[0] << 10), hx_root(light[1] << 10),
                               hx_root(light[2] << 10)};
    const hx_lanes mean = (roots[0] + 2 * roots[1] + roots[2]) >> 2;
    const hx_lanes inverse = hx_quotient(hx_splat(1 << 23), mean + 1);
    return (hx_light_roots){mean, ((roots[0] - roots[2]) * inverse) >> 16,
                            ((roots[1] - mean) * inverse) >> 15};
}

/* In sixteenths of a level. Bright light is rolled off, and reaches the top at 4 times full. */
HX_INLINE hx_lanes hx_level_of_root(hx_lanes root)
{
    root = hx_at_most(root, 4096);
    return (root * (8192 - root) * 50) >> 21;
}

/* Each step falls short of the hues that it stands for. Light is then a little paler than it was
 * given, but no band has a colour that is in neither of its neighbours. In `dim` light a
 * step is a few bytes, too little to see, and so they are taken two at a time. */
HX_INLINE hx_lanes hx_step_hue(hx_lanes hue, int32_t spacing, hx_lanes dim)
{
    const hx_lanes steps = (hx_magnitude(hue) * (HX_ONE / spacing) + HX_ONE / 4) >> 16;
    return hx_negate_where(hue >> 31, (steps & ~(dim & 1)) * (spacing * 3 / 4));
}

/* The ambient's share of the light, out of 256, at a level in sixteenths. */
HX_INLINE hx_lanes hx_ambient_share(const hx_hue_ramp *ramp, hx_lanes level)
{
    return hx_at_most(hx_quotient(hx_splat(ramp->ambient_square << 8), level * level + 1), 256);
}

/* Outside the shadows, each block of a texture keeps to the odd levels or to the even ones. A wall
 * as a whole still has all 24, and half as many contours cross it. */
HX_INLINE hx_lanes hx_round_level(hx_lanes sixteenths, hx_lanes parity)
{
    const hx_lanes nearest = (sixteenths + 8) >> 4;
    const hx_lanes alternate = (((sixteenths >> 4) + 1 - parity) & ~1) + parity;
    return hx_at_most(
        hx_select((parity != HX_ANY_LEVEL) & (nearest > 4), hx_at_least(alternate, 4), nearest),
        HX_MAX_LIGHT_LEVEL);
}

typedef struct hx_exposed {
    hx_lanes level, warmth, tint;
} hx_exposed;

/* Hue mostly follows the level along the ramp, so that the two change in the same cell at the same
 * moment; only its departure from the ramp is rounded by itself, coarsely. `brightness` scales the
 * root, out of 256. Each block of a texture has its own `dither`, which breaks up the bands. */
HX_INLINE hx_exposed hx_expose(const hx_hue_ramp *ramp, hx_light_roots light, hx_lanes brightness,
                               hx_lanes dither, hx_lanes parity)
{
    const hx_lanes level = hx_round_level(hx_level_of_root((light.mean * brightness) >> 8), parity);
    const hx_lanes exact = hx_ambient_share(ramp, hx_level_of_root(light.mean));
    const hx_lanes stepped = hx_ambient_share(ramp, level << 4);
    const hx_lanes dim = level <= HX_BRIGHTEST_DIM_LEVEL;
    const hx_hue key = ramp->key;
    const hx_hue span = ramp->to_ambient;
    return (hx_exposed){
        level,
        key.warmth + ((stepped * span.warmth) >> 8) +
            hx_step_hue(light.warmth - key.warmth - ((exact * span.warmth) >> 8) + dither,
                        HX_WARMTH_SPACING, dim),
        key.tint + ((stepped * span.tint) >> 8) +
            hx_step_hue(light.tint - key.tint - ((exact * span.tint) >> 8) + (dither >> 1),
                        HX_TINT_SPACING, dim)};
}

#endif
