/* The stages of a trace, in order. */
#include "render/pipeline/thinning.h"
#include "render/pipeline/tiles.h"
#include "render/pipeline/tracers.h"
#include "render/plan/plan.h"
#include "render/shade/disguise.h"

static void cast_tile(void *context, int32_t index, int32_t worker)
{
    hx_renderer *renderer = context;
    renderer->stages.cast(&renderer->trace, hx_tile_at(&renderer->samples, index),
                          renderer->spaces[worker].scratch);
}

static void expose(hx_renderer *renderer, const hx_trace *trace, hx_tile tile,
                   hx_worker_space *space)
{
    if (renderer->casts_tiles) {
        renderer->stages.cast(trace, tile, space->scratch);
    }
    if (renderer->has_disguises) {
        hx_disguise_tile(&trace->space, trace->samples, tile);
    }
    renderer->stages.light(&renderer->lighting, &space->light_cache, trace->samples, tile);
    if (renderer->placement.framed && renderer->atmosphere.daylight) {
        hx_light_ground(&renderer->lighting, trace->view, renderer->outline.whole, trace->samples,
                        tile);
    }
}

static void trace_tile(void *context, int32_t index, int32_t worker)
{
    hx_renderer *renderer = context;
    const hx_tile tile = hx_traced_tile(renderer, index);
    if (tile.width <= 0) {
        return;
    }
    hx_trace trace = renderer->trace;
    expose(renderer, &trace, tile, &renderer->spaces[worker]);
    if (renderer->placement.camera == HX_CAMERA_TACTICAL) {
        hx_plan_trace(&renderer->traced, tile);
    }
    for (int32_t i = 0; i < renderer->extra_count; i++) {
        trace.view = &renderer->extras[i].view;
        trace.samples = &renderer->extras[i].samples;
        expose(renderer, &trace, tile, &renderer->spaces[worker]);
    }
}

/* Lines would be finer than a framed model's own detail, and a plan draws its own. */
static void find_lines(hx_renderer *renderer)
{
    hx_lines_clear(&renderer->lines);
    if (!renderer->placement.framed && renderer->placement.camera != HX_CAMERA_TACTICAL) {
        renderer->stages.find_edges(&renderer->lines, &renderer->stage);
    }
}

static int64_t count_unhidden(const hx_moment *moment)
{
    int64_t count = 0;
    for (size_t i = 0; i < moment->near.count; i++) {
        count += moment->things.items[moment->near.items[i]].state->visibility != HX_HIDDEN;
    }
    return count;
}

void hx_renderer_cast(hx_renderer *renderer)
{
    hx_stopwatch watch = hx_stopwatch_start(renderer->config.clock, renderer->stats.phases);
    hx_tracers_cast(renderer, &watch);
    if (renderer->casts_tiles) {
        hx_for_each_tile(renderer, cast_tile, renderer);
    }
}

void hx_renderer_trace(hx_renderer *renderer)
{
    const int64_t count = (int64_t)renderer->trace.view->width * renderer->trace.view->height;
    hx_stopwatch watch = hx_stopwatch_start(renderer->config.clock, renderer->stats.phases);
    hx_tracers_cast(renderer, &watch);
    hx_for_each_tile(renderer, trace_tile, renderer);
    hx_stopwatch_lap(&watch, renderer->casts_tiles ? HX_PHASE_RAYS : HX_PHASE_LIGHT,
                     (hx_toll){.in = count, .out = count});
    if (renderer->kept < 10) {
        hx_thinned_widen(renderer);
    }
    renderer->shaded = (hx_rect){0};
    if (renderer->raster == NULL) {
        find_lines(renderer);
        renderer->stages.find_skins(&renderer->skins, &renderer->stage);
    }
    if (renderer->casts_tiles) {
        hx_renderer_find_near(renderer);
    }
    hx_flames_find(&renderer->flames, &renderer->moment, &renderer->placement);
    hx_marks_find(renderer->marks, &renderer->stage);
    hx_stopwatch_lap(&watch, HX_PHASE_MARKS, (hx_toll){.in = count_unhidden(&renderer->moment)});
}
