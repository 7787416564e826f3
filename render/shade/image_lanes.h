/* Materials' images, each sampled at the level whose texels are a little larger than a sample. */
#ifndef HX_SHADE_IMAGE_LANES_H
#define HX_SHADE_IMAGE_LANES_H

#include "render/shade/exposure_lanes.h"
#include "render/shade/paint.h"
#include "render/shade/pattern_lanes.h"

enum {
    HX_MIP_WORDS = sizeof(hx_mip) / sizeof(int32_t),
    HX_SAMPLES_A_TEXEL = 5, /* the fewest, in quarters; finer detail would crawl */
    /* The rest are out of 256. */
    HX_BRIGHTNESS_STEP = 32,
    HX_DARKEST_TEXEL = 96,
    HX_DARKEST_FACE = 192, /* anything darker is a joint, and may take half a cell */
    HX_WARMTH_STEP = 32,
    HX_TINT_STEP = 16,
};

/* A place on an image, where 2^32 is once across or down it, and how many 4096ths of a full-sized
 * texel a sample covers each way. */
typedef struct hx_image_spot {
    hx_lanes across, down;
    hx_lanes wide, tall;
} hx_image_spot;

/* It is the exponent of the float, which every machine rounds alike. */
HX_INLINE hx_lanes hx_mip_for(hx_lanes footprint)
{
    return hx_at_least(((hx_lanes)hx_to_float(footprint * HX_SAMPLES_A_TEXEL) >> 23) - (127 + 13),
                       0);
}

HX_INLINE hx_lanes hx_texel_index(hx_lanes place, hx_lanes size)
{
    return (((place >> 16) & 0xFFFF) * size) >> 16;
}

/* A wall that is seen at a slant is averaged along its length, by up to a group of texels, and so
 * keeps its courses. */
HX_INLINE hx_lanes hx_texel_at(const hx_album *album, hx_lanes first_mip, hx_image_spot spot)
{
    const hx_lanes across_level = hx_mip_for(spot.wide);
    const hx_lanes level =
        hx_at_most(hx_greater(hx_mip_for(spot.tall), across_level - 2), HX_IMAGE_LEVELS - 1);
    hx_lanes mip[HX_MIP_WORDS], group[HX_TEXEL_GROUP];
    hx_gather_four(&album->images.items->levels->first_texel, (first_mip + level) * HX_MIP_WORDS,
                   mip);
    const hx_lanes x = hx_texel_index(spot.across, mip[1]);
    hx_gather_four((const int32_t *)album->texels.items,
                   mip[0] + hx_texel_index(spot.down, mip[2]) * mip[1] + (x & -HX_TEXEL_GROUP),
                   group);
    const hx_lanes second_pair = (x & 2) != 0;
    const hx_unsigned_lanes left = (hx_unsigned_lanes)hx_select(second_pair, group[2], group[0]);
    const hx_unsigned_lanes right = (hx_unsigned_lanes)hx_select(second_pair, group[3], group[1]);
    const hx_unsigned_lanes pair = HX_MEAN_OF_TEXELS(left, right);
    const hx_unsigned_lanes other_pair =
        HX_MEAN_OF_TEXELS((hx_unsigned_lanes)hx_select(second_pair, group[0], group[2]),
                          (hx_unsigned_lanes)hx_select(second_pair, group[1], group[3]));
    const hx_lanes blurred = hx_select(
        across_level > level + 1, (hx_lanes)HX_MEAN_OF_TEXELS(pair, other_pair), (hx_lanes)pair);
    return hx_select(across_level > level, blurred,
                     hx_select((x & 1) != 0, (hx_lanes)right, (hx_lanes)left));
}

/* A texel as a paint's colour and a brightness, out of 256. */
typedef struct hx_tinted {
    hx_lanes color, brightness;
} hx_tinted;

/* A colour's roots as their mean and, in 256ths of that, how warm and how green they are. */
HX_INLINE hx_light_roots hx_hue_of_roots(const hx_lanes roots[3])
{
    const hx_lanes mean = ((roots[0] + 2 * roots[1] + roots[2]) >> 2) + 1;
    const hx_lanes inverse = hx_quotient(hx_splat(1 << 20), mean);
    return (hx_light_roots){mean, ((roots[0] - roots[2]) * inverse) >> 13,
                            ((roots[1] - mean) * inverse) >> 12};
}

HX_INLINE hx_lanes hx_nearest_multiple(hx_lanes value, int32_t step)
{
    return (value + step / 2) & -step;
}

/* The brightness joins the light, and is rounded with it to one of the 24 levels. The hue stays the
 * material's own or, if it is well away from that, is one of a few that grey is among. So an image
 * adds few colours to a frame. */
HX_INLINE hx_tinted hx_tint_by_texel(hx_lanes texel, hx_lanes color, bool bold)
{
    hx_lanes own_roots[3], texel_roots[3];
    HX_UNROLLED
    for (int channel = 0; channel < 3; channel++) {
        const hx_lanes byte = hx_byte_of(texel, 2 - channel);
        own_roots[channel] = hx_paint_channel(color, channel);
        /* Close to the root of the decoded byte. */
        texel_roots[channel] = (byte * (1784 + byte)) >> 9;
    }
    const hx_light_roots own = hx_hue_of_roots(own_roots), wanted = hx_hue_of_roots(texel_roots);
    const hx_lanes exact = hx_quotient(wanted.mean << 8, own.mean);
    const hx_lanes brightness = hx_within(
        hx_nearest_multiple(exact + (((exact - 256) >> 1) & -(int32_t)bold), HX_BRIGHTNESS_STEP),
        HX_DARKEST_TEXEL, 512);
    const hx_lanes departs = (hx_magnitude(wanted.warmth - own.warmth) > HX_WARMTH_STEP) |
                             (hx_magnitude(wanted.tint - own.tint) > HX_TINT_STEP);
    if (!hx_any(departs | (exact > 512))) {
        return (hx_tinted){color, brightness};
    }
    const hx_lanes warmth = hx_nearest_multiple(wanted.warmth, HX_WARMTH_STEP);
    const hx_lanes tint = hx_nearest_multiple(wanted.tint, HX_TINT_STEP);
    const hx_lanes shares[3] = {256 + warmth - tint, 256 + tint, 256 - warmth - tint};
    const hx_lanes mean =
        hx_select(exact > 512, hx_nearest_multiple(wanted.mean >> 1, 64), own.mean);
    hx_lanes other = {0};
    HX_UNROLLED
    for (int channel = 0; channel < 3; channel++) {
        other |= hx_within((mean * shares[channel]) >> 8, 0, (1 << HX_PAINT_BITS) - 1)
                 << channel * HX_PAINT_BITS;
    }
    return (hx_tinted){hx_select(departs | (exact > 512), other, color), brightness};
}

#endif
