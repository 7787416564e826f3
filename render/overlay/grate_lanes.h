/* Grates: solid bars close by, and line art farther off, with fewer bars as they crowd. */
#ifndef HX_OVERLAY_GRATE_LANES_H
#define HX_OVERLAY_GRATE_LANES_H

#include "render/overlay/patch_lanes.h"

/* Bars are 2 to these powers apart, as in the texture. */
enum { HX_BAR_LEVEL = 10, HX_BRACE_LEVEL = 12, HX_BAR_WIDTH = HX_PATTERN_METRE / 20 };

/* The glyph of the bar that runs through each cell, or 0. Bars lie where `place` is a multiple of 2
 * to the `level`, or of more where that would crowd them. */
HX_INLINE hx_lanes hx_bar_glyph(hx_lanes place, hx_slope slope, int32_t level)
{
    static const int32_t heights[8] = {u'⎽', u'⎽', u'⎼', u'─', u'─', u'⎻', u'⎺', u'⎺'};
    const hx_lanes right = hx_magnitude(slope.right), down = hx_magnitude(slope.down);
    const hx_lanes size = (hx_greater(right, down) * 33) >> 5;
    const hx_lanes pitch = hx_splat(1) << hx_level_above(size + size / 2, level);
    /* A cell's middle is a quarter of a row above its lower sample's. */
    const hx_lanes past = (place - (slope.down >> 2) + (size >> 1)) & (pitch - 1);
    const hx_lanes height = hx_at_most(hx_quotient(past * 8, size + 1), 7) ^ ((slope.down < 0) & 7);
    hx_lanes glyph = hx_select((slope.right ^ slope.down) < 0, hx_splat(u'╲'), hx_splat(u'╱'));
    glyph = hx_select(2 * down < right, hx_splat(u'│'), glyph);
    glyph = hx_select(5 * right < 3 * down,
                      hx_select(right > 0, hx_pick(heights, height), hx_splat(u'─')), glyph);
    return glyph & (past <= size) & (size < 2 * HX_PATTERN_METRE);
}

/* A mask of the samples that are on a bar, which is never thinner than one of them. */
HX_INLINE hx_lanes hx_on_bar(hx_lanes place, hx_slope slope, int32_t level)
{
    const hx_lanes size = hx_slope_size((hx_slope){slope.right, slope.down >> 1});
    /* With a little to spare, as the slope is not quite the same at the next sample. */
    const hx_lanes width = hx_at_least(size + (size >> 4), HX_BAR_WIDTH);
    return ((place + (width >> 1)) & ((hx_splat(1) << level) - 1)) <= width;
}

HX_INLINE void hx_coat_grate(const hx_patch *patch, hx_coat *coat)
{
    const hx_slope du = patch->du, dv = patch->dv;
    const hx_lanes close =
        hx_slope_size((hx_slope){du.right, du.down >> 1}) < (1 << HX_BAR_LEVEL) / 3;
    const hx_lanes metal =
        hx_mix_colors(hx_patch_lit(patch, patch->color), hx_splat(0xFFFFFF), hx_splat(48));
    const hx_lanes clearness = patch->clearness & ~patch->inside;
    /* What is behind is dimmed, so that bars stand out from a floor of their own colour. */
    hx_tint(patch, coat, hx_splat(0), (clearness * 3) >> 3);
    const hx_lanes braced = hx_magnitude(dv.down) < 3 * HX_PATTERN_METRE / 2;
    const hx_lanes upper =
        hx_on_bar(patch->u - (patch->lower & du.down >> 1), du, HX_BAR_LEVEL) |
        (hx_on_bar(patch->v - (patch->lower & dv.down >> 1), dv, HX_BRACE_LEVEL) & braced);
    const hx_lanes lower =
        hx_on_bar(patch->u, du, HX_BAR_LEVEL) | (hx_on_bar(patch->v, dv, HX_BRACE_LEVEL) & braced);
    coat->upper = hx_mix_colors(coat->upper, metal, clearness & close & upper & patch->upper);
    coat->lower = hx_mix_colors(coat->lower, metal, clearness & close & lower & patch->lower);

    coat->upper_veil = hx_select(close & upper, hx_splat(256), hx_splat(128));
    coat->lower_veil = hx_select(close & lower, hx_splat(256), hx_splat(128));

    const hx_lanes bar = hx_bar_glyph(patch->u, du, HX_BAR_LEVEL);
    const hx_lanes brace = hx_bar_glyph(patch->v, dv, HX_BRACE_LEVEL);
    const hx_lanes square = (bar ^ brace) == (u'│' ^ u'─');
    coat->glyph = hx_select(square, hx_splat(u'┼'), hx_select(bar != 0, bar, brace)) &
                  (~close | -(int32_t)patch->frame->spelled) & ~patch->inside;
    coat->ink = hx_mix_colors(metal, hx_splat(0xFFFFFF), hx_splat(96));
    coat->strength = hx_splat(256);
}

#endif
