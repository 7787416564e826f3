/* Water: a mirror that the swell disturbs, ripples that ride the current, and falls. */
#ifndef HX_OVERLAY_WATER_LANES_H
#define HX_OVERLAY_WATER_LANES_H

#include "render/overlay/patch_lanes.h"

#define HX_SPILL_SPEED HX_FIXED(1.1)
#define HX_FALL_SPEED HX_FIXED(-3.2)

enum { HX_FOAM = 0xE4F6FF };

/* Each lane's hx_face, or HX_UP where the water stands still. */
HX_INLINE hx_lanes hx_spill_ways(const hx_patch *patch, hx_lanes wanted)
{
    const hx_tinting *frame = patch->frame;
    hx_lanes voxel[3];
    HX_UNROLLED
    for (int axis = 0; axis < 3; axis++) {
        voxel[axis] = hx_patch_field(patch, patch->surfaces->position[axis]) >> 16;
        voxel[axis] >>= axis < 2 ? frame->spill_level : 0;
    }
    const int32_t side = (1 << HX_SPILL_BITS) - 1;
    const hx_lanes slot = (voxel[0] & side) | ((voxel[1] + 23 * voxel[2]) & side) << HX_SPILL_BITS;
    const hx_lanes tag = (voxel[0] >> HX_SPILL_BITS & 127) << 24 |
                         (voxel[1] >> HX_SPILL_BITS & 127) << 16 | (voxel[2] & 4095) << 4 |
                         (HX_FACE_MASK + 1);
    hx_spills *spills = &frame->skins->spills;
    hx_lanes found = hx_gather(spills->entries, slot);
    for (unsigned lanes = hx_bits(wanted & ((found ^ tag) > HX_FACE_MASK)); lanes != 0;) {
        const int lane = hx_take_lane(&lanes);
        int32_t *entry = &spills->entries[slot[lane]];
        if ((*entry ^ tag[lane]) > HX_FACE_MASK) {
            const int32_t grain = 1 << frame->spill_level;
            const hx_ivec3 asked = {{voxel[0][lane] * grain + grain / 2,
                                     voxel[1][lane] * grain + grain / 2, voxel[2][lane]}};
            *entry = tag[lane] | (int32_t)hx_spill_way(&frame->stage->lighting->space, asked,
                                                       frame->spill_reach);
            spills->used = true;
        }
        found = hx_select(hx_count_from(0) == lane, hx_splat(*entry), found);
    }
    return hx_select(wanted, found & HX_FACE_MASK, hx_splat(HX_UP));
}

/* Where on the surface the water in each cell started from. */
HX_INLINE void hx_go_upstream(const hx_patch *patch, hx_lanes wanted, hx_lanes *u, hx_lanes *v)
{
    const hx_vec3 flow = patch->material->flow;
    *u = patch->u - hx_drift(patch->frame, flow.x);
    *v = patch->v - hx_drift(patch->frame, flow.y);
    if (flow.x == 0 && flow.y == 0 && hx_any(wanted)) {
        const hx_lanes way = hx_spill_ways(patch, wanted);
        const int32_t run = hx_drift(patch->frame, HX_SPILL_SPEED);
        *u += ((way == HX_WEST) & run) - ((way == HX_EAST) & run);
        *v += ((way == HX_SOUTH) & run) - ((way == HX_NORTH) & run);
    }
}

/* The sample whose mirror image a cell holds. A thing's image lies as far below its waterline as it
 * stands above, and its waterline follows from its depth, which is taken to be that of what stands
 * near the horizon. */
HX_INLINE hx_lanes hx_mirrored_row(const hx_patch *patch)
{
    const hx_tinting *frame = patch->frame;
    const int32_t below_horizon = hx_clamp(patch->y * 16 + 24 - frame->horizon, 0, 1 << 15);
    const hx_lanes depth = (patch->depth >> 12) + 1;
    const int32_t guess = hx_clamp((frame->horizon - below_horizon / 4) >> 4, 0, patch->y - 1);
    const hx_lanes there =
        hx_load(&frame->samples.opaque.depth[guess * frame->samples.stride + patch->x]) >> 12;
    /* What stands nearer than the water hides the thing that it mirrors. */
    const hx_lanes nearness =
        hx_select(there > depth, hx_quotient(depth << 8, hx_greater(there, depth)), hx_splat(96));
    return (frame->horizon + ((below_horizon * (nearness - 128)) >> 7)) >> 4;
}

HX_INLINE void hx_mirror(const hx_patch *patch, hx_lanes level, hx_lanes swell, hx_coat *coat)
{
    const hx_tinting *frame = patch->frame;
    const hx_lanes column =
        hx_within(hx_count_from(patch->x) + ((swell + 96) >> 8), 0, frame->view.width - 1);
    const hx_lanes row = hx_mirrored_row(patch);
    const hx_lanes sample = hx_within(row, 0, patch->y - 1) * frame->samples.stride + column;
    const hx_lanes image = hx_gather(frame->tones.color, sample);
    /* Water mirrors most at a slant; and what is above the picture's top can only be guessed. */
    const hx_lanes slant = hx_within(220 - (patch->facing >> 2), 0, 176);
    const hx_lanes share = (slant * hx_within(row + 32, 6, 16)) >> 4;
    /* Dim things are mirrored in the water's own colour, and only bright ones keep theirs. */
    const hx_lanes glow = hx_greater((image >> 8) & 255, image >> 16);
    const hx_lanes murk = hx_mix_colors(hx_splat(0), hx_splat(patch->color), (glow & 192) + 40);
    const hx_lanes bright = glow >= 144;
    hx_tint(patch, coat, hx_select(bright, (image & 0xE0E0E0) + 0x101010, murk),
            (share + 16 + (bright & 48)) & ~63 & level);
}

