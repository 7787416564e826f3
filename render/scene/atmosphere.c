#include "render/scene/atmosphere.h"

#include "render/color/srgb.h"

enum { DAY_AMBIENT = 13, SUN_LEVEL = 17, UNDERGROUND_LANTERN = 17, LANTERN_COLOR = 0xFFD098 };
enum { WHITE = 0xFFFFFF };

static const struct {
    hx_rgb ambient_color, fog;
    int32_t ambient;
} strata[] = {
    [HX_SHALLOWS] = {0xA0C4FA, 0x17100B, 7},
    [HX_WORKS] = {0x98DCF0, 0x081617, 7},
    [HX_DEEP] = {0xB8B0FF, 0x120A1C, 7},
    [HX_SURFACE] = {0xD2E2FF, 0xC4D4E0, DAY_AMBIENT},
};

hx_linear hx_light_of_level(int32_t level, hx_linear color)
{
    const int64_t brightest = hx_max(hx_max(color.r, color.g), hx_max(color.b, 1));
    for (int channel = 0; channel < 3; channel++) {
        color.channel[channel] =
            (hx_fixed)((int64_t)color.channel[channel] * level * level * HX_FULL_LIGHT /
                       (brightest * HX_MAX_LIGHT_LEVEL * HX_MAX_LIGHT_LEVEL));
    }
    return color;
}

/* A model that nobody stands in, and nothing lights, is shown by day. */
static bool is_bare_model(const hx_scene *scene)
{
    bool bare = scene->player < 0 && !hx_scene_is_enclosed(scene);
    for (size_t i = 0; i < scene->things.count && bare; i++) {
        bare = scene->things.items[i].kind != HX_THING_LIGHT;
    }
    return bare;
}

/* Less ambient light under the sky means dusk, and then night. */
static void add_sky(hx_atmosphere *air, int32_t ambient)
{
    const hx_fixed day = hx_min(ambient * HX_ONE / DAY_AMBIENT, HX_ONE);
    const hx_fixed past_dusk = hx_clamp(4 * day - 3 * HX_ONE + HX_ONE / 2, 0, HX_ONE);
    const hx_fixed past_night = hx_clamp(3 * day - HX_ONE, 0, HX_ONE);
    const hx_rgb sun =
        hx_rgb_lerp(hx_rgb_lerp(0xA8C0FF, 0xFFB070, past_night), 0xFFF0D4, past_dusk);
    air->key_color = hx_linear_from_rgb(sun);
    air->sun = hx_light_of_level(hx_mul(SUN_LEVEL, day), air->key_color);
    const hx_fixed height = hx_lerp(HX_FIXED(0.4), HX_FIXED(0.78), past_dusk);
    const hx_fixed level_part =
        (hx_fixed)hx_sqrt((uint64_t)((int64_t)HX_ONE * HX_ONE - (int64_t)height * height));
    air->to_sun = (hx_vec3){
        {hx_mul(level_part, HX_FIXED(-0.47)), hx_mul(level_part, HX_FIXED(-0.88)), height}};
    air->fog = hx_rgb_lerp(hx_rgb_lerp(0x141C30, 0xE0A078, past_night), air->fog, past_dusk);
    air->zenith = hx_rgb_lerp(hx_rgb_lerp(0x04060F, 0x34467C, past_night), 0x4C82C8, past_dusk);
}

hx_atmosphere hx_scene_atmosphere(const hx_scene *scene, hx_quality quality)
{
    static const int32_t reaches_m[2][3] = {{96, 64, 40}, {800, 320, 120}};
    const hx_settings *settings = &scene->settings;
    const bool daylight = hx_scene_has_sky(scene) || is_bare_model(scene);
    const hx_stratum stratum = daylight ? HX_SURFACE : settings->stratum;
    const int32_t ambient =
        settings->ambient != HX_LEVEL_AUTO ? settings->ambient : strata[stratum].ambient;
    const int32_t usual_lantern = daylight && 2 * ambient > DAY_AMBIENT ? 0 : UNDERGROUND_LANTERN;
    /* Tile art keeps its own colours. */
    const bool is_pictured =
        !daylight && scene->shape.kind == HX_WORLD_GRID && scene->album.images.count > 0;
    const hx_rgb ambient_color = is_pictured ? WHITE : strata[stratum].ambient_color;
    hx_atmosphere air = {
        .daylight = daylight,
        .ambient = hx_light_of_level(ambient, hx_linear_from_rgb(ambient_color)),
        .lantern = hx_light_of_level(settings->lantern != HX_LEVEL_AUTO ? settings->lantern
                                                                        : usual_lantern,
                                     hx_linear_from_rgb(LANTERN_COLOR)),
        .key_color = hx_linear_from_rgb(LANTERN_COLOR),
        .fog = strata[stratum].fog,
        .zenith = strata[stratum].fog,
        .darkness = 0x04050E,
        .half_fog_m = (daylight ? 220 : 34) * HX_ONE,
        .reach_m = reaches_m[daylight][quality] * HX_ONE,
    };
    if (daylight) {
        add_sky(&air, ambient);
    }
    if (scene->world.map != NULL && !daylight && air.lantern.r == 0) {
        air.dims_with_depth = true;
        air.half_fog_m *= 2;
        air.reach_m *= 3;
    }
    /* Each sector has its own light, which stands for the sun and the stratum's. */
    if (scene->world.map != NULL) {
        air.sun = (hx_linear){0};
        air.ambient = settings->ambient != HX_LEVEL_AUTO ? air.ambient : (hx_linear){0};
        const bool has_lantern = air.lantern.r > 0;
        air.key_color = has_lantern
                            ? air.key_color
                            : hx_linear_from_rgb(scene->world.map->plan.sectors->light_color);
    }
    return air;
}
