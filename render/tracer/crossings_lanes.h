/* The voxel walk's times for a vector of rays, and the surfaces that they stand for. */
#ifndef HX_TRACER_CROSSINGS_LANES_H
#define HX_TRACER_CROSSINGS_LANES_H

#include "render/frame/surface_lanes.h"
#include "render/query/view_lanes.h"

/* The walk's crossing of plane p is at `base + p * delta`, wrapping round. */
typedef struct hx_crossings {
    hx_lanes base, delta;
    hx_lanes size; /* of the direction, as the walk holds it; its sign is that of `delta` */
} hx_crossings;

HX_INLINE hx_lanes hx_component_size(hx_lanes direction)
{
    return hx_within(hx_magnitude(direction), HX_LEAST_COMPONENT, HX_GREATEST_COMPONENT);
}

/* 2^30 over a size, rounded down. A float's quotient is at most one too high while it is under
 * 2^24, and otherwise within 4 either way. */
HX_INLINE hx_lanes hx_period_of(hx_lanes size)
{
    const hx_lanes guess = hx_quotient(hx_splat(1 << 30), size);
    const hx_lanes rest = (1 << 30) - guess * size;
    if (__builtin_expect(hx_any(size < (1 << 6)), 0)) {
        return guess - 4 + hx_quotient(rest + 4 * size, size);
    }
    return guess + (rest >> 31);
}

/* hx_walk_start, with its wide product done in two parts. */
HX_INLINE hx_crossings hx_start_crossings(hx_ray_lanes ray, int axis)
{
    const hx_lanes origin = ray.origin | 1;
    const hx_lanes sign = ray.direction | 1;
    const hx_lanes size = hx_component_size(ray.direction);
    const hx_lanes period = hx_period_of(size);
    const hx_lanes to_plane = hx_with_sign(-origin, sign) & (HX_ONE - 1);
    const hx_lanes first = ((period >> 12) * to_plane + (((period & 4095) * to_plane) >> 12)) >> 4;
    const hx_lanes to_first_plane = ~(origin >> 16) - (sign >> 31);
    const hx_lanes delta = hx_with_sign(period << 2, sign);
    return (hx_crossings){.base = hx_multiply_add((first << 2) + axis, to_first_plane, delta),
                          .delta = delta,
                          .size = size};
}

/* Along one axis, where the rays are at `times`, kept within the voxels that they then enter. */
HX_INLINE hx_lanes hx_position_at(hx_lanes origin, const hx_crossings *ray, hx_lanes times,
                                  hx_lanes *voxel)
{
    const hx_lanes position =
        origin + hx_with_sign(hx_scale(hx_at_least(times, 0), ray->size), ray->delta);
    /* Even at the longest reach, the position is within half a voxel of where the walk is. The time
     * of the nearest plane says which side of it that is. */
    const hx_lanes plane = (position + HX_ONE / 2) >> 16;
    const hx_lanes is_ahead = hx_multiply_add(ray->base, plane, ray->delta) > times;
    *voxel = plane + (is_ahead ^ (ray->delta >> 31));
    const hx_lanes corner = *voxel * HX_ONE;
    return hx_lesser(hx_greater(position, corner), corner + (HX_ONE - 1));
}

/* Writes all but the material of the surfaces that the rays enter at `times`, and their voxels. */
HX_INLINE void hx_write_surfaces(const hx_lanes origin[3], const hx_crossings crossings[3],
                                 int32_t sample, hx_lanes times, hx_lanes present,
                                 const hx_surfaces *surfaces, hx_lanes voxel[3])
{
    const hx_lanes depth = hx_at_least(times, 0);
    hx_lanes backward[3];
    HX_UNROLLED
    for (int axis = 0; axis < 3; axis++) {
        backward[axis] = crossings[axis].delta >> 31;
        hx_store(&surfaces->position[axis][sample],
                 hx_position_at(origin[axis], &crossings[axis], times, &voxel[axis]));
    }
    /* A ray that starts inside something sees it cut open, as a top face. */
    const hx_lanes crossed = hx_at_most(times & HX_AXIS_MASK, 2);
    const hx_face_lanes faces = {.faces_x = crossed == 0, .faces_z = crossed == 2};
    const hx_lanes faces_along = hx_resolve_on_face(faces, backward).normal | (times >> 31);
    const hx_lanes plane = hx_resolve_on_face(faces, voxel).normal - faces_along;
    const hx_lanes identity = plane * (1 << HX_FACE_BITS) + 2 * crossed - faces_along;
    hx_store(&surfaces->depth[sample], depth);
    hx_store(&surfaces->identity[sample], hx_select(present, identity, hx_splat(HX_NO_SURFACE)));
}

#endif
