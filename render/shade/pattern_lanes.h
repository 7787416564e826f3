/* Textures, worked out for each sample and faded as they get too fine to show. */
#ifndef HX_SHADE_PATTERN_LANES_H
#define HX_SHADE_PATTERN_LANES_H

#include "render/frame/surface_lanes.h"
#include "render/shade/exposure.h"

enum { HX_LAST_CLEAR = 1138, HX_EVEN_MESH = 110 };

/* Each field is out of 256. */
typedef struct hx_pattern {
    hx_lanes brightness; /* of the light's root; 256 leaves it as it is */
    hx_lanes hue_shift;  /* towards warm */
    hx_lanes parity;     /* see hx_expose */
    hx_lanes in_joint;   /* a mask */
    hx_lanes bars; /* how much of a grate is in the sample: its joints, or an even mesh far off */
} hx_pattern;

HX_INLINE hx_lanes hx_byte_of(hx_lanes word, int index)
{
    return (word >> (8 * index)) & 255;
}

/* Falls from 256 to 128 where a sample is a sixth of a block, and to 0 where it is over a quarter.
 * Here and below, lengths are in 4096ths of a block. */
HX_INLINE hx_lanes hx_pattern_clarity(hx_lanes footprint)
{
    return hx_within((HX_LAST_CLEAR + 512 - footprint) >> 2, 0, 256) & ~127;
}

static inline hx_pattern hx_faded_pattern(void)
{
    return (hx_pattern){.brightness = hx_splat(256),
                        .parity = hx_splat(HX_ANY_LEVEL),
                        .bars = hx_splat(HX_EVEN_MESH)};
}

/* A mask. Where it is clear, a sample this wide has the faded pattern at any slant, even with
 * blocks of twice the size. */
HX_INLINE hx_lanes hx_pattern_may_show(hx_lanes width, hx_lanes blocks)
{
    return width * (hx_byte_of(blocks, 0) >> 1) < 4 * (HX_LAST_CLEAR + 1);
}

/* A mask. A joint is never drawn thinner than a sample, so that it does not break up as it moves.
 * It lies wholly within one block, or it would change colour again halfway past a cell. */
HX_INLINE hx_lanes hx_pattern_joint(hx_lanes place, hx_lanes footprint, hx_lanes joint_width)
{
    return (place & 4095) < hx_greater(footprint, joint_width);
}

/* `at` and `footprint` are in 1024ths of a metre; `blocks` and `joints` are hx_paint's. */
HX_INLINE hx_pattern hx_pattern_at(hx_on_face at, hx_on_face footprint, hx_lanes blocks,
                                   hx_lanes joints)
{
    const hx_lanes per_across = hx_byte_of(blocks, 0);
    const hx_lanes per_along = hx_byte_of(blocks, 1);
    const hx_lanes upright = hx_byte_of(blocks, 3) != 0;
    hx_lanes along = (at.along * per_along) >> 1;
    hx_lanes across =
        ((at.across * per_across) >> 1) + (along >> 12) * (hx_byte_of(blocks, 2) << 4);
    along += upright & ((across >> 12) * 1500);
    const hx_lanes size_across = (footprint.across * per_across) >> 1;
    const hx_lanes size_along = (footprint.along * per_along) >> 1;
    const hx_lanes width = hx_byte_of(joints, 0);
    const hx_lanes size = hx_greater(size_across, size_along);
    /* Joints that are too short to read as lines would be specks, so each fades with both sizes. */
    const hx_lanes joint = hx_greater(
        hx_pattern_joint(across, size_across, (width * per_across) >> 1) &
            hx_pattern_clarity(hx_greater(size_across, size_along - (size_along >> 2))),
        hx_pattern_joint(along, size_along, (width * per_along) >> 1) &
            hx_pattern_clarity(hx_greater(size_along, size_across - (size_across >> 2))));
    const hx_lanes noise = hx_noise(across >> 12, along >> 12);
    const hx_lanes variation = (hx_byte_of(joints, 2) * hx_pattern_clarity(size >> 1)) >> 8;
    const hx_lanes varied = 256 + (((noise - 128) * variation) >> 7);
    return (hx_pattern){
        .brightness = (varied * (256 - ((joint * hx_byte_of(joints, 1)) >> 8))) >> 8,
        .hue_shift = (((noise & 15) - 8) * variation) >> 5,
        .parity = hx_select(variation > 0, noise >> 4 & 1, hx_splat(HX_ANY_LEVEL)),
        .in_joint = joint * hx_byte_of(joints, 1) > 0,
        .bars = hx_at_most(joint + (((256 - hx_pattern_clarity(size_across)) * HX_EVEN_MESH) >> 8),
                           256)};
}

#endif
