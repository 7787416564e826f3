#include "render/probe.h"

#include "render/color/srgb.h"
#include "render/pipeline/renderer.h"
#include "render/sense/sight.h"

static hx_probe probe_thing(const hx_renderer *renderer, size_t index)
{
    const hx_scene *scene = renderer->moment.scene;
    hx_presence presence = hx_scene_presence(scene, index, renderer->moment.now);
    if (presence.state == NULL) {
        return (hx_probe){.thing = -1};
    }
    for (int axis = 0; axis < 3 && presence.state->kind == HX_THING_PLAYER; axis++) {
        presence.at.axis[axis] = hx_mul(renderer->placement.feet.axis[axis], scene->shape.unit_m);
    }
    const hx_bulk bulk = hx_bulk_of(scene, presence.state, hx_scene_in_voxels(scene, presence.at));
    const hx_linear light = hx_light_at(&renderer->lighting, hx_bulk_heart(scene, &bulk));
    return (hx_probe){.thing = (int32_t)index,
                      .found = true,
                      .at_m = presence.at,
                      .light_level = hx_level_of_light(hx_brightest_channel(light))};
}

static hx_probe probe_surface(const hx_renderer *renderer, int32_t sample)
{
    const hx_surfaces *surface = &renderer->samples.opaque;
    hx_probe probe = {.thing = -1,
                      .found = surface->material[sample] != HX_AIR,
                      .material = (hx_material_id)surface->material[sample]};
    hx_linear light;
    for (int axis = 0; axis < 3; axis++) {
        probe.at_m.axis[axis] = hx_mul(surface->position[axis][sample], renderer->lighting.unit_m);
        light.channel[axis] = surface->light[axis][sample];
    }
    probe.light_level = probe.found ? hx_level_of_light(hx_brightest_channel(light)) : 0;
    return probe;
}

static hx_probe probe_cell(const hx_renderer *renderer, const hx_frame *frame, int32_t column,
                           int32_t row)
{
    const hx_cell cell = frame->cells[row * frame->columns + column];
    const hx_owner owner = frame->owners[row * frame->columns + column];
    hx_probe probe = HX_OWNER_KIND(owner) == HX_OWNER_THING
                         ? probe_thing(renderer, HX_OWNER_INDEX(owner))
                         : probe_surface(renderer, 2 * row * renderer->samples.stride + column);
    /* The cell may show water or glass, in front of the surface. */
    if (HX_OWNER_KIND(owner) == HX_OWNER_MATERIAL) {
        probe.material = (hx_material_id)HX_OWNER_INDEX(owner);
    }
    probe.contrast = hx_contrast(HX_CELL_RGB(cell.fg), HX_CELL_RGB(cell.bg));
    return probe;
}

static uint32_t nearest_marked(const hx_frame *frame, int32_t column, int32_t row)
{
    uint32_t nearest = 0;
    int32_t least = INT32_MAX;
    for (size_t i = 0; i < frame->mark_count; i++) {
        const hx_mark *mark = &frame->marks[i];
        const int32_t distance =
            hx_abs(mark->column - column) * frame->bitmap.pixel_width + hx_abs(mark->row - row);
        nearest = distance < least ? mark->thing : nearest;
        least = hx_min(least, distance);
    }
    return nearest;
}

static hx_probe probe_pixel(const hx_renderer *renderer, const hx_frame *frame, int32_t column,
                            int32_t row)
{
    const hx_plate *plate = &renderer->raster->plate;
    const int32_t x = (column - renderer->raster->corner.column) * plate->nib;
    const int32_t y = row - renderer->raster->corner.row;
    hx_probe probe = {.thing = -1};
    if (x >= 0 && x < plate->width && y >= 0 && y < plate->height) {
        const int32_t across = x / plate->lattice.step_x, down = y / plate->lattice.step_y;
        probe = plate->pigments[down * plate->tones->stride + across] == HX_PIGMENT_FIGURE &&
                        frame->mark_count > 0
                    ? probe_thing(renderer, nearest_marked(frame, column, row))
                    : probe_surface(renderer, down * renderer->samples.stride + across);
    }
    probe.contrast = hx_contrast_round(&frame->bitmap, column, row);
    return probe;
}

hx_probe hx_renderer_probe(const hx_renderer *renderer, const hx_frame *frame, int32_t column,
                           int32_t row)
{
    return (renderer->raster != NULL ? probe_pixel : probe_cell)(renderer, frame, column, row);
}
