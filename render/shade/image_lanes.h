/* Materials' images, each sampled at the level whose texels are a little larger than a sample. */
#ifndef HX_SHADE_IMAGE_LANES_H
#define HX_SHADE_IMAGE_LANES_H

#include "render/shade/paint.h"
#include "render/shade/pattern_lanes.h"

enum {
    HX_MIP_WORDS = sizeof(hx_mip) / sizeof(int32_t),
    HX_SAMPLES_A_TEXEL = 6, /* the fewest, in quarters; finer detail would crawl */
    HX_HUE_STEP = 56,       /* of a colour's root, out of 1024 */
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

/* The brightness joins the light, and is rounded with it to one of the 24 levels. The hue stays the
 * material's own unless it is well away from it. So an image adds few colours to a frame. */
HX_INLINE hx_tinted hx_tint_by_texel(hx_lanes texel, hx_lanes color)
{
    hx_lanes own[3], wanted[3];
    HX_UNROLLED
    for (int channel = 0; channel < 3; channel++) {
        const hx_lanes byte = hx_byte_of(texel, 2 - channel);
        own[channel] = hx_paint_channel(color, channel);
        /* Within 1% of the root of the decoded byte. */
        wanted[channel] = (byte * (1784 + byte)) >> 9;
    }
    const hx_lanes own_sum = own[0] + 2 * own[1] + own[2] + 1;
    const hx_lanes wanted_sum = wanted[0] + 2 * wanted[1] + wanted[2] + 1;
    hx_tinted result = {.brightness = hx_within(hx_quotient(wanted_sum << 8, own_sum), 64, 512)};
    const hx_lanes inverse = hx_quotient(hx_splat(1 << 18), result.brightness);
    HX_UNROLLED
    for (int channel = 0; channel < 3; channel++) {
        const hx_lanes departure = ((wanted[channel] * inverse) >> 10) - own[channel];
        const hx_lanes steps =
            (hx_magnitude(departure) * (HX_ONE / HX_HUE_STEP) + HX_ONE / 3) >> 16;
        const hx_lanes stepped =
            own[channel] + hx_negate_where(departure >> 31, steps * HX_HUE_STEP);
        result.color |= hx_within(stepped, 0, (1 << HX_PAINT_BITS) - 1) << channel * HX_PAINT_BITS;
    }
    return result;
}

#endif
