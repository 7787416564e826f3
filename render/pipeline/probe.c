#include "render/probe.h"

#include "render/color/srgb.h"
#include "render/pipeline/renderer.h"
#include "render/sense/sight.h"

static hx_probe probe_thing(const hx_renderer *renderer, size_t index)
{
    const hx_scene *scene = renderer->moment.scene;
    hx_presence presence = hx_scene_presence(scene, index, renderer->moment.now);
    if (presence.state == NULL) {
        return (hx_probe){0};
    }
    for (int axis = 0; axis < 3 && presence.state->kind == HX_THING_PLAYER; axis++) {
        presence.at.axis[axis] = hx_mul(renderer->placement.feet.axis[axis], scene->shape.unit_m);
    }
    const hx_bulk bulk = hx_bulk_of(scene, presence.state, presence.at);
    const hx_linear light = hx_light_at(&renderer->lighting, hx_bulk_heart(scene, &bulk));
    return (hx_probe){true, presence.at, HX_AIR, hx_level_of_light(hx_brightest_channel(light))};
}

static hx_probe probe_surface(const hx_renderer *renderer, int32_t sample)
{
    const hx_surfaces *surface = &renderer->samples.opaque;
    hx_probe probe = {.found = surface->material[sample] != HX_AIR,
                      .material = (hx_material_id)surface->material[sample]};
    hx_linear light;
    for (int axis = 0; axis < 3; axis++) {
        probe.at_m.axis[axis] = hx_mul(surface->position[axis][sample], renderer->lighting.unit_m);
        light.channel[axis] = surface->light[axis][sample];
    }
    probe.light_level = probe.found ? hx_level_of_light(hx_brightest_channel(light)) : 0;
    return probe;
}

hx_probe hx_renderer_probe(const hx_renderer *renderer, const hx_frame *frame, int32_t column,
                           int32_t row)
{
    const hx_owner owner = frame->owners[row * frame->columns + column];
    return HX_OWNER_KIND(owner) == HX_OWNER_THING
               ? probe_thing(renderer, HX_OWNER_INDEX(owner))
               : probe_surface(renderer, 2 * row * renderer->samples.stride + column);
}
