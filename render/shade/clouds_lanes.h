/* The clouds over a grid. They depend on direction alone, so they wrap round the horizon with no
 * seam, and turn with the view but do not move with a walk. */
#ifndef HX_SHADE_CLOUDS_LANES_H
#define HX_SHADE_CLOUDS_LANES_H

#include "render/base/lanes.h"
#include "render/color/srgb.h"

/* From 0 to 255, blended between the corners of squares 256 wide. */
HX_INLINE hx_lanes hx_rolling_noise(hx_lanes east, hx_lanes north)
{
    hx_lanes rows[2];
    HX_UNROLLED
    for (int row = 0; row < 2; row++) {
        rows[row] = hx_blend(hx_noise(east >> 8, (north >> 8) + row),
                             hx_noise((east >> 8) + 1, (north >> 8) + row), east & 255);
    }
    return hx_blend(rows[0], rows[1], north & 255);
}

/* How much of the sky is hidden, out of 256 and in few steps. The clouds lie on a shallow dome, and
 * thin out in the haze of the horizon. */
HX_INLINE hx_lanes hx_cloud_cover(const hx_lanes direction[3])
{
    const hx_lanes x = direction[0] >> 4, y = direction[1] >> 4;
    const hx_lanes rise = hx_at_least(direction[2] >> 4, 0);
    const hx_lanes level = hx_root(x * x + y * y) + 1;
    const hx_lanes to_dome = rise + (level >> 2) + 1;
    const hx_lanes east = hx_quotient(x * 560, to_dome), north = hx_quotient(y * 560, to_dome);
    const hx_lanes density = 5 * hx_rolling_noise(east, north) +
                             2 * hx_rolling_noise(2 * east + north, 2 * north - east) +
                             hx_rolling_noise(5 * east, 5 * north);
    const hx_lanes haze = hx_at_least(512 - hx_quotient(rise * 4096, level), 0);
    return hx_within(density - haze - 1080, 0, 255) & ~63;
}

/* Clouds are a brighter fog, and so follow the time of day. */
HX_INLINE void hx_add_clouds(const hx_lanes direction[3], hx_rgb fog, hx_lanes color[3])
{
    if (!hx_any(direction[2] > 0)) {
        return;
    }
    const hx_lanes cover = hx_cloud_cover(direction);
    HX_UNROLLED
    for (int channel = 0; channel < 3; channel++) {
        const int32_t cloud = hx_min(hx_rgb_channel(fog, channel) * 11 / 8, 255);
        color[channel] = hx_blend(color[channel], hx_splat(cloud), cover + (cover >> 2));
    }
}

#endif
