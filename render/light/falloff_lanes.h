/* How a light weakens with distance and slant. */
#ifndef HX_LIGHT_FALLOFF_LANES_H
#define HX_LIGHT_FALLOFF_LANES_H

#include "render/base/lanes.h"

/* The share of its power, out of 256. Light falls to half at about a sixth of its reach, and
 * smoothly to nothing at the end. Lengths are in 1024ths of the reach. */
HX_INLINE hx_lanes hx_falloff(hx_lanes across, hx_lanes along, int32_t height)
{
    const hx_lanes square = hx_at_most(across * across + along * along + height * height, 1 << 20);
    const hx_lanes window = 256 - (square >> 12);
    const hx_lanes nearness = hx_quotient(hx_splat(1700 << 13), (square >> 2) + 8192);
    /* Some light wraps round, or a torch would leave the wall that it hangs on dark. */
    const hx_lanes facing = 72 + hx_quotient(hx_splat(height * 184), hx_root(square) + 1);
    return (((nearness * facing) >> 8) * ((window * window) >> 8)) >> 9;
}

#endif
