/* The light at a point in the open, for things that have no faces. */
#include "render/color/srgb.h"
#include "render/light/falloff_lanes.h"
#include "render/light/lantern_lanes.h"
#include "render/light/lighting.h"
#include "render/world/line_grid.h"

static inline hx_linear add_source(const hx_lighting *lighting, const hx_source_light *light,
                                   hx_vec3 point, hx_linear sum)
{
    if (!hx_source_light_nears(light, point, 0)) {
        return sum;
    }
    const hx_vec3 offset = hx_vec3_subtract(light->at, point);
    const int32_t distance = hx_div(hx_vec3_length(offset), light->reach) >> 6;
    const int32_t share = hx_falloff(hx_splat(0), hx_splat(0), hx_clamp(distance, 16, 1024))[0];
    return share > 0 && hx_space_connects(&lighting->space, point, light->at, HX_BLOCKS_LIGHT)
               ? hx_linear_add(sum, hx_linear_scale(light->power, share << 8))
               : sum;
}

static hx_linear add_sources(const hx_lighting *lighting, const hx_still_lights *lights,
                             hx_vec3 point, hx_linear sum, int32_t enough)
{
    uint32_t index = 0;
    for (hx_search search = hx_lights_near(lights, hx_box_of_voxel(hx_vec3_floor(point)));
         hx_brightest_channel(sum) < enough && hx_search_next(&search, &index);) {
        sum = add_source(lighting, &lights->all.items[index], point, sum);
    }
    return sum;
}

static hx_linear lantern_light(const hx_lighting *lighting, hx_vec3 point)
{
    const hx_lantern *lantern = &lighting->lantern;
    if (lantern->power.r == 0 ||
        !hx_space_connects(&lighting->space, lantern->at, point, HX_BLOCKS_LIGHT)) {
        return (hx_linear){0};
    }
    /* It counts as a wall that faces the lantern as squarely as a wall can. */
    const hx_vec3 offset = hx_vec3_subtract(point, lantern->at);
    const hx_face_lanes faces = {.faces_x = hx_splat(-(hx_abs(offset.x) > hx_abs(offset.y)))};
    const hx_lanes position[3] = {hx_splat(point.x), hx_splat(point.y), hx_splat(point.z)};
    return hx_linear_scale(
        lantern->power,
        hx_lantern_share(lantern, hx_lantern_scale_of(lighting->unit_m), position, faces)[0]
            << (16 - HX_LANTERN_SHARE_BITS));
}

hx_linear hx_light_up_to(const hx_lighting *lighting, hx_vec3 point, int32_t enough)
{
    const hx_atmosphere *air = lighting->atmosphere;
    const int32_t given = lighting->given_light != NULL
                              ? hx_world_at(lighting->given_light, hx_vec3_floor(point))
                              : 0;
    hx_linear sum = given > 0 ? hx_light_of_level(given - 1, HX_GIVEN_LIGHT_COLOR) : air->ambient;
    const hx_sector_map *map = lighting->space.world->map;
    const int32_t sector = map != NULL ? hx_sector_at(map, point.x, point.y) : HX_NO_SECTOR;
    if (sector != HX_NO_SECTOR) {
        sum = hx_linear_add(sum, map->areas[sector].light);
    }
    if (hx_brightest_channel(sum) < enough) {
        sum = hx_linear_add(sum, lantern_light(lighting, point));
    }
    if (given > 0) {
        return sum;
    }
    if (air->sun.r > 0 && hx_brightest_channel(sum) < enough &&
        hx_space_escapes(&lighting->space, (hx_ray){point, air->to_sun}, HX_BLOCKS_LIGHT)) {
        sum = hx_linear_add(sum, air->sun);
    }
    const hx_source_lights moving = lighting->sources->moving;
    for (size_t i = 0; i < moving.count && hx_brightest_channel(sum) < enough; i++) {
        sum = add_source(lighting, &moving.items[i], point, sum);
    }
    sum = add_sources(lighting, &lighting->sources->listed, point, sum, enough);
    return add_sources(lighting, &lighting->sources->glowing, point, sum, enough);
}

hx_linear hx_light_at(const hx_lighting *lighting, hx_vec3 point)
{
    hx_linear sum = hx_light_up_to(lighting, point, INT32_MAX);
    for (int channel = 0; channel < 3; channel++) {
        sum.channel[channel] = hx_min(sum.channel[channel], HX_BRIGHTEST_LIGHT);
    }
    return sum;
}
