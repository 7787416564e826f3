/* What the air adds between the eye and a surface: fog, the lantern's haze and torches' halos. */
#ifndef HX_SHADE_AIR_LANES_H
#define HX_SHADE_AIR_LANES_H

#include "render/base/lanes.h"
#include "render/color/srgb.h"
#include "render/shade/shading.h"

enum {
    HX_FIRST_HAZY_STEP = 8,
    HX_HAZE_EDGE = 700,     /* the squared tangent of the angle from the gaze, in 4096ths */
    HX_FRAMED_DEPTH_M = 12, /* a framed model is fogged as a room this deep would be */
    HX_FRAMED_HALF_FOG_M = 40,
};

/* A vector of samples on their way to the screen. */
typedef struct hx_shaded {
    hx_lanes color[3]; /* sRGB bytes */
    hx_lanes grain;
} hx_shaded;

typedef struct hx_air {
    hx_fixed near, metres_a_voxel;
    int32_t half_fog_inverse;
    hx_fixed fade_from; /* fog thickens from this depth, to be complete at the view's reach */
    int32_t fade_inverse;
    int32_t fog_rounding, fog_mask;
    int32_t haze; /* how bright the lantern's cone is in the air, out of 256 */
} hx_air;

static inline hx_air hx_air_of(const hx_shading *shading)
{
    const hx_placement *placement = shading->placement;
    const hx_atmosphere *air = shading->atmosphere;
    const hx_fixed far = placement->view.far;
    const bool framed = placement->framed;
    const bool in_the_dark = placement->camera == HX_CAMERA_FIRST && !framed && !air->daylight;
    return (hx_air){
        .near = placement->near,
        .metres_a_voxel =
            framed ? hx_div(HX_FRAMED_DEPTH_M * HX_ONE, far - placement->near) : shading->unit_m,
        .half_fog_inverse = (1 << 28) / (framed ? HX_FRAMED_HALF_FOG_M * HX_ONE : air->half_fog_m),
        .fade_from = framed ? far : far / 4 * 3,
        .fade_inverse = (1 << 22) / ((far >> 10) + 1),
        .fog_rounding = framed ? 0 : 4,
        .fog_mask = framed || air->daylight ? ~7 : ~15,
        .haze = in_the_dark ? air->lantern.r >> 4 : 0,
    };
}

typedef struct hx_distance {
    hx_lanes fog;  /* out of 256, in few steps */
    hx_lanes step; /* on the density ramp */
} hx_distance;

HX_INLINE hx_distance hx_distance_at(const hx_air *air, hx_lanes depth)
{
    /* In 1024ths of a metre. */
    const hx_lanes length = hx_at_most(
        hx_scale(hx_at_least(depth - air->near, 0), hx_splat(air->metres_a_voxel)) >> 6, 1 << 17);
    const hx_lanes relative = (length * air->half_fog_inverse) >> 16;
    const hx_lanes share = 256 - hx_quotient(hx_splat(256 << 12), relative * relative + 4096);
    const hx_lanes fading =
        ((hx_at_least(depth - air->fade_from, 0) >> 10) * air->fade_inverse) >> 12;
    /* Steps begin at about 3, 6, 9, 13, 17, 23, 29, 35 and 43 metres. */
    return (hx_distance){hx_at_most(hx_greater(share, fading) + air->fog_rounding, 256) &
                             air->fog_mask,
                         hx_within((hx_root(length * 45) >> 7) - 2, 0, HX_RAMP_STEPS - 1)};
}

/* A factor for light's root, out of 256 and in few steps: half as much again at the eye, and a
 * fifth less far off. */
HX_INLINE hx_lanes hx_dimming_at(const hx_air *air, hx_lanes depth)
{
    const hx_lanes length =
        hx_scale(hx_at_least(depth - air->near, 0), hx_splat(air->metres_a_voxel)) >> 12;
    return 200 + (hx_quotient(hx_splat(208 * 7 * 16), length + 7 * 16) & ~15);
}

/* Where all else has faded, the lantern's cone is itself seen, as a warm haze. */
HX_INLINE void hx_add_haze(const hx_air *air, hx_lanes off_axis, hx_shaded *result)
{
    const hx_lanes faded =
        ((result->grain & HX_GRAIN_STEP_MASK) >= HX_FIRST_HAZY_STEP) & (off_axis < HX_HAZE_EDGE);
    if (!hx_any(faded)) {
        return;
    }
    static const int32_t warm[3] = {20, 12, 2};
    const hx_lanes zone = hx_splat(0) - (off_axis < HX_HAZE_EDGE / 3) -
                          (off_axis < HX_HAZE_EDGE / 10) - (off_axis < HX_HAZE_EDGE / 40);
    const hx_lanes amount = faded & ((zone + 1) * air->haze);
    HX_UNROLLED
    for (int channel = 0; channel < 3; channel++) {
        result->color[channel] =
            hx_blend(result->color[channel], hx_splat(255), (amount * warm[channel]) >> 10);
    }
    const hx_lanes grain = (result->grain & -HX_GRAIN_LEVEL) |
                           HX_RAMP_LANTERN << HX_GRAIN_RAMP_SHIFT | (HX_RAMP_STEPS - 1 - zone);
    result->grain = hx_select(faded, grain, result->grain);
}

/* Brightens towards white, so that halos add up without ever clipping. */
HX_INLINE void hx_add_halo(const hx_flame *flame, int32_t x, int32_t y, hx_lanes depth,
                           hx_shaded *result)
{
    const hx_lanes right =
        hx_within((((hx_count_from(x) << 4) + 8 - (flame->x >> 12)) * flame->inverse_radius) >> 12,
                  -256, 256);
    const int32_t below =
        hx_clamp((((y << 4) + 8 - (flame->y >> 12)) * flame->inverse_radius) >> 12, -256, 256);
    const hx_lanes square = hx_at_most(right * right + below * below, HX_ONE);
    const hx_lanes peak = hx_quotient(hx_splat(flame->strength * 1400), square + 1400);
    const hx_lanes root = hx_root((peak * (256 - (square >> 8))) >> 8);
    const hx_lanes amount =
        ((root & ~1) * (root | 1)) & (depth > flame->hidden_before) & (root > 3);
    HX_UNROLLED
    for (int channel = 0; channel < 3; channel++) {
        const hx_lanes share = (amount * hx_rgb_channel(flame->color, channel)) >> 8;
        result->color[channel] = hx_blend(result->color[channel], hx_splat(255), share);
    }
}

#endif
