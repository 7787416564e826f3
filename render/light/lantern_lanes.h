/* The lantern's light on a vector of surfaces. */
#ifndef HX_LIGHT_LANTERN_LANES_H
#define HX_LIGHT_LANTERN_LANES_H

#include "render/frame/surface_lanes.h"
#include "render/light/lantern.h"

/* Lengths are shifted down into steps of 4 to 8 mm, whatever the voxel's size. */
typedef struct hx_lantern_scale {
    int32_t shift;
    int32_t half_square; /* the squared distance at which light has halved, over 256 */
} hx_lantern_scale;

static inline hx_lantern_scale hx_lantern_scale_of(hx_fixed unit_m)
{
    const int32_t shift = __builtin_clz((unsigned)unit_m) - 7;
    const int64_t steps_a_metre = ((int64_t)1 << (32 - shift)) / unit_m;
    return (hx_lantern_scale){shift, (int32_t)(50 * steps_a_metre * steps_a_metre >> 8)};
}

enum { HX_LANTERN_SHARE_BITS = 14 };

/* The lantern's share of its power. Each factor keeps 12 bits: coarser ones, stepping up and down
 * in turn as the player walks, would make light levels flicker. */
HX_INLINE hx_lanes hx_lantern_share(const hx_lantern *lantern, hx_lantern_scale scale,
                                    const hx_lanes position[3], hx_face_lanes faces)
{
    hx_lanes offset[3];
    hx_lanes square = hx_splat(1);
    hx_lanes ahead = {0};
    HX_UNROLLED
    for (int axis = 0; axis < 3; axis++) {
        offset[axis] =
            hx_within((position[axis] - lantern->at.axis[axis]) >> scale.shift, -16384, 16384);
        square += offset[axis] * offset[axis];
        ahead += offset[axis] * (lantern->forward.axis[axis] >> 4);
    }
    const hx_lanes normal = hx_magnitude(hx_off_face(faces, offset));
    const hx_lanes cosine = hx_over_root(hx_at_least(ahead, 0), square);
    /* A bright core of about 30 degrees each way, and a little spill all round. */
    const hx_lanes core = hx_at_least(((cosine * cosine * 3) >> 12) - 2 * 4096, 0);
    const hx_lanes cone = 320 + ((core * core) >> 12);
    const hx_lanes facing = 1536 + hx_over_root(normal * 2560, square);
    const hx_lanes nearness =
        hx_quotient(hx_splat(scale.half_square * 17408), (square >> 8) + scale.half_square);
    return (((cone * facing) >> 12) * nearness) >> 12;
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
    const hx_lanes height = hx_negate_where((faces.face & 1) != 0, hx_off_face(faces, offset));
    return (distance <= (clearance & HX_ALL_CLEAR)) &
           (hx_magnitude(aside) <= clearance >> HX_CLEARANCE_BITS) & (height >= 0);
}

#endif
