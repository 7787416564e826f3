#include "render/sense/sight.h"

#include "render/color/srgb.h"

#define LOOT_HEIGHT_M HX_FIXED(0.5)
#define EXIT_HEIGHT_M HX_FIXED(2.0)
#define HIGHEST_HEART_M HX_FIXED(1.0)
#define WIDEST_SIDE_M HX_FIXED(0.4)

hx_role hx_role_of(const hx_scene *scene, const hx_thing *thing)
{
    switch (thing->kind) {
    case HX_THING_ACTOR:
        return scene->species.items[thing->species].role;
    case HX_THING_LOOT:
        return HX_ROLE_LOOT;
    case HX_THING_EXIT:
        return HX_ROLE_EXIT;
    default:
        return HX_ROLE_NEUTRAL;
    }
}

uint32_t hx_glyph_of(const hx_scene *scene, const hx_thing *thing)
{
    if (thing->kind == HX_THING_ACTOR) {
        return scene->species.items[thing->species].glyph;
    }
    return thing->lock != NULL && thing->glyph == '$' ? 'k' : thing->glyph;
}

static hx_fixed height_m_of(const hx_scene *scene, const hx_thing *thing)
{
    switch (thing->kind) {
    case HX_THING_ACTOR:
        return scene->species.items[thing->species].height_m;
    case HX_THING_LOOT:
        return LOOT_HEIGHT_M;
    case HX_THING_EXIT:
        return EXIT_HEIGHT_M;
    default:
        return scene->settings.height_m;
    }
}

hx_bulk hx_bulk_of(const hx_scene *scene, const hx_thing *thing, hx_vec3 feet)
{
    const hx_fixed length = hx_clamp(hx_scene_length_in_voxels(scene, height_m_of(scene, thing)),
                                     16, HX_MAX_REACH * HX_ONE);
    const hx_fixed rise = length / (thing->posture == HX_POSTURE_PRONE ? 6 : 2);
    return (hx_bulk){{{feet.x, feet.y, feet.z + rise}}, rise, length};
}

/* A giant's middle may be in the ceiling. */
hx_vec3 hx_bulk_heart(const hx_scene *scene, const hx_bulk *bulk)
{
    hx_vec3 heart = bulk->middle;
    heart.z -= hx_max(bulk->rise - hx_scene_length_in_voxels(scene, HIGHEST_HEART_M), 0);
    return heart;
}

int32_t hx_light_level_on(const hx_observer *observer, const hx_thing *thing, const hx_bulk *bulk)
{
    if ((thing->conditions & 1u << HX_BURNING) != 0) {
        return HX_AMPLE_LEVEL;
    }
    const int32_t squares = HX_MAX_LIGHT_LEVEL * HX_MAX_LIGHT_LEVEL;
    const int32_t ample = HX_AMPLE_LEVEL * HX_AMPLE_LEVEL * HX_FULL_LIGHT / squares;
    const hx_linear light =
        hx_light_up_to(observer->lighting, hx_bulk_heart(observer->scene, bulk), ample);
    return hx_level_of_light(hx_min(hx_brightest_channel(light), ample));
}

static bool is_clear(const hx_observer *observer, hx_vec3 point)
{
    const hx_space *space = &observer->lighting->space;
    return hx_space_connects(space, observer->eye, point, HX_BLOCKS_SIGHT) &&
           !hx_space_blocks_at(space, point, HX_BLOCKS_SIGHT);
}

bool hx_is_in_line(const hx_observer *observer, const hx_bulk *bulk)
{
    const hx_vec3 heart = hx_bulk_heart(observer->scene, bulk);
    if (observer->disembodied || is_clear(observer, heart)) {
        return true;
    }
    hx_vec3 away = hx_vec3_subtract(heart, observer->eye);
    away.z = 0;
    const hx_fixed side =
        hx_min(bulk->length / 6, hx_scene_length_in_voxels(observer->scene, WIDEST_SIDE_M));
    const hx_fixed distance = hx_max(hx_vec3_length(away), 1);
    const hx_fixed east = hx_mul(hx_div(away.y, distance), side);
    const hx_fixed north = -hx_mul(hx_div(away.x, distance), side);
    const hx_fixed end = bulk->rise - bulk->rise / 8;
    const hx_vec3 points[] = {{{heart.x, heart.y, bulk->middle.z + end}},
                              {{heart.x, heart.y, bulk->middle.z - end}},
                              {{heart.x + east, heart.y + north, heart.z}},
                              {{heart.x - east, heart.y - north, heart.z}}};
    for (size_t i = 0; i < HX_COUNT(points); i++) {
        /* A body does not reach through the wall or the ceiling beside it. */
        if (is_clear(observer, points[i]) &&
            hx_space_connects(&observer->lighting->space, heart, points[i], HX_BLOCKS_SIGHT)) {
            return true;
        }
    }
    return false;
}

hx_glimpse hx_glimpse_of(const hx_observer *observer, const hx_thing *thing, const hx_bulk *bulk)
{
    const bool vouched_for = thing->visibility == HX_VISIBLE;
    if (thing->visibility == HX_HIDDEN || !(vouched_for || hx_is_in_line(observer, bulk))) {
        return (hx_glimpse){0};
    }
    const int32_t level = hx_light_level_on(observer, thing, bulk);
    return (hx_glimpse){vouched_for || level >= HX_DARKNESS_LEVEL, level};
}
