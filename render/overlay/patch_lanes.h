/* A vector of cells that show one material, and the arithmetic that all skins' patterns share.
 * Lengths are in parts of HX_PATTERN_METRE and shares are out of 256, unless they say otherwise. */
#ifndef HX_OVERLAY_PATCH_LANES_H
#define HX_OVERLAY_PATCH_LANES_H

#include "render/frame/surface_lanes.h"
#include "render/overlay/skins.h"

enum { HX_TURN = 4096 }; /* of a wave's phase */

/* What is the same for every patch of a frame. */
typedef struct hx_tinting {
    hx_skins *skins;
    const hx_stage *stage;
    hx_samples samples;
    hx_tones tones;
    hx_view view;
    hx_fixed unit_m; /* a framed model counts as the size of a room */

    int32_t spacing, spread;   /* a column's width at the origin, and its growth in 65536ths */
    int32_t right[3], down[3]; /* the screen's axes, in 1024ths */
    int32_t horizon;           /* in 16ths of a sample, from the top */
    int32_t fog_start,
        fog_rate; /* in 64ths of a metre; what each then hides, in 65536ths of a share */
    int32_t beat, blink;
    int spill_level; /* water is asked which way it runs once in 2 to this many voxels */
    hx_fixed spill_reach;
    bool perspective;
    bool plain;   /* the style has no colour */
    bool spelled; /* the style has no half blocks, so glyphs must draw the shapes */
} hx_tinting;

/* How a coordinate changes from one cell to the next. */
typedef struct hx_slope {
    hx_lanes right, down;
} hx_slope;

typedef struct hx_patch {
    const hx_tinting *frame;
    const hx_surfaces *surfaces;
    const hx_material *material;
    int32_t id, color;     /* the material's */
    int32_t x, y, sample;  /* of the first cell's upper sample */
    hx_lanes upper, lower; /* masks: the halves that show the material */
    hx_lanes direction[3]; /* in 1024ths */
    hx_lanes depth;        /* in voxels */
    hx_lanes width;        /* of a column */
    hx_face_lanes faces;
    hx_lanes facing; /* the ray's part along the normal, in 1024ths */
    hx_lanes u, v;   /* on the face; on walls v is upward */
    hx_slope du, dv;
    hx_lanes brightness, clearness; /* in a few steps: the light on it, and what the fog leaves */
    hx_lanes inside;                /* a mask: the eye is within the material */
} hx_patch;

/* What the skins make of a vector of cells. */
typedef struct hx_coat {
    hx_lanes upper, lower; /* tones */
    hx_lanes glyph;        /* 0 for none */
    hx_lanes filler;       /* with no colour: for cells that have none, where a block would glare */
    hx_lanes ink, strength;
    hx_lanes upper_veil, lower_veil; /* how much it hides of the skins behind it */
} hx_coat;

/* A field of the lower sample, or of the upper where only that shows the material. */
HX_INLINE hx_lanes hx_patch_field(const hx_patch *patch, const int32_t *field)
{
    return hx_select(patch->lower, hx_load(&field[patch->sample + patch->frame->samples.stride]),
                     hx_load(&field[patch->sample]));
}

/* Wraps round far beyond any world's edge. */
HX_INLINE hx_lanes hx_pattern_length(const hx_tinting *frame, hx_lanes voxels)
{
    const hx_lanes unit = hx_splat(frame->unit_m);
    return hx_multiply_add((((voxels >> 6) & 1023) * unit) >> 10, voxels >> 16, unit) >> 4;
}

/* The length of the layer that the ray passes through, up to 16 m. */
HX_INLINE hx_lanes hx_patch_thickness(const hx_patch *patch)
{
    return hx_within(
        hx_pattern_length(patch->frame, hx_patch_field(patch, patch->surfaces->thickness)), 0,
        16 * HX_PATTERN_METRE);
}

HX_INLINE hx_lanes hx_mix_colors(hx_lanes from, hx_lanes to, hx_lanes share)
{
    const hx_unsigned_lanes a = (hx_unsigned_lanes)from, b = (hx_unsigned_lanes)to;
    const hx_unsigned_lanes of_b = (hx_unsigned_lanes)share, of_a = 256 - of_b;
    return (hx_lanes)(((((a & 0xFF00FF) * of_a + (b & 0xFF00FF) * of_b) & 0xFF00FF00) |
                       (((a & 0xFF00) * of_a + (b & 0xFF00) * of_b) & 0xFF0000)) >>
                      8);
}

