/* The shadow that a framed model casts on the ground that it would stand on. */
#include "render/light/lighting.h"

void hx_light_ground(const hx_lighting *lighting, const hx_view *view, hx_box model,
                     hx_samples *samples, hx_tile tile)
{
    const hx_vec3 to_sun = lighting->atmosphere->to_sun;
    const hx_fixed ground = model.from.z * HX_ONE;
    const hx_box shadow = hx_sun_shadow_box(to_sun, model, model.from.z);
    for (int32_t y = tile.y; y < tile.y + tile.height; y++) {
        for (int32_t x = tile.x; x < hx_min(tile.x + tile.width, view->width); x++) {
            const int32_t sample = y * samples->stride + x;
            const hx_ray ray = hx_view_ray(view, x, y);
            if (samples->opaque.material[sample] != HX_AIR || ray.direction.z >= 0 ||
                ray.origin.z <= ground) {
                continue;
            }
            const hx_fixed time =
                hx_min(hx_div(ray.origin.z - ground, -ray.direction.z), 2 * HX_MAX_REACH * HX_ONE);
            hx_vec3 spot = hx_vec3_add(ray.origin, hx_vec3_scale(ray.direction, time));
            spot.z = ground;
            if (hx_box_holds(shadow, hx_vec3_floor(spot)) &&
                !hx_space_escapes(&lighting->space, (hx_ray){spot, to_sun}, HX_BLOCKS_LIGHT)) {
                samples->opaque.light[0][sample] = HX_IN_SHADOW;
            }
        }
    }
}
