#include "render/pipeline/tracers.h"

#include "render/base/error.h"
#include "render/frame/widen.h"

hx_status hx_tracers_choose(hx_renderer *renderer, const hx_scene *scene, const hx_shot *shot,
                            hx_error *err)
{
    const hx_world_kind kind = scene->shape.kind;
    const hx_tracer usual = HX_TRACER_VOXEL;
    const bool is_maze = kind == HX_WORLD_GRID && renderer->config.display == HX_DISPLAY_1BIT;
    const hx_tracer tracer = shot->tracer != HX_TRACER_AUTO ? shot->tracer
                             : is_maze                      ? HX_TRACER_COLUMN
                                                            : usual;
    if (tracer != usual && (tracer != HX_TRACER_COLUMN || kind != HX_WORLD_GRID)) {
        static const char *const worlds[] = {[HX_TRACER_VOXEL] = "voxels and grids",
                                             [HX_TRACER_COLUMN] = "grids",
                                             [HX_TRACER_PORTAL] = "sectors"};
        return hx_fail(err, HX_ERROR_USAGE,
                       "the %s tracer draws only %s, and this world is %s%s; use the %s tracer",
                       hx_tracer_names[tracer], worlds[tracer], kind == HX_WORLD_GRID ? "a " : "",
                       hx_world_kind_names[kind], hx_tracer_names[usual]);
    }
    renderer->stats = (hx_stats){.tracer = tracer};
    return HX_OK;
}

hx_status hx_tracers_aim(hx_renderer *renderer, hx_error *err)
{
    const hx_trace *trace = &renderer->trace;
    for (int32_t x = 0; x < renderer->samples.stride; x++) {
        renderer->samples.column_depths[x] = INT32_MAX;
    }
    if (renderer->casts_tiles) {
        return HX_OK;
    }
    renderer->columns.space = trace->space;
    renderer->columns.stacks = &renderer->stacks;
    return hx_stacks_cover(&renderer->stacks, trace->space.world, hx_view_bounds(trace->view), err);
}

/* Thinning reads a little past its view's edge. */
static int32_t traced_width(const hx_renderer *renderer)
{
    return hx_thin_width(renderer->trace.samples, renderer->kept);
}

static void cast_band(void *context, int32_t index, int32_t worker)
{
    hx_renderer *renderer = context;
    hx_worker_space *space = &renderer->spaces[worker];
    const int32_t left = index * HX_BAND_WIDTH;
    const hx_band band = {renderer->trace.view, renderer->trace.samples, left,
                          hx_min(HX_BAND_WIDTH, traced_width(renderer) - left)};
    hx_stopwatch watch = hx_stopwatch_start(renderer->config.clock, space->phases);
    const hx_span_starts starts = hx_column_cast(&renderer->columns, &band, space->scratch, &watch);
    renderer->stages.fill_columns(&renderer->columns, &band, starts);
    hx_stopwatch_lap(&watch, HX_PHASE_FILL, (hx_toll){0});
}

void hx_tracers_cast(hx_renderer *renderer, hx_stopwatch *watch)
{
    if (renderer->casts_tiles) {
        return;
    }
    hx_column_trace_aim(&renderer->columns, renderer->trace.view);
    hx_stopwatch_lap(watch, HX_PHASE_COLUMNS, (hx_toll){0});
    hx_workers_run(renderer->workers, cast_band, renderer,
                   (traced_width(renderer) + HX_BAND_WIDTH - 1) / HX_BAND_WIDTH);
    for (int32_t i = 0; i < renderer->config.threads; i++) {
        hx_toll *phases = renderer->spaces[i].phases;
        for (hx_phase phase = 0; phase < HX_PHASE_COUNT; phase++) {
            hx_toll_add(&watch->phases[phase], phases[phase]);
            phases[phase] = (hx_toll){0};
        }
    }
    *watch = hx_stopwatch_start(watch->clock, watch->phases);
}

const hx_stats *hx_renderer_stats(const hx_renderer *renderer)
{
    return &renderer->stats;
}
