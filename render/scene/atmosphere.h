/* The light and air of a scene, from its stratum and settings. */
#ifndef HX_SCENE_ATMOSPHERE_H
#define HX_SCENE_ATMOSPHERE_H

#include "render/base/fixed.h"
#include "render/scene/scene.h"

/* Light is linear, and a level's share of this grows with its square: even steps for the eye. */
enum { HX_FULL_LIGHT = 4096, HX_BRIGHTEST_LIGHT = 4 * HX_FULL_LIGHT - 1 };

typedef struct hx_atmosphere {
    bool daylight;
    hx_linear ambient, sun, lantern; /* in HX_FULL_LIGHT's units */
    hx_linear key_color; /* of the usual direct light: the sun, or the lantern even if it is out */
    hx_vec3 to_sun;
    hx_rgb fog, zenith, darkness;
    hx_fixed half_fog_m; /* where fog hides half of a colour */
    hx_fixed reach_m;
    bool dims_with_depth; /* where neither lantern nor sun shows what is near */
} hx_atmosphere;

hx_atmosphere hx_scene_atmosphere(const hx_scene *scene, hx_quality quality);

/* Light of a level, in a colour whose brightest channel gets all of it. */
hx_linear hx_light_of_level(int32_t level, hx_linear color);

/* Rounded down. The one makes up for the rounding in hx_light_of_level. */
static inline int32_t hx_level_of_light(int32_t light)
{
    return (int32_t)hx_sqrt((uint64_t)(light + 1) * HX_MAX_LIGHT_LEVEL * HX_MAX_LIGHT_LEVEL /
                            HX_FULL_LIGHT);
}

#endif
