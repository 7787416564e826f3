/* A frame has no past to ease from, so the boom's length is a continuous function of the pose: it
 * shortens as it nears a wall, before the wall is in the way. */
#include "render/camera/boom.h"

/* Steep enough to see over the player's head, and to keep the feet in a 5:3 picture. */
#define RISE HX_DEGREES(16)

enum {
    PROBES = 24,
    FIRST_PROBE = 3, /* so that a wall in front of the eye costs little */
    SLOPE = 3,       /* the boom gains this much length for each length of room beside it */
    HEADROOM = 2,    /* room above and below counts this many times, as it changes slowly */
    LONGEST_BOOM = 1024,
    OBSTACLES = HX_BLOCKS_SIGHT | HX_BLOCKS_BODIES,
};

/* The distance to the nearest obstacle, or `radius`. Fine worlds are probed in blocks of `side`
 * voxels, so that the cost does not depend on the unit. */
static hx_fixed room_around(const hx_space *space, hx_vec3 point, hx_fixed radius, int32_t side)
{
    const hx_fixed size = side * HX_ONE;
    hx_box near;
    for (int axis = 0; axis < 3; axis++) {
        const hx_fixed reach = axis == 2 ? radius / HEADROOM : radius;
        near.from.axis[axis] = (int32_t)hx_floor_divide(point.axis[axis] - reach, size);
        near.to.axis[axis] = (int32_t)hx_floor_divide(point.axis[axis] + reach, size) + 1;
    }
    int64_t least = (int64_t)radius * radius;
    hx_ivec3 block = near.from;
    do {
        hx_ivec3 middle;
        int64_t square = 0;
        for (int axis = 0; axis < 3; axis++) {
            const hx_fixed before = block.axis[axis] * size - point.axis[axis];
            const int64_t gap =
                (int64_t)hx_max(hx_max(before, -before - size), 0) * (axis == 2 ? HEADROOM : 1);
            square += gap * gap;
            middle.axis[axis] = block.axis[axis] * side + side / 2;
        }
        if (square < least && hx_space_blocks(space, middle, OBSTACLES)) {
            least = square;
        }
    } while (hx_box_next(near, &block));
    return (hx_fixed)hx_sqrt((uint64_t)least);
}

/* Each point along the boom lets it go on by SLOPE times the room there, and the least of these
 * holds. So the length changes at most SLOPE times as fast as the boom sweeps past a wall. */
static hx_fixed extend(const hx_space *space, hx_ray ray, hx_fixed length)
{
    const hx_fixed stride = length / PROBES;
    const int32_t side = (stride >> 16) + 1;
    /* Probing by blocks can miss a thin wall, which the ray cannot. */
    hx_fixed longest = hx_space_clearance(space, ray, length + stride, OBSTACLES);
    for (hx_fixed out = FIRST_PROBE * stride; out < longest; out += stride) {
        const hx_vec3 point = hx_vec3_add(ray.origin, hx_vec3_scale(ray.direction, out));
        const hx_fixed enough = (longest - out) / SLOPE + stride;
        const hx_fixed room = hx_max(room_around(space, point, enough, side) - stride / 2, 0);
        longest = hx_min(longest, out + stride / 2 + SLOPE * room);
    }
    return hx_max(longest - stride, 0);
}

hx_boom hx_boom_swing(const hx_space *space, hx_vec3 eye, hx_angle yaw, hx_angle pitch,
                      hx_fixed length)
{
    pitch = (hx_angle)hx_max((int32_t)(pitch - RISE), -(int32_t)HX_QUARTER_TURN);
    const hx_ray ray = {eye, hx_vec3_scale(hx_basis_facing(yaw, pitch).forward, -HX_ONE)};
    const hx_fixed out = extend(space, ray, hx_clamp(length, PROBES, LONGEST_BOOM * HX_ONE));
    return (hx_boom){hx_vec3_add(eye, hx_vec3_scale(ray.direction, out)), pitch};
}