HX_INLINE void hx_tint(const hx_patch *patch, hx_coat *coat, hx_lanes color, hx_lanes share)
{
    coat->upper = hx_mix_colors(coat->upper, color, share & patch->upper);
    coat->lower = hx_mix_colors(coat->lower, color, share & patch->lower);
}

HX_INLINE void hx_veil(hx_coat *coat, hx_lanes share)
{
    coat->upper_veil = coat->lower_veil = share;
}

HX_INLINE hx_lanes hx_patch_lit(const hx_patch *patch, int32_t color)
{
    return hx_mix_colors(hx_splat(0), hx_splat(color), patch->brightness);
}

/* From -256 to 256; close to a sine. */
HX_INLINE hx_lanes hx_wave(hx_lanes phase)
{
    const hx_lanes part = (phase & (HX_TURN - 1)) - HX_TURN / 2;
    return (part * (HX_TURN / 2 - hx_magnitude(part))) >> 12;
}

HX_INLINE hx_lanes hx_slope_size(hx_slope slope)
{
    return hx_greater(hx_magnitude(slope.right), hx_magnitude(slope.down));
}

/* The length of surface that a cell covers, at its most. */
HX_INLINE hx_lanes hx_patch_footprint(const hx_patch *patch)
{
    return hx_greater(hx_slope_size(patch->du), hx_slope_size(patch->dv));
}

/* Full until `size` is half of 2 to the `level`, and gone when it is the whole. */
HX_INLINE hx_lanes hx_fade(hx_lanes size, int level)
{
    return hx_within(512 - ((size * 512) >> level), 0, 256);
}

/* The level of the least power of two above a length, which is under 2^24; at least `least`. */
HX_INLINE hx_lanes hx_level_above(hx_lanes length, int32_t least)
{
    return hx_at_least(((hx_lanes)hx_to_float(length) >> 23) - 126, least);
}

/* A point in each square of a lattice on the face. */
typedef struct hx_speck {
    hx_lanes noise;         /* the square's own, from 0 to 255 */
    hx_lanes in_row;        /* a mask: the point is in the cell's row */
    hx_lanes aside, column; /* how far it is to one side, and a column in the same measure */
} hx_speck;

/* The squares are 2 to the `level` wide. While a cell covers less than half of one, each point
 * falls in exactly one cell, and so glides as the eye moves and never blinks. */
HX_INLINE hx_speck hx_speck_at(const hx_patch *patch, hx_lanes u, hx_lanes v, hx_lanes level)
{
    const hx_lanes noise = hx_noise((u >> level) + level * 1021, v >> level);
    const hx_lanes within = (hx_splat(1) << level) - 1;
    const hx_lanes to_u = 1088 + (noise & 15) * 128 - (((u & within) * 1024) >> level) * 4;
    const hx_lanes to_v = 1088 + (noise >> 4) * 128 - (((v & within) * 1024) >> level) * 4;
    hx_lanes slopes[4] = {patch->du.right, patch->du.down, patch->dv.right, patch->dv.down};
    HX_UNROLLED
    for (int i = 0; i < 4; i++) {
        slopes[i] = hx_within((slopes[i] * 4096) >> level, -4096, 4096);
    }
    const hx_lanes area = hx_magnitude(slopes[0] * slopes[3] - slopes[1] * slopes[2]);
    return (hx_speck){.noise = (noise * 157) & 255,
                      .in_row = 2 * hx_magnitude(to_v * slopes[0] - to_u * slopes[2]) < area,
                      .aside = hx_magnitude(to_u * slopes[3] - to_v * slopes[1]),
                      .column = area};
}

/* Picks by an index from 0 to 7. */
HX_INLINE hx_lanes hx_pick(const int32_t table[8], hx_lanes index)
{
#ifdef HX_LANES_AVX2
    return (hx_lanes)_mm256_permutevar8x32_epi32((__m256i)hx_load(table), (__m256i)index);
#else
    return hx_gather(table, index);
#endif
}

/* How far a flow of so many metres a second has come. It is held to 8. */
static inline int32_t hx_drift(const hx_tinting *frame, hx_fixed speed)
{
    const int64_t a_beat = hx_clamp(speed, -8 * HX_ONE, 8 * HX_ONE) / 160;
    return (int32_t)(a_beat * frame->beat % (1 << 27));
}

#endif