HX_INLINE void hx_coat_pool(const hx_patch *patch, hx_lanes level, hx_coat *coat)
{
    static const int32_t life[8] = {'-', '~', u'≈', u'≈', u'≈', '~', '-', 0};
    const hx_tinting *frame = patch->frame;
    const hx_lanes footprint = hx_patch_footprint(patch);
    hx_lanes u, v;
    hx_go_upstream(patch, level & (footprint < 2 * HX_PATTERN_METRE), &u, &v);
    const hx_lanes bend = hx_wave((u >> 1) + (v >> 3) + frame->beat * 60);
    const hx_lanes near_swell = hx_wave(v + (u >> 2) + 3 * bend + frame->beat * 130);
    const hx_lanes far_swell = hx_wave((v >> 2) - (u >> 3) + 2 * bend - frame->beat * 70);
    const hx_lanes swell =
        (near_swell * hx_fade(footprint, 11) + far_swell * hx_fade(footprint, 14)) >> 8;
    /* Crests take the water's colour at its brightest, and troughs at its deepest. */
    const int32_t crest = (patch->color >> 1 & 0x7F7F7F) + 0x407880;
    const hx_lanes body =
        hx_select(swell > 150, hx_splat(crest),
                  hx_select(swell < -150, hx_splat(patch->color - (patch->color >> 2 & 0x3F3F3F)),
                            hx_splat(patch->color)));
    /* The bed shows only from steeply above. Faint traces of it would cost as much to send as any.
     */
    const hx_lanes cover = hx_within(768 - (patch->facing & ~127), 128, 256);
    hx_tint(patch, coat, hx_mix_colors(hx_splat(0), body, (patch->brightness * 7) >> 3),
            hx_lesser(cover, 2 * patch->clearness) & level);
    if (frame->perspective && patch->y > 0) {
        hx_mirror(patch, level & (patch->direction[2] < 0), swell, coat);
    }
    const hx_lanes foam = hx_mix_colors(hx_splat(0x2C3032), hx_splat(HX_FOAM), patch->brightness);

    const hx_lanes size = hx_level_above(footprint, 11);
    const hx_speck ripple = hx_speck_at(patch, u, v, size);
    const hx_lanes age = ((ripple.noise + frame->blink * 6) >> 5) & 7;
    const hx_lanes reach = hx_at_most(hx_quotient(hx_splat(4) << size, patch->width), 44);
    const hx_lanes shown = level & ripple.in_row & (ripple.aside < (ripple.column >> 4) * reach);
    const hx_lanes is_end = ripple.aside > (ripple.column >> 5) * reach;
    const hx_lanes glyph = hx_pick(life, age);
    coat->filler = level & ' ';
    coat->glyph = shown & hx_select(is_end & (glyph == u'≈'), hx_splat('~'), glyph);
    coat->ink = foam;
    coat->strength = hx_select(glyph == '-', hx_splat(128), hx_splat(256));
}

/* Strands of foam, each with its own phase, slide down the face. */
HX_INLINE void hx_coat_fall(const hx_patch *patch, hx_lanes sheer, hx_coat *coat)
{
    static const int32_t strand[8] = {0, 0, 0, 0, '\'', u'¦', u'│', u'│'};
    const hx_fixed speed = patch->material->flow.z != 0 ? patch->material->flow.z : HX_FALL_SPEED;
    const hx_lanes noise =
        hx_noise(patch->u >> hx_level_above(hx_slope_size(patch->du), 10), hx_splat(7));
    const hx_lanes phase = noise * 16 - ((patch->v - hx_drift(patch->frame, speed)) >> 1);
    const hx_lanes stage = (phase >> 9) & 7;
    const hx_lanes shown = sheer & (hx_slope_size(patch->dv) < HX_PATTERN_METRE);
    const hx_lanes foam = hx_patch_lit(patch, HX_FOAM);
    hx_tint(patch, coat,
            hx_mix_colors(hx_splat(0), hx_splat(patch->color), (patch->brightness * 7) >> 3),
            sheer & hx_at_most(2 * patch->clearness, 256));
    hx_tint(patch, coat, foam, shown & ((stage >> 2) * 48 + (noise & 1) * 16));
    coat->filler |= sheer & ':';
    coat->glyph |= shown & hx_pick(strand, stage);
    coat->ink = hx_select(sheer, foam, coat->ink);
    coat->strength = hx_select(sheer, hx_splat(224), coat->strength);
}

HX_INLINE void hx_coat_water(const hx_patch *patch, hx_coat *coat)
{
    const hx_lanes outside = (patch->upper | patch->lower) & ~patch->inside;
    hx_veil(coat, hx_splat(256));
    if (hx_any(outside & patch->faces.faces_z)) {
        hx_coat_pool(patch, outside & patch->faces.faces_z, coat);
    }
    if (hx_any(outside & ~patch->faces.faces_z)) {
        hx_coat_fall(patch, outside & ~patch->faces.faces_z, coat);
    }
}

#endif
