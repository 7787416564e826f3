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

/* hx_walk_start, with its wide division and product each done in two parts. */
HX_INLINE hx_crossings hx_start_crossings(hx_ray_lanes ray, int axis)
{
    const hx_lanes origin = ray.origin | 1;
    const hx_lanes backward = ray.direction >> 31;
    const hx_lanes size = hx_component_size(ray.direction);
    const hx_lanes coarse = hx_quotient(hx_splat(1 << 23), size);
    const hx_lanes period = (coarse << 7) + hx_quotient(((1 << 23) - coarse * size) << 7, size);
    const hx_lanes to_plane = hx_negate_where(~backward, origin) & (HX_ONE - 1);
    const hx_lanes first = ((period >> 12) * to_plane + (((period & 4095) * to_plane) >> 12)) >> 4;
    const hx_lanes first_plane = (origin >> 16) + 1 + backward;
    const hx_lanes delta = hx_negate_where(backward, period << 2);

    return (hx_crossings){.base = hx_multiply_add((first << 2) + axis, -first_plane, delta),
                          .delta = delta,

                          .size = size};
}

/* Along one axis, where the rays are at `times`, kept within the voxels that they then enter. */
HX_INLINE hx_lanes hx_position_at(hx_lanes origin, const hx_crossings *ray, hx_lanes times,
                                  hx_lanes *voxel)
{
    const hx_lanes backward = ray->delta >> 31;
    const hx_lanes position =
        origin + hx_negate_where(backward, hx_scale(hx_at_least(times, 0), ray->size));
    /* The position is within a voxel of the truth; the crossing times put that right. */
    const hx_lanes guess = position >> 16;
    const hx_lanes low = hx_multiply_add(ray->base, guess, ray->delta);
    *voxel = guess + ((low > times) ^ backward) + ((low + ray->delta > times) ^ backward) + 1;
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
