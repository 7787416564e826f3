#include "render/level/walk/body.h"

#include "render/query/sector_footing.h"

/* In voxels. They bound the work of one move, and keep sums of heights in range. */
enum { WIDEST_RADIUS = 64, TALLEST = 4096 };
enum { SETTLING_RINGS = 5 };

hx_body hx_body_of(const hx_scene *scene)
{
    const hx_settings *settings = &scene->settings;
    const hx_fixed height = hx_clamp(hx_scene_length_in_voxels(scene, settings->height_m),
                                     HX_ONE / 64, TALLEST * HX_ONE);
    const hx_fixed step =
        hx_clamp(hx_scene_length_in_voxels(scene, settings->step_m), 0, TALLEST * HX_ONE);
    const hx_fixed usual = hx_min(height / 9, WIDEST_RADIUS * HX_ONE);
    const hx_fixed radius = settings->radius_m > 0
                                ? hx_clamp(hx_scene_length_in_voxels(scene, settings->radius_m),
                                           usual / 4, WIDEST_RADIUS * HX_ONE)
                                : usual;
    /* A unit such as 0.1 is rounded, which must not make a step of just that many voxels too high,
     * nor a doorway of the body's own height too low. */
    return (hx_body){.build = {radius, height - height / 256, step + step / 256},
                     .draught = height / 3 * 2,
                     .grasp = radius + usual * 11 / 4,
                     .danger = radius + usual * 2};
}

hx_vec3 hx_in_metres(const hx_scene *scene, hx_vec3 voxels)
{
    /* Rounded up, so that feet on a floor are not read back as in it. */
    for (int axis = 0; axis < 3; axis++) {
        voxels.axis[axis] =
            hx_clamp_wide(((int64_t)voxels.axis[axis] * scene->shape.unit_m + HX_ONE - 1) >> 16,
                          -INT32_MAX, INT32_MAX);
    }
    return voxels;
}

bool hx_body_rest(const hx_body *body, const hx_space *space, hx_vec3 feet, hx_fixed rise,
                  hx_stand *stand)
{
    hx_footing footing;
    if (!hx_space_footing(space, &body->build, feet, rise, &footing)) {
        return false;
    }
    const hx_fixed afloat =
        hx_min(footing.water - body->draught, footing.ceiling - body->build.height);
    feet.z = hx_max(footing.floor, afloat);
    *stand = (hx_stand){feet, footing};
    return true;
}

bool hx_body_settle(const hx_body *body, const hx_space *space, hx_vec3 feet, hx_stand *stand)
{
    const hx_fixed radius = body->build.radius;
    /* A swimmer's head may touch the roof, and rounding must not put it through. */
    feet.z -= radius / 16;
    for (int32_t ring = 0; ring <= SETTLING_RINGS; ring++) {
        /* Sideways out of a wall is better than up on to it. */
        const hx_fixed rise = ring < 2 ? radius : radius + body->build.step;
        for (int32_t y = -ring; y <= ring; y++) {
            for (int32_t x = -ring; x <= ring; x++) {
                const hx_vec3 tried = {{feet.x + x * radius, feet.y + y * radius, feet.z}};
                if (hx_body_rest(body, space, tried, rise, stand)) {
                    return true;
                }
            }
        }
    }
    return false;
}

bool hx_body_shift(const hx_body *body, const hx_space *space, const hx_stand *from, hx_fixed x,
                   hx_fixed y, hx_stand *to)
{
    /* From water, a body hauls itself up to a step above the surface. */
    const hx_fixed highest =
        hx_min(from->footing.water + body->build.step, from->footing.ceiling - body->build.height);
    return hx_body_rest(body, space, (hx_vec3){{x, y, from->feet.z}}, highest - from->feet.z, to);
}

bool hx_body_teleport(const hx_body *body, const hx_space *space, hx_vec3 from, hx_vec3 to,
                      hx_stand *arrival)
{
    const hx_sector_map *map = space->world->map;
    hx_vec3 feet;
    return map != NULL && map->has_teleports && hx_sector_teleport(map, from, to, &feet) &&
           hx_body_settle(body, space, feet, arrival);
}

bool hx_body_touches(const hx_body *body, const hx_space *space, hx_vec3 feet, hx_vec3 at,
                     hx_fixed height, hx_fixed range)
{
    const hx_fixed tall = body->build.height;
    if (at.z > feet.z + tall + tall / 4 || at.z + height < feet.z - tall / 4 ||
        hx_level_distance(feet, at) > range) {
        return false;
    }
    at.z = hx_clamp(feet.z + tall / 2, at.z + tall / 16, at.z + hx_max(height, tall / 16));
    feet.z = hx_clamp(at.z, feet.z + tall / 16, feet.z + tall - tall / 16);
    /* An arm goes level from the body, or up over the edge of a shelf that is higher than it. */
    if (at.z > feet.z &&
        hx_space_connects(space, feet, (hx_vec3){{feet.x, feet.y, at.z}}, HX_BLOCKS_BODIES)) {
        feet.z = at.z;
    }
    return hx_space_connects(space, feet, at, HX_BLOCKS_BODIES);
}

hx_box hx_body_box(const hx_body *body, hx_vec3 feet)
{
    const hx_fixed radius = body->build.radius;
    const hx_vec3 low = {{feet.x - radius, feet.y - radius, feet.z}};
    const hx_vec3 high = {
        {feet.x + radius - 1, feet.y + radius - 1, feet.z + body->build.height - 1}};
    return (hx_box){hx_vec3_floor(low), hx_box_of_voxel(hx_vec3_floor(high)).to};
}

bool hx_body_is_in_doorway(const hx_body *body, const hx_scene *scene, hx_vec3 feet,
                           const hx_doorway *way)
{
    return way->sector != HX_NO_SECTOR
               ? hx_sector_meets_square(scene->world.map, way->sector, feet, body->build.radius)
               : !hx_box_is_empty(hx_box_intersect(hx_body_box(body, feet), way->box));
}
