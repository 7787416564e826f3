#include "render/plan/plan.h"

#include "render/base/lanes.h"
#include "render/plan/sheet.h"

/* A floor this far down has half the light. */
#define HALF_LIGHT_M HX_FIXED(1.5)

enum { DIMMEST_SHARE = 48 }; /* out of 256 */

void hx_plan_light(const hx_stage *stage, hx_tile tile)
{
    static const int32_t reading_light[3] = {170, 190, 260};
    const hx_placement *placement = stage->placement;
    const hx_surfaces *surfaces = &stage->samples->opaque;
    const hx_fixed half = placement->plan.has_floor
                              ? hx_scene_length_in_voxels(stage->moment->scene, HALF_LIGHT_M)
                              : placement->view.far / 2;
    const int32_t half_steps = (half >> 10) + 1;
    for (int32_t y = tile.y; y < tile.y + tile.height; y++) {
        const int32_t first = y * stage->samples->stride + tile.x;
        for (int32_t sample = first; sample < first + tile.width; sample += HX_LANES) {
            const hx_lanes drop =
                hx_at_least(hx_load(&surfaces->depth[sample]) - placement->near, 0) >> 10;
            const hx_lanes share =
                DIMMEST_SHARE +
                hx_quotient(hx_splat(half_steps * (256 - DIMMEST_SHARE)), drop + half_steps);
            HX_UNROLLED
            for (int channel = 0; channel < 3; channel++) {
                int32_t *light = &surfaces->light[channel][sample];
                hx_store(light, ((hx_load(light) + reading_light[channel]) * share) >> 8);
            }
        }
    }
}

void hx_plan_draw(hx_canvas *canvas)
{
    hx_plan_draw_ground(canvas);
    if (canvas->stage->placement->plan.has_floor) {
        hx_plan_draw_stairs_and_bridges(canvas);
    }
    hx_plan_draw_walls(canvas);
    hx_plan_draw_labels(canvas);
}
