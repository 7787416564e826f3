#include "render/color/srgb.h"

#include "render/color/srgb_table.inc"

hx_linear hx_linear_from_rgb(hx_rgb color)
{
    hx_linear linear;
    for (int channel = 0; channel < 3; channel++) {
        linear.channel[channel] = (hx_srgb_decoded[hx_rgb_channel(color, channel)] + 128) >> 8;
    }
    return linear;
}

static int32_t encode(hx_fixed linear)
{
    return hx_srgb_encoded[(hx_clamp(linear, 0, HX_ONE) + 8) >> 4];
}

hx_rgb hx_rgb_from_linear(hx_linear color)
{
    return hx_rgb_pack(encode(color.r), encode(color.g), encode(color.b));
}

hx_rgb hx_rgb_lerp(hx_rgb from, hx_rgb to, hx_fixed share)
{
    int32_t bytes[3];
    for (int channel = 0; channel < 3; channel++) {
        const int32_t start = hx_rgb_channel(from, channel);
        bytes[channel] =
            start + (((hx_rgb_channel(to, channel) - start) * share + HX_ONE / 2) >> 16);
    }
    return hx_rgb_pack(bytes[0], bytes[1], bytes[2]);
}

int32_t hx_luminance(hx_rgb color)
{
    const int64_t weighted = 2126 * (int64_t)hx_srgb_decoded[hx_rgb_channel(color, 0)] +
                             7152 * (int64_t)hx_srgb_decoded[hx_rgb_channel(color, 1)] +
                             722 * (int64_t)hx_srgb_decoded[hx_rgb_channel(color, 2)];
    return (int32_t)((weighted + 5000) / 10000);
}

hx_fixed hx_contrast(hx_rgb first, hx_rgb second)
{
    /* Twenty times each side keeps the 0.05 of flare whole. */
    const int32_t a = hx_luminance(first) * 20 + HX_WHITE_LUMINANCE;
    const int32_t b = hx_luminance(second) * 20 + HX_WHITE_LUMINANCE;
    return hx_div(hx_max(a, b), hx_min(a, b));
}
