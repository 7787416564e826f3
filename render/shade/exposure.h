/* Exposure works on square roots of light, in which the 24 levels are evenly spaced. */
#ifndef HX_SHADE_EXPOSURE_H
#define HX_SHADE_EXPOSURE_H

#include "render/scene/atmosphere.h"

/* The root of light times reflectance: HX_FULL_EXPOSURE is white at level 23. */
enum { HX_FULL_EXPOSURE = 32 * HX_MAX_LIGHT_LEVEL };

/* From that root to an sRGB byte, with highlights eased towards white. */
typedef struct hx_film_curve {
    int32_t bytes[HX_FULL_EXPOSURE + 1]; /* words are quicker to gather */
} hx_film_curve;

void hx_film_curve_init(hx_film_curve *curve);

/* A parity that allows odd and even light levels alike. */
enum { HX_ANY_LEVEL = -1 };

/* In 256ths of a colour's root: from cold to warm, and from magenta to green. */
typedef struct hx_hue {
    int32_t warmth, tint;
} hx_hue;

/* The hue that light usually has at each level: the ambient's at its level and below, and more of
 * the key light's the brighter it is. */
typedef struct hx_hue_ramp {
    hx_hue key, to_ambient;
    int32_t ambient_square; /* the ambient's level, squared, times 256 */
} hx_hue_ramp;

hx_hue_ramp hx_hue_ramp_of(const hx_atmosphere *air);

#endif
