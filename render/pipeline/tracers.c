#include "render/pipeline/tracers.h"

#include "render/base/error.h"
#include "render/frame/widen.h"
#include "render/pipeline/sprites.h"
#include "render/probe.h"
#include "render/world/line_grid.h"

/* Quality comes back a step after so many frames in a row that left a third of the work unspent. */
enum { CALM_FRAMES = 30 };

/* What each step of degradation gives up. */
static const struct {
    int32_t thinning, reach_m, least_layer_width;
} steps[HX_MAX_DEGRADATION + 1] = {
    {0, INT16_MAX, 0}, {1, 96, 2}, {2, 64, 4}, {3, 40, 6}, {5, 24, 8}};

hx_budget hx_budget_small(void)
{
    return (hx_budget){.sectors = 32, .walls = 192, .sprites = 24, .commands = 128, .work = 3000};
}

hx_governor hx_governor_next(hx_governor governor, const hx_stats *stats)
{
    if (stats->work_budget > 0 && stats->work > stats->work_budget) {
        return (hx_governor){hx_min(governor.degradation + 1, HX_MAX_DEGRADATION), 0};
    }
    const bool is_calm = stats->work_budget <= 0 || 3 * stats->work <= 2 * stats->work_budget;
    governor.calm_frames = is_calm ? governor.calm_frames + 1 : 0;
    return governor.calm_frames < CALM_FRAMES
               ? governor
               : (hx_governor){hx_max(governor.degradation - 1, 0), 0};
}

static hx_tracer usual_tracer(hx_world_kind kind)
{
    return kind == HX_WORLD_SECTORS ? HX_TRACER_PORTAL : HX_TRACER_VOXEL;
}

hx_status hx_check_tracer(const hx_scene *scene, const hx_shot *shot, hx_error *err)
{
    const hx_world_kind kind = scene->shape.kind;
    const hx_tracer usual = usual_tracer(kind);
    const hx_tracer tracer = shot->tracer != HX_TRACER_AUTO ? shot->tracer : usual;
    if (tracer != usual && (tracer != HX_TRACER_COLUMN || kind != HX_WORLD_GRID)) {
        static const char *const worlds[] = {[HX_TRACER_VOXEL] = "voxels and grids",
                                             [HX_TRACER_COLUMN] = "grids",
                                             [HX_TRACER_PORTAL] = "sectors"};
        return hx_fail(err, HX_ERROR_USAGE,
                       "the %s tracer draws only %s, and this world is %s%s; use the %s tracer",
                       hx_tracer_names[tracer], worlds[tracer], kind == HX_WORLD_GRID ? "a " : "",
                       hx_world_kind_names[kind], hx_tracer_names[usual]);
    }
    const hx_budget *budget = &shot->budget;
    if (tracer != HX_TRACER_PORTAL && (budget->sectors | budget->walls | budget->sprites |
                                       budget->commands | budget->work | shot->degradation) != 0) {
        return hx_fail(err, HX_ERROR_USAGE,
                       "a budget caps the portal tracer, and this world has no sectors");
    }
    return HX_OK;
}

hx_status hx_tracers_choose(hx_renderer *renderer, const hx_scene *scene, const hx_shot *shot,
                            hx_error *err)
{
    HX_TRY(hx_check_tracer(scene, shot, err));
    const hx_world_kind kind = scene->shape.kind;
    const bool is_maze = kind == HX_WORLD_GRID && renderer->config.display == HX_DISPLAY_1BIT;
    const hx_tracer tracer = shot->tracer != HX_TRACER_AUTO ? shot->tracer
                             : is_maze                      ? HX_TRACER_COLUMN
                                                            : usual_tracer(kind);
    renderer->budget = shot->budget;
    renderer->stats = (hx_stats){.tracer = tracer,
                                 .work_budget = shot->budget.work,
                                 .degradation = hx_clamp(shot->degradation, 0, HX_MAX_DEGRADATION)};
    return HX_OK;
}

int32_t hx_tracers_degrade(hx_renderer *renderer, int32_t thinning)
{
    const int32_t step = renderer->stats.degradation;
    renderer->atmosphere.reach_m =
        hx_min(renderer->atmosphere.reach_m, steps[step].reach_m * HX_ONE);
    renderer->portal.least_layer_width = steps[step].least_layer_width;
    return hx_max(thinning, steps[step].thinning);
}

void hx_tracers_settle(hx_renderer *renderer)
{
    const hx_view *view = &renderer->placement.view;
    const hx_world *world = renderer->moment.world;
    const hx_vec3 eye = view->centre.origin;
    hx_stats *stats = &renderer->stats;
    const bool is_buried =
        stats->tracer == HX_TRACER_PORTAL &&
        hx_world_in_sector(world, hx_sector_at(world->map, eye.x, eye.y), eye.z) != HX_AIR;
    stats->fell_back = stats->tracer != HX_TRACER_VOXEL &&
                       (renderer->placement.framed || !hx_view_is_upright(view) || is_buried);
    renderer->casts_tiles = stats->tracer == HX_TRACER_VOXEL || stats->fell_back;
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
    const hx_allocator *allocator = renderer->config.allocator;
    if (!HX_RESERVE(allocator, renderer->sprites, renderer->moment.things.count)) {
        return hx_fail_memory(err);
    }
    if (renderer->stats.tracer == HX_TRACER_PORTAL) {
        return hx_portal_aim(&renderer->portal, allocator, &trace->space, trace->view)
                   ? HX_OK
                   : hx_fail_memory(err);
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
    if (renderer->stats.tracer == HX_TRACER_PORTAL) {
        renderer->stages.fill_portals(&renderer->portal, &band);
    } else {
        renderer->stages.fill_columns(
            &renderer->columns, &band,
            hx_column_cast(&renderer->columns, &band, space->scratch, &watch));
    }
    hx_stopwatch_lap(&watch, HX_PHASE_FILL, (hx_toll){0});
}

static void cast_bands(hx_renderer *renderer, hx_stopwatch *watch)
{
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

static void cast_columns(hx_renderer *renderer, hx_stopwatch *watch)
{
    hx_column_trace_aim(&renderer->columns, renderer->trace.view);
    hx_stopwatch_lap(watch, HX_PHASE_COLUMNS, (hx_toll){0});
    cast_bands(renderer, watch);
    hx_sprites_keep(renderer, hx_sprites_cull(renderer, watch));
}

static void cast_portals(hx_renderer *renderer, hx_stopwatch *watch)
{
    hx_portal *portal = &renderer->portal;
    hx_portal_clip(portal, renderer->trace.samples->column_depths, watch);
    hx_portal_cap(portal, &renderer->budget, watch);
    const size_t sprites = hx_sprites_cull(renderer, watch);
    hx_sprites_keep(renderer, hx_portal_command(portal, &renderer->budget, renderer->sprites.items,
                                                sprites, watch));
    cast_bands(renderer, watch);
    renderer->stats.work =
        portal->tested_walls + portal->crossings + (int64_t)portal->spans.count - 1;
}

void hx_tracers_cast(hx_renderer *renderer, hx_stopwatch *watch)
{
    if (!renderer->casts_tiles) {
        (renderer->stats.tracer == HX_TRACER_PORTAL ? cast_portals : cast_columns)(renderer, watch);
    }
}

const hx_stats *hx_renderer_stats(const hx_renderer *renderer)
{
    return &renderer->stats;
}
