#include "render/shade/exposure.h"

#include "render/color/srgb.h"
#include "render/shade/exposure_lanes.h"

enum {
    WHITE = HX_SRGB_STEPS,
    SHOULDER = WHITE * 5 / 8,     /* brighter than this, a channel eases towards white */
    FULL_LINEAR = WHITE * 11 / 4, /* what full light makes of white, before that */
    USUAL_AMBIENT_SHARE = 200,    /* out of 256: walls and corners get less than all of it */
};

void hx_film_curve_init(hx_film_curve *curve)
{
    for (int64_t root = 0; root <= HX_FULL_EXPOSURE; root++) {
        const int32_t linear =
            (int32_t)(root * root * FULL_LINEAR / HX_FULL_EXPOSURE / HX_FULL_EXPOSURE);
        const int32_t over = hx_max(linear - SHOULDER, 0);
        const int32_t eased = over * (WHITE - SHOULDER) / (over + (WHITE - SHOULDER));
        curve->bytes[root] = hx_srgb_encoded[hx_min(linear, SHOULDER) + eased];
    }
}

static hx_light_roots roots_of(hx_linear light)
{
    return hx_light_roots_of(
        (const hx_lanes[]){hx_splat(light.r), hx_splat(light.g), hx_splat(light.b)});
}

hx_hue_ramp hx_hue_ramp_of(const hx_atmosphere *air)
{
    const hx_light_roots key = roots_of(hx_light_of_level(HX_MAX_LIGHT_LEVEL, air->key_color));
    const hx_light_roots ambient = roots_of(air->ambient);
    const int32_t level = hx_level_of_root(ambient.mean)[0];
    return (hx_hue_ramp){
        .key = {key.warmth[0], key.tint[0]},
        .to_ambient = {ambient.warmth[0] - key.warmth[0], ambient.tint[0] - key.tint[0]},
        .ambient_square = (level * level * USUAL_AMBIENT_SHARE) >> 8};
}
