/* Glass: a bright rim, and streaks that slide as the eye moves. */
#ifndef HX_OVERLAY_GLASS_LANES_H
#define HX_OVERLAY_GLASS_LANES_H

#include "render/overlay/patch_lanes.h"

enum { HX_GLINT = 0xF4FCFF };

/* A mask: the pane ends before the sample at an offset, and does not just pass behind something. */
HX_INLINE hx_lanes hx_pane_ends(const hx_patch *patch, int32_t right, int32_t y)
{
    const hx_samples *samples = &patch->frame->samples;
    const int32_t row = hx_clamp(y, 0, samples->height - 1) * samples->stride;
    const int32_t first = patch->x + right, last = first + HX_LANES - 1;
    /* Most of a pane has more of the same beside it. */
    if (first >= 0 && last < samples->width &&
        hx_samples_layer_material(samples, 0, row + first) != HX_AIR &&
        hx_samples_layer_material(samples, 0, row + last) != HX_AIR &&
        !hx_any(hx_load(&samples->layers[0].material[row + first]) != patch->id)) {
        return hx_splat(0);
    }
    const hx_lanes sample = row + hx_within(hx_count_from(first), 0, samples->width - 1);
    const hx_lanes layered = hx_gather(samples->group_layers, sample / HX_ROW_ALIGNMENT) > 0;
    const hx_lanes material = hx_gather(samples->layers[0].material, sample) & layered;
    const hx_lanes depth =
        hx_select(material != HX_AIR, hx_gather(samples->layers[0].depth, sample),
                  hx_gather(samples->opaque.depth, sample));
    return (hx_gather(patch->frame->skins->looks.items, material) >> 24 != HX_CLASS_GLASS) &
           (depth > patch->depth - (patch->depth >> 4) - HX_ONE);
}

HX_INLINE void hx_coat_glass(const hx_patch *patch, hx_coat *coat)
{
    const hx_tinting *frame = patch->frame;
    const hx_lanes glint = hx_patch_lit(patch, HX_GLINT);
    const hx_lanes clearness = patch->clearness & ~patch->inside;
    const hx_on_face ray = hx_resolve_on_face(patch->faces, patch->direction);
    /* A model's glass is often stepped, and its faces too small for streaks of their own. */
    const bool framed = frame->stage->placement->framed;
    hx_lanes phase = hx_count_from(patch->x + patch->y) * (4 * HX_TURN / frame->view.width);
    hx_lanes fade = hx_splat(128);
    if (!framed) {
        phase = (patch->u - patch->v + 3 * ray.across) >> 1;
        fade = (hx_fade(hx_patch_footprint(patch), 12) * clearness) >> 8;
    }
    phase &= HX_TURN - 1;
    const hx_lanes streak = (phase < 900) | ((phase > 1300) & (phase < 1650));
    hx_tint(patch, coat, hx_patch_lit(patch, patch->color), clearness >> (framed ? 2 : 3));
    hx_tint(patch, coat, glint, streak & ((fade * 7) >> 4) & ~15);
    coat->glyph = (fade > 128) & ~patch->faces.faces_z & (phase > 200) & (phase < 700) & '/';
    coat->ink = glint;
    hx_veil(coat, hx_select(streak, hx_splat(192), hx_splat(96)));
    coat->strength = hx_splat(256);
    if (patch->surfaces != frame->samples.layers) {
        return;
    }
    const hx_lanes beside =
        hx_pane_ends(patch, -1, patch->y + 1) | hx_pane_ends(patch, 1, patch->y + 1);
    const hx_lanes rims[2] = {
        patch->upper & (beside | ~patch->lower | hx_pane_ends(patch, 0, patch->y - 1)),
        patch->lower & (beside | ~patch->upper | hx_pane_ends(patch, 0, patch->y + 2))};
    coat->upper = hx_mix_colors(coat->upper, glint, rims[0] & (clearness >> 1));
    coat->lower = hx_mix_colors(coat->lower, glint, rims[1] & (clearness >> 1));
    const hx_lanes rim = (rims[0] | rims[1]) & (clearness > 0);
    coat->glyph &= ~rim;
    /* The sky is blank, and with no colour only a grain can draw the rim on it. */
    int32_t *grains = &frame->tones.grain[patch->sample + frame->tones.stride];
    const hx_lanes grain = hx_load(grains);
    const hx_lanes is_sky = (grain >> HX_GRAIN_RAMP_SHIFT & HX_GRAIN_RAMP_MASK) == HX_CLASS_AIR;

    hx_store(grains, hx_select(rim & is_sky,
                               hx_splat(patch->id << HX_GRAIN_MATERIAL_SHIFT |
                                        HX_CLASS_GLASS << HX_GRAIN_RAMP_SHIFT),
                               grain));
}

#endif
