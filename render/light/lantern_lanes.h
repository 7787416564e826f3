/* The lantern's light on a vector of surfaces. */
#ifndef HX_LIGHT_LANTERN_LANES_H
#define HX_LIGHT_LANTERN_LANES_H

#include "render/frame/surface_lanes.h"
#include "render/light/lantern.h"

/* The lantern's share of its power, out of 1024. Lengths are in 256ths of a metre. */
HX_INLINE hx_lanes hx_lantern_share(const hx_lantern *lantern, hx_fixed unit_m,
                                    const hx_lanes position[3], hx_face_lanes faces)
{
    hx_lanes offset[3];
    hx_lanes square = {0};
    hx_lanes ahead = {0};
    HX_UNROLLED
    for (int axis = 0; axis < 3; axis++) {
        const hx_lanes metres = hx_scale(position[axis] - lantern->at.axis[axis], hx_splat(unit_m));
        offset[axis] = hx_within(metres >> 8, -16384, 16384);
        square += offset[axis] * offset[axis];
        ahead += offset[axis] * (lantern->forward.axis[axis] >> 2);
    }
    ahead = hx_at_least(ahead >> 14, 0);
    const hx_lanes normal = hx_resolve_on_face(faces, offset).normal;
    const hx_lanes divisor = (square >> 10) + 1;
    const hx_lanes sine_squared =
        hx_quotient(hx_within(square - ahead * ahead, 0, (1 << 24) - 1), divisor);
    const hx_lanes cosine_squared =
        hx_quotient(hx_at_most(normal * normal, (1 << 24) - 1), divisor);
    /* A bright core of about 30 degrees each way, and a little spill all round. */
    const hx_lanes core = hx_at_least(256 - ((sine_squared * 190) >> 8), 0);
    const hx_lanes cone = 20 + ((core * core) >> 8);
    const hx_lanes facing = 96 + ((hx_root(hx_at_most(cosine_squared, 1024) << 6) * 160) >> 8);
    const hx_lanes nearness = hx_quotient(hx_splat(1700 << 11), divisor + 3200);
    return (((cone * facing) >> 8) * nearness) >> 8;
}

/* A mask of the surfaces that face the lantern with no wall between. */
HX_INLINE hx_lanes hx_lantern_reaches(const hx_lantern *lantern, const hx_lanes position[3],
                                      hx_face_lanes faces)
{
    hx_lanes offset[3];
    HX_UNROLLED
    for (int axis = 0; axis < 3; axis++) {
        offset[axis] =
            hx_within((position[axis] - lantern->at.axis[axis]) >> lantern->clearance_shift,
                      -HX_ALL_CLEAR, HX_ALL_CLEAR);
    }
    const hx_lanes along_y = hx_magnitude(offset[1]) > hx_magnitude(offset[0]);
    const hx_lanes outward = hx_select(along_y, offset[1], offset[0]);
    const hx_lanes aside = hx_select(along_y, offset[0], offset[1]);
    const hx_lanes distance = hx_magnitude(outward);
    const hx_lanes sector = hx_quotient((aside + distance) * HX_SECTORS_A_SIDE, 2 * distance + 1);
    const hx_lanes side = (along_y & 2) - (outward < 0);
    const hx_lanes clearance = hx_gather(
        lantern->clearances, ((offset[2] >= 0) & HX_SECTORS) + side * HX_SECTORS_A_SIDE + sector);
    const hx_lanes height =
        hx_negate_where((faces.face & 1) != 0, hx_resolve_on_face(faces, offset).normal);
    return (distance <= (clearance & HX_ALL_CLEAR)) &
           (hx_magnitude(aside) <= clearance >> HX_CLEARANCE_BITS) & (height >= 0);
}

#endif
