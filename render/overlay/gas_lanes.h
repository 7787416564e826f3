/* Gas: billows that rise and turn over. */
#ifndef HX_OVERLAY_GAS_LANES_H
#define HX_OVERLAY_GAS_LANES_H

#include "render/overlay/patch_lanes.h"

#define HX_RISE_SPEED HX_FIXED(0.5)

HX_INLINE void hx_coat_gas(const hx_patch *patch, hx_coat *coat)
{
    const hx_tinting *frame = patch->frame;
    const hx_vec3 given = patch->material->flow;
    const hx_vec3 flow = {{given.x, given.y, given.z != 0 ? given.z : HX_RISE_SPEED}};
    /* The billows are taken from within the cloud, so that its faces do not show as a box's. */
    const hx_lanes thickness = hx_at_most(hx_patch_thickness(patch), 5 * HX_PATTERN_METRE);
    hx_lanes at[3];
    HX_UNROLLED
    for (int axis = 0; axis < 3; axis++) {
        at[axis] =
            hx_pattern_length(frame, hx_patch_field(patch, patch->surfaces->position[axis])) +
            ((patch->direction[axis] * thickness) >> 11) - hx_drift(frame, flow.axis[axis]);
    }
    const hx_lanes sway = hx_wave((at[2] >> 1) + (at[1] >> 3) + frame->beat * 40);
    const hx_lanes roll = hx_wave((at[0] >> 1) + (at[1] >> 2) + 3 * sway);
    const hx_lanes billow = roll + hx_wave((at[2] >> 1) - (at[0] >> 3) + (at[1] >> 2) + 3 * roll);
    const hx_lanes body = hx_at_most(thickness >> 3, 256);
    const hx_lanes density =
        ((((billow * hx_fade(patch->width + (hx_patch_footprint(patch) >> 1), 13)) >> 9) + 256) *
         body) >>
        8;
    const hx_lanes color =
        hx_mix_colors(hx_patch_lit(patch, patch->color), hx_splat(patch->color), hx_splat(64));
    const hx_lanes clearness = patch->clearness;
    hx_tint(patch, coat, color, ((hx_at_least(density - 128, 0) * clearness) >> 9) & ~31);
    hx_veil(coat, hx_at_most(density >> 1, 224) & ~31);
    coat->glyph = (density > 300) & u'░';
    coat->ink = hx_mix_colors(color, hx_patch_lit(patch, 0xFFFFFF), hx_splat(64));
    coat->strength = hx_select(density > 400, hx_splat(256), hx_splat(160));
}

#endif
