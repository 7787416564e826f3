#include "render/light/lantern.h"

#define SHADOW_REACH_M HX_FIXED(40.0)
#define CLIMB_M HX_FIXED(0.5)

enum { MOST_CLIMBS = 12, JUST_INSIDE = HX_ONE / 64, ROUNDING = 2 };

typedef struct fan {
    const hx_space *space;
    hx_vec3 origin;
    hx_fixed reach, climb;
} fan;

/* Where an edge of a sector ends: for surfaces below the lantern, then for those above it. */
typedef struct edge {
    hx_fixed outward[2];
    hx_fixed slope;
} edge;

static bool blocks_light(const hx_space *space, hx_ray ray, hx_fixed time)
{
    const hx_vec3 point = hx_vec3_add(ray.origin, hx_vec3_scale(ray.direction, time));
    return hx_space_blocks_at(space, point, HX_BLOCKS_LIGHT);
}

/* A level ray stops at the first wall. Light also falls on stairs and slopes that rise past the
 * lantern, so for them the ray goes on over whatever is only a step higher. */
static edge cast(const fan *rays, int side, int32_t index)
{
    const hx_fixed slope = index * (2 * HX_ONE / HX_SECTORS_A_SIDE) - HX_ONE;
    hx_vec3 direction = {0};
    direction.axis[side / 2] = side % 2 == 0 ? HX_ONE : -HX_ONE;
    direction.axis[1 - side / 2] = slope;
    const hx_space *space = rays->space;
    hx_ray ray = {rays->origin, direction};
    const hx_fixed below = hx_space_clearance(space, ray, rays->reach, HX_BLOCKS_LIGHT);
    hx_fixed above = below;
    for (int i = 0; i < MOST_CLIMBS && above < rays->reach; i++) {
        ray.origin.z += rays->climb;
        if (blocks_light(space, ray, above + JUST_INSIDE) ||
            blocks_light(space, ray, above - JUST_INSIDE)) {
            break;
        }
        const hx_ray onward = {hx_vec3_add(ray.origin, hx_vec3_scale(direction, above)), direction};
        above += hx_space_clearance(space, onward, rays->reach - above, HX_BLOCKS_LIGHT);
    }
    return (edge){{below, above}, hx_abs(slope)};
}

/* Walls run along the axes, so the box that holds the ends of a sector's edges holds the wall or
 * the corner between them, and nothing that is behind it. */
static int32_t sector_clearance(const fan *rays, edge first, edge second, int half, int32_t shift)
{
    if (hx_min(first.outward[half], second.outward[half]) >= rays->reach) {
        return HX_ALL_CLEAR | HX_ALL_CLEAR << HX_CLEARANCE_BITS;
    }
    const hx_fixed outward = hx_max(first.outward[half], second.outward[half]);
    const hx_fixed aside = hx_max(hx_mul(first.outward[half], first.slope),
                                  hx_mul(second.outward[half], second.slope));
    return ((outward >> shift) + ROUNDING) | ((aside >> shift) + ROUNDING) << HX_CLEARANCE_BITS;
}

static void map_side(hx_lantern *lantern, const fan *rays, int side)
{
    edge last = cast(rays, side, 0);
    for (int32_t sector = 0; sector < HX_SECTORS_A_SIDE; sector++) {
        const edge next = cast(rays, side, sector + 1);
        for (int half = 0; half < 2; half++) {
            lantern->clearances[half * HX_SECTORS + side * HX_SECTORS_A_SIDE + sector] =
                sector_clearance(rays, last, next, half, lantern->clearance_shift);
        }
        last = next;
    }
}

void hx_lantern_aim(hx_lantern *lantern, const hx_space *space, hx_fixed unit_m, hx_ray beam,
                    hx_linear power, bool off_eye)
{
    lantern->at = beam.origin;
    lantern->forward = beam.direction;
    lantern->power = power;
    lantern->casts_shadows = off_eye && power.r > 0;
    if (!lantern->casts_shadows) {
        return;
    }
    const fan rays = {space, beam.origin,
                      hx_min(hx_div(SHADOW_REACH_M, unit_m), HX_MAX_REACH * HX_ONE),
                      hx_max(hx_div(CLIMB_M, unit_m), HX_ONE)};
    /* The reach takes up at most half of a clearance's range. */
    lantern->clearance_shift = 33 - __builtin_clz((unsigned)rays.reach) - HX_CLEARANCE_BITS;
    for (int side = 0; side < 4; side++) {
        map_side(lantern, &rays, side);
    }
}
