/* A frame has no past to ease from, so the boom's length is a continuous function of the pose: it
 * shortens as it nears a wall, before the wall is in the way. */
#include "render/camera/boom.h"

#define RISE HX_DEGREES(13)
/* Looking over the head leaves the middle of the picture clear. */
#define LOOK_OVER HX_DEGREES(3)

enum { STRIDES = 8, LONGEST_BOOM = 1024, OBSTACLES = HX_BLOCKS_SIGHT | HX_BLOCKS_BODIES };

/* The distance to the nearest obstacle, or `radius`. Fine worlds are probed in blocks of `side`
 * voxels, so that the cost does not depend on the unit. */
static hx_fixed room_around(const hx_space *space, hx_vec3 point, hx_fixed radius, int32_t side)
{
    const hx_fixed size = side * HX_ONE;
    hx_box near;
    for (int axis = 0; axis < 3; axis++) {
        near.from.axis[axis] = (int32_t)hx_floor_divide(point.axis[axis] - radius, size);
        near.to.axis[axis] = (int32_t)hx_floor_divide(point.axis[axis] + radius, size) + 1;
    }
    int64_t least = (int64_t)radius * radius;
    hx_ivec3 block = near.from;
    do {
        hx_ivec3 middle;
        int64_t square = 0;
        for (int axis = 0; axis < 3; axis++) {
            const hx_fixed before = block.axis[axis] * size - point.axis[axis];
            const int64_t gap = hx_max(hx_max(before, -before - size), 0);
            square += gap * gap;
            middle.axis[axis] = block.axis[axis] * side + side / 2;
        }
        if (square < least && hx_space_blocks(space, middle, OBSTACLES)) {
            least = square;
        }
    } while (hx_box_next(near, &block));
    return (hx_fixed)hx_sqrt((uint64_t)least);
}

/* Goes out in a fixed number of strides, each no longer than the room around its start. A tight
 * spot shortens all the later ones too, or the boom would shoot out as soon as it slipped past a
 * corner; only those beside the eye are forgiven, so that facing a wall costs little. */
static hx_fixed extend(const hx_space *space, hx_ray ray, hx_fixed length)
{
    const hx_fixed full = length / STRIDES;
    const hx_fixed margin = full / 4;
    const int32_t side = (full >> 17) + 1;
    hx_fixed longest = full;
    hx_fixed out = 0;
    for (int i = 0; i < STRIDES; i++) {
        const hx_vec3 point = hx_vec3_add(ray.origin, hx_vec3_scale(ray.direction, out));
        const hx_fixed stride =
            hx_max(room_around(space, point, longest + margin, side) - margin, 0);
        longest = hx_min(longest, stride + hx_max(full - out, 0));
        out += stride;
    }
    /* Probing by blocks can miss a thin wall. */
    return hx_clamp(hx_space_clearance(space, ray, out + margin, OBSTACLES) - margin, 0, out);
}

static hx_angle tilt_down(hx_angle pitch, hx_angle by)
{
    return (hx_angle)hx_max((int32_t)(pitch - by), -(int32_t)HX_QUARTER_TURN);
}

static hx_ray backward(hx_vec3 eye, hx_angle yaw, hx_angle pitch)
{
    return (hx_ray){eye, hx_vec3_scale(hx_basis_facing(yaw, pitch).forward, -HX_ONE)};
}

hx_boom hx_boom_swing(const hx_space *space, hx_vec3 eye, hx_angle yaw, hx_angle pitch,
                      hx_fixed length)
{
    length = hx_clamp(length, STRIDES, LONGEST_BOOM * HX_ONE);
    /* Where there is more room low down than high up, the boom ducks and keeps its length. */
    const hx_fixed high = extend(space, backward(eye, yaw, tilt_down(pitch, RISE)), length);
    const hx_fixed low = extend(space, backward(eye, yaw, pitch), length);
    const hx_fixed duck = hx_clamp(2 * hx_div(low - high, length), 0, HX_ONE);
    pitch = tilt_down(pitch, hx_angle_lerp(RISE, 0, duck));
    const hx_ray ray = backward(eye, yaw, pitch);
    const hx_fixed out = duck == 0 ? high : extend(space, ray, length);
    return (hx_boom){hx_vec3_add(eye, hx_vec3_scale(ray.direction, out)),
                     hx_basis_facing(yaw, pitch + LOOK_OVER)};
}
