#include "render/pipeline/thinning.h"

#include "render/pipeline/tiles.h"

static void widen_samples(void *context, int32_t y, int32_t worker)
{
    (void)worker;
    hx_renderer *renderer = context;
    hx_widen_samples(&renderer->samples, &renderer->thin.samples, y, renderer->kept);
}

void hx_thinned_widen(hx_renderer *renderer)
{
    hx_workers_run(renderer->workers, widen_samples, renderer, renderer->samples.height);
}

static void widen_tones(void *context, int32_t y, int32_t worker)
{
    (void)worker;
    hx_renderer *renderer = context;
    hx_widen_tones(&renderer->tones, y, renderer->kept);
}

void hx_thinned_shade(hx_presentation work)
{
    hx_renderer *renderer = work.renderer;
    hx_placement placement = renderer->placement;
    placement.view = renderer->thin.view;
    hx_flames flames = renderer->flames;
    for (int32_t i = 0; i < flames.count; i++) {
        flames.items[i].x = flames.items[i].x / 10 * renderer->kept;
    }
    work.shading.placement = &placement;
    work.shading.samples = &renderer->thin.samples;
    work.shading.flames = &flames;
    hx_for_each_tile(renderer, hx_present_shade, &work);
    hx_workers_run(renderer->workers, widen_tones, renderer, renderer->tones.height);
}
