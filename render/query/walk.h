/* The integer voxel walk (Amanatides and Woo) that defines what a ray meets.
 *
 * A ray crosses the planes of each axis at times `first + n * delta`. A time is a Q16.16 multiple
 * of the ray's direction with the axis in its two low bits, so no two crossings ever tie, and any
 * way of finding them gives the same answer. */
#ifndef HX_QUERY_WALK_H
#define HX_QUERY_WALK_H

#include "render/world/world.h"

enum {
    HX_MAX_REACH = 2000, /* voxels */
    /* A direction's components are held to this range in size, so that times cannot overflow. */
    HX_LEAST_COMPONENT = 16,
    HX_GREATEST_COMPONENT = 2 * HX_ONE - 1,
    HX_AXIS_MASK = 3,
    HX_AT_ORIGIN = -1, /* the time at which a ray meets the voxel that it starts in */
};

/* In voxels. */
typedef struct hx_ray {
    hx_vec3 origin, direction;
} hx_ray;

/* How a ray starts along one axis: its voxel, and when and how often it steps to the next. */
typedef struct hx_walk_axis {
    int32_t voxel, step, next, delta;
} hx_walk_axis;

static inline hx_walk_axis hx_walk_axis_start(hx_ray ray, int axis)
{
    /* An odd origin never lies on a plane. */
    const hx_fixed origin = ray.origin.axis[axis] | 1;
    const hx_fixed direction = ray.direction.axis[axis];
    const int32_t period =
        (1 << 30) / hx_clamp(hx_abs(direction), HX_LEAST_COMPONENT, HX_GREATEST_COMPONENT);
    const hx_fixed to_plane = (direction < 0 ? origin : -origin) & (HX_ONE - 1);
    return (hx_walk_axis){origin >> 16, direction < 0 ? -1 : 1, hx_mul(period, to_plane) * 4 + axis,
                          period * 4};
}

/* Scaling the span by a power of two makes it a direction with no division. */
static inline hx_ray hx_ray_between(hx_vec3 from, hx_vec3 to, hx_fixed *reach)
{
    const hx_vec3 span = hx_vec3_subtract(to, from);
    const hx_fixed longest = hx_max(hx_max(hx_abs(span.x), hx_abs(span.y)), hx_abs(span.z));
    const int shift = hx_max(15 - __builtin_clz((unsigned)longest | 1), 0);
    *reach = hx_min(1 << shift, HX_MAX_REACH) * HX_ONE;
    return (hx_ray){from, {{span.x >> shift, span.y >> shift, span.z >> shift}}};
}

typedef struct hx_walk {
    /* The voxel that the ray is in, and when it came in. */
    hx_ivec3 voxel;
    int32_t time;
    hx_material_id material;

    const hx_world *world;
    int32_t next[3], delta[3], step[3];
} hx_walk;

void hx_walk_start(hx_walk *walk, const hx_world *world, hx_ray ray);
/* Goes on to the first voxel of another material. False, which ends the walk, if there is none
 * before `limit`, which is at most HX_MAX_REACH. A sector world has none. */
bool hx_walk_advance(hx_walk *walk, hx_fixed limit);

#endif
