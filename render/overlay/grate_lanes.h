/* Grates: bars as line art, with fewer of them as they get too close to tell apart. */
#ifndef HX_OVERLAY_GRATE_LANES_H
#define HX_OVERLAY_GRATE_LANES_H

#include "render/overlay/patch_lanes.h"

/* The glyph of the bar that runs through each cell, or 0. Bars lie where `place` is a multiple of 2
 * to the `level`, or of more where that would crowd them. */
HX_INLINE hx_lanes hx_bar_glyph(hx_lanes place, hx_slope slope, int32_t level)
{
    const hx_lanes right = hx_magnitude(slope.right), down = hx_magnitude(slope.down);
    const hx_lanes size = hx_greater(right, down);
    const hx_lanes pitch = hx_splat(1) << hx_level_above(2 * size, level);
    /* A cell's middle is a quarter of a row above its lower sample's. */
    const hx_lanes past = (place - (slope.down >> 2) + (size >> 1)) & (pitch - 1);
    hx_lanes glyph = hx_select((slope.right ^ slope.down) < 0, hx_splat(u'╲'), hx_splat(u'╱'));
    glyph = hx_select(2 * down < right, hx_splat(u'│'), glyph);
    glyph = hx_select(5 * right < 2 * down, hx_splat(u'─'), glyph);
    return glyph & (past <= size) & (size < 2 * HX_PATTERN_METRE);
}

static void hx_coat_grate(const hx_patch *patch, hx_coat *coat)
{
    const hx_lanes bar = hx_bar_glyph(patch->u, patch->du, 10);
    const hx_lanes brace = hx_bar_glyph(patch->v, patch->dv, 12);
    const hx_lanes square = (bar ^ brace) == (u'│' ^ u'─');
    const hx_lanes glyph = hx_select(square, hx_splat(u'┼'), hx_select(bar != 0, bar, brace));
    /* Close by, shading draws the bars solid, and only upright ones have room for a highlight. Far
     * off it leaves a veil of their colour, which is darkened for the lines to stand out from. */
    const hx_lanes distant = 256 - hx_fade(hx_slope_size(patch->du) + patch->width / 2, 10);
    coat->glyph = glyph & ((distant > 64) | (bar == u'│')) & ~patch->inside;
    coat->ink = hx_mix_colors(hx_patch_lit(patch, patch->color), hx_splat(0xFFFFFF), hx_splat(128));
    coat->strength = hx_splat(256);
    hx_tint(patch, coat, hx_splat(0), ((distant * hx_patch_clearness(patch)) >> 9) & ~15);
}

#endif
