#include "render/light/lantern.h"

#define SHADOW_REACH_M HX_FIXED(40.0)
#define CLIMB_M HX_FIXED(0.5)

enum { MOST_CLIMBS = 12, JUST_INSIDE = HX_ONE / 64 };

typedef struct fan {
    const hx_space *space;
    hx_vec3 origin;
    hx_fixed reach, climb;
} fan;

typedef struct clearance {
    hx_fixed below, above;
} clearance;

static bool blocks_light(const hx_space *space, hx_ray ray, hx_fixed time)
{
    const hx_vec3 point = hx_vec3_add(ray.origin, hx_vec3_scale(ray.direction, time));
    return hx_space_blocks(space, hx_vec3_floor(point), HX_BLOCKS_LIGHT);
}

/* A level ray stops at the first wall. Light also falls on stairs and slopes that rise past the
 * lantern, so for them the ray goes on over whatever is only a step higher. */
static clearance cast(const fan *rays, hx_vec3 direction)
{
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
    return (clearance){below, above};
}

/* The farther of a sector's two edges keeps a slanting wall out of its own shadow, and a sector's
 * width more does the same for a corner between them. */
static int32_t sector_clearance(const fan *rays, hx_fixed first, hx_fixed second, int32_t shift)
{
    const hx_fixed farther = hx_max(first, second);
    return farther >= rays->reach ? HX_ALL_CLEAR
                                  : ((farther + farther / (HX_SECTORS_A_SIDE / 2)) >> shift) + 2;
}

static void map_side(hx_lantern *lantern, const fan *rays, int side)
{
    const int32_t shift = lantern->clearance_shift;
    clearance last = {0};
    for (int32_t edge = 0; edge <= HX_SECTORS_A_SIDE; edge++) {
        hx_vec3 direction = {0};
        direction.axis[side / 2] = side % 2 == 0 ? HX_ONE : -HX_ONE;
        direction.axis[1 - side / 2] = edge * (2 * HX_ONE / HX_SECTORS_A_SIDE) - HX_ONE;
        const clearance next = cast(rays, direction);
        if (edge > 0) {
            lantern->clearances[side * HX_SECTORS_A_SIDE + edge - 1] =
                sector_clearance(rays, last.below, next.below, shift) |
                sector_clearance(rays, last.above, next.above, shift) << HX_CLEARANCE_BITS;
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
