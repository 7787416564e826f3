/* Crops that bow in bands of wind, and moss with its constellations. */
#ifndef HX_OVERLAY_FLORA_LANES_H
#define HX_OVERLAY_FLORA_LANES_H

#include "render/overlay/patch_lanes.h"

#define HX_USUAL_WIND ((hx_vec3){{HX_FIXED(1.8), HX_FIXED(0.6), 0}})

/* The gust's strength, from -256 to 256. `leaning` is above 0 if it blows to the right. */
HX_INLINE hx_lanes hx_gust(const hx_patch *patch, int32_t *leaning)
{
    const hx_tinting *frame = patch->frame;
    const hx_vec3 flow = patch->material->flow;
    const hx_vec3 wind = flow.x != 0 || flow.y != 0 ? flow : HX_USUAL_WIND;
    *leaning = (wind.x >> 16) * frame->right[0] + (wind.y >> 16) * frame->right[1];
    hx_lanes at[2];
    HX_UNROLLED
    for (int axis = 0; axis < 2; axis++) {
        at[axis] =
            hx_pattern_length(frame, hx_patch_field(patch, patch->surfaces->position[axis])) -
            hx_drift(frame, wind.axis[axis]);
    }
    const int along = hx_abs(wind.x) >= hx_abs(wind.y) ? 0 : 1;
    const hx_lanes bend = hx_wave(at[1 - along] >> 4);
    const hx_lanes footprint = hx_patch_footprint(patch);
    const hx_lanes band = hx_wave((at[along] >> 2) + (at[1 - along] >> 4) + 4 * bend);
    const hx_lanes front = hx_wave((at[along] >> 4) + (at[1 - along] >> 6));
    const hx_lanes close = (hx_fade(footprint, 15) * 3) >> 2;
    return hx_blend(front, band, close);
}

HX_INLINE void hx_coat_crop(const hx_patch *patch, hx_coat *coat)
{
    static const int32_t ears[2][8] = {{',', ',', ';', ';', '\\', '\\', '\\', '`'},
                                       {',', ',', ';', ';', '/', '/', '/', '\''}};
    static const int32_t stalks[2][8] = {{'|', '|', '|', '|', '|', '\\', '\\', '\\'},
                                         {'|', '|', '|', '|', '|', '/', '/', '/'}};
    int32_t leaning = 0;
    const hx_lanes stage = hx_within((hx_gust(patch, &leaning) + 256) >> 6, 0, 7);
    const hx_lanes is_top = patch->faces.faces_z;
    const hx_lanes across = hx_slope_size(patch->du), along = hx_slope_size(patch->dv);
    const hx_lanes tuft =
        hx_noise(patch->u >> hx_level_above(3 * across, 10),
                 patch->v >> hx_select(is_top, hx_level_above(2 * along, 11), hx_splat(13)));
    const hx_lanes close = (hx_lesser(across, along) < HX_PATTERN_METRE / 2) & ~patch->inside;
    const hx_lanes pale = hx_patch_lit(patch, (patch->color >> 1 & 0x7F7F7F) + 0x808078);
    const hx_lanes deep = hx_splat((patch->color >> 1 & 0x7F0000) | (patch->color >> 2 & 0x3F3F));
    /* Bowed ears show their pale sides; between upright ones the eye goes down into shade. */
    const hx_lanes sheen = (stage >> 1) * 36 - 54 - (close & (tuft < 70) & 28);
    hx_tint(patch, coat, hx_select(sheen > 0, pale, deep),
            ((hx_magnitude(sheen) * patch->clearness) >> 8) & ~patch->inside);
    coat->filler =
        hx_select(is_top, hx_pick(ears[leaning >= 0], stage), hx_pick(stalks[leaning >= 0], stage));
    /* Single stalks would pass too quickly to follow, so they keep their cells, as a grain does. */
    const hx_lanes cell = hx_noise(hx_count_from(patch->x), hx_splat(patch->y) & (is_top | ~7));
    coat->glyph = coat->filler & close & (cell < 140);
    /* With no colour, a plan full of ears would swamp its marks. */
    if (patch->frame->plain && !patch->frame->perspective) {
        coat->glyph &= cell < 64;
        coat->filler = hx_splat(' ');
    }
    coat->ink = hx_select(is_top & (stage >= 4), hx_patch_lit(patch, 0xFFFCE0), pale);
    coat->ink = hx_select(is_top & (cell >= 70) & (stage < 6), deep, coat->ink);
    coat->strength = hx_splat(224);
    hx_veil(coat, hx_splat(256));
}

/* Each lattice of stars is twice as wide as the last, and fades before it would crowd the cells. */
HX_INLINE void hx_coat_moss(const hx_patch *patch, hx_coat *coat)
{
    enum { FINEST = 9, FIRST_BRIGHT = 11, WIDEST = 13 };
    const hx_lanes footprint = hx_patch_footprint(patch);
    /* Stars gather in drifts, with bare moss between. */
    const hx_lanes drift = hx_wave((patch->u >> 1) + 2 * hx_wave(patch->v >> 1)) +
                           hx_wave((patch->v - (patch->u >> 1)) >> 1);
    const hx_lanes shown = patch->lower & ~patch->inside;
    hx_tint(patch, coat, hx_splat(0x001008),
            (patch->clearness * (4 + ((drift > 0) | (footprint > HX_PATTERN_METRE / 2)))) >> 3);
    coat->ink = hx_splat((patch->color >> 1 & 0x7F7F7F) + 0x788078);
    coat->filler = hx_splat(' ');
    for (int level = FINEST; level <= WIDEST; level++) {
        const hx_lanes fade =
            hx_fade(footprint, level) & shown & (drift > (FIRST_BRIGHT - level) * 140 - 100);
        if (!hx_any(fade > 0)) {
            continue;
        }
        const hx_speck star = hx_speck_at(patch, patch->u, patch->v, hx_splat(level));
        const hx_lanes lit = (fade > 63) & star.in_row & (2 * star.aside < star.column);
        const hx_lanes resting = ((star.noise + patch->frame->blink * 5) & 255) < 64;
        const hx_lanes is_bright = (star.noise > 90) & ~resting & -(level >= FIRST_BRIGHT);
        coat->glyph =
            hx_select(lit, hx_select(is_bright, hx_splat('*'), hx_splat(u'·')), coat->glyph);
        coat->strength = hx_select(lit, fade & ~63, coat->strength);
    }
}

#endif
