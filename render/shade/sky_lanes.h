/* A picture of the sky, wrapped round the horizon. */
#ifndef HX_SHADE_SKY_LANES_H
#define HX_SHADE_SKY_LANES_H

#include "render/shade/image_lanes.h"

/* A compass bearing, in 65536ths of a turn and good to a quarter of a degree. The parts are under
 * 2^15 in size. */
HX_INLINE hx_lanes hx_bearing_of(hx_lanes east, hx_lanes north)
{
    const hx_lanes x = hx_magnitude(east), y = hx_magnitude(north);
    const hx_lanes tangent = hx_quotient(hx_lesser(x, y) << 13, hx_greater(x, y) + 1);
    const hx_lanes eighth = tangent + ((((tangent * (8192 - tangent)) >> 13) * 2847) >> 13);
    const hx_lanes quarter = hx_select(x > y, 16384 - eighth, eighth);
    return hx_negate_where(east >> 31, hx_select(north < 0, 32768 - quarter, quarter));
}

/* The horizon is a fifth of the way up. Past its top, the picture's first row fades to its mean.
 * `spread` is a sample's width in 65536ths of a radian. */
HX_INLINE hx_lanes hx_sky_texel(const hx_album *album, const hx_sky *sky, int32_t spread,
                                const hx_lanes direction[3])
{
    const hx_lanes east = direction[0] >> 4, north = direction[1] >> 4;
    const hx_lanes level = hx_root(east * east + north * north) + 1;
    const hx_lanes slope = hx_within(hx_quotient((direction[2] >> 4) * 1024, level), -4096, 8192);
    const hx_lanes down = HX_ONE * 4 / 5 - ((slope * sky->rise) >> 10);
    const hx_lanes beyond = hx_at_most(hx_greater(-down, down - HX_ONE), HX_ONE);
    const hx_lanes footprint = hx_splat(hx_min(spread, 1 << 13) * sky->density >> 4);
    const hx_image_spot spot = {
        .across =
            hx_multiply_add(hx_splat(0), hx_bearing_of(east, north), hx_splat(sky->repeats << 16)),
        .down = (hx_lanes)((hx_unsigned_lanes)hx_within(down, 0, HX_ONE - 1) << 16),
        .wide = footprint + hx_at_least(beyond, 0) * 16,
        .tall = footprint};
    return hx_texel_at(album, hx_splat(sky->first_mip), spot);
}

#endif
