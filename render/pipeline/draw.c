/* Drawing: the stages in order, over tiles whose edges depend only on the picture's size. */
#include "render/base/error.h"
#include "render/display/stark.h"
#include "render/display/vision.h"
#include "render/pipeline/renderer.h"
#include "render/plan/plan.h"
#include "render/post/post.h"
#include "render/scene/roster.h"

enum { FEW_THINGS = 64, WIDEST_DOOR_REACH_M = 20, BODY_REACHES = 5 };

static int32_t tiles_across(const hx_samples *samples)
{
    return (samples->stride + HX_TILE_WIDTH - 1) / HX_TILE_WIDTH;
}

static hx_tile tile_at(const hx_samples *samples, int32_t index)
{
    const int32_t x = index % tiles_across(samples) * HX_TILE_WIDTH;
    const int32_t y = index / tiles_across(samples) * HX_TILE_HEIGHT;
    return (hx_tile){x, y, hx_min(HX_TILE_WIDTH, samples->stride - x),
                     hx_min(HX_TILE_HEIGHT, samples->height - y)};
}

static void for_each_tile(hx_renderer *renderer, hx_task *task, void *context)
{
    const int32_t bands = (renderer->samples.height + HX_TILE_HEIGHT - 1) / HX_TILE_HEIGHT;
    hx_workers_run(renderer->workers, task, context, bands * tiles_across(&renderer->samples));
}

static void cast_tile(void *context, int32_t index, int32_t worker)
{
    hx_renderer *renderer = context;
    renderer->stages.cast(&renderer->trace, tile_at(&renderer->samples, index),
                          renderer->spaces[worker].scratch);
}

static void expose(hx_renderer *renderer, const hx_trace *trace, hx_tile tile,
                   hx_worker_space *space)
{
    renderer->stages.cast(trace, tile, space->scratch);
    renderer->stages.light(&renderer->lighting, &space->light_cache, trace->samples, tile);
    if (renderer->placement.framed && renderer->atmosphere.daylight) {
        hx_light_ground(&renderer->lighting, trace->view, renderer->outline.whole, trace->samples,
                        tile);
    }
}

static void trace_tile(void *context, int32_t index, int32_t worker)
{
    hx_renderer *renderer = context;
    hx_tile tile = tile_at(&renderer->samples, index);
    tile.width = hx_min(tile.width, hx_samples_traced(&renderer->samples, renderer->kept) - tile.x);
    if (tile.width <= 0) {
        return;
    }
    hx_trace trace = renderer->trace;
    expose(renderer, &trace, tile, &renderer->spaces[worker]);
    if (renderer->placement.camera == HX_CAMERA_TACTICAL) {
        hx_plan_trace(&renderer->stage, tile);
    }
    for (int32_t i = 0; i < renderer->extra_count; i++) {
        trace.view = &renderer->extras[i].view;
        trace.samples = &renderer->extras[i].samples;
        expose(renderer, &trace, tile, &renderer->spaces[worker]);
    }
}

static void widen_row(void *context, int32_t y, int32_t worker)
{
    (void)worker;
    hx_renderer *renderer = context;
    hx_samples_widen(&renderer->samples, y, renderer->kept);
}

/* Lines would be finer than a framed model's own detail, and a plan draws its own. */
static void find_lines(hx_renderer *renderer)
{
    hx_lines_clear(&renderer->lines);
    if (!renderer->placement.framed && renderer->placement.camera != HX_CAMERA_TACTICAL) {
        renderer->stages.find_edges(&renderer->lines, &renderer->stage);
        hx_lines_join(&renderer->lines);
    }
}

/* How far from its feet any part of a thing may be drawn. */
static int32_t widest_reach_m(const hx_scene *scene)
{
    int32_t reach = WIDEST_DOOR_REACH_M + 2 * (scene->shape.unit_m >> 16);
    for (size_t i = 0; i < scene->species.count; i++) {
        reach = hx_max(reach, BODY_REACHES * ((scene->species.items[i].height_m >> 16) + 1));
    }
    return reach;
}

/* Nothing shows from behind the farthest surface in the picture. */
static void find_near_things(hx_renderer *renderer)
{
    const hx_scene *scene = renderer->moment.scene;
    const hx_samples *samples = &renderer->samples;
    hx_view seen = renderer->placement.view;
    hx_box metres = hx_box_grow((hx_box){0}, INT16_MAX);
    if (renderer->moment.things.count > FEW_THINGS && hx_view_shares_origin(&seen) &&
        !renderer->placement.framed) {
        seen.far = 0;
        for (int32_t y = 0; y < samples->height; y++) {
            for (int32_t x = 0; x < samples->width; x++) {
                seen.far = hx_max(seen.far, samples->opaque.depth[y * samples->stride + x]);
            }
        }
        metres = hx_view_bounds(&seen);
        for (int axis = 0; axis < 3; axis++) {
            metres.from.axis[axis] = hx_mul(metres.from.axis[axis], scene->shape.unit_m);
            metres.to.axis[axis] = hx_mul(metres.to.axis[axis], scene->shape.unit_m) + 1;
        }
        /* A halo is three samples wide however far away it is. */
        const int32_t halo_m = hx_mul(seen.far >> 16, scene->shape.unit_m) * 8 / samples->width;
        metres = hx_box_grow(metres, widest_reach_m(scene) + halo_m);
    }
    hx_roster_find_near(&renderer->moment, metres);
}

void hx_renderer_cast(hx_renderer *renderer)
{
    for_each_tile(renderer, cast_tile, renderer);
}

void hx_renderer_trace(hx_renderer *renderer)
{
    for_each_tile(renderer, trace_tile, renderer);
    if (renderer->kept < 10) {
        hx_workers_run(renderer->workers, widen_row, renderer, renderer->samples.height);
    }
    find_lines(renderer);
    renderer->stages.find_skins(&renderer->skins, &renderer->stage);
    find_near_things(renderer);
    hx_flames_find(&renderer->flames, &renderer->moment, &renderer->placement);
    hx_marks_find(renderer->marks, &renderer->stage);
}

typedef struct presentation {
    hx_renderer *renderer;
    hx_shading shading;
    hx_inks inks;
    hx_frame *frame;
} presentation;

static void shade_tile(void *context, int32_t index, int32_t worker)
{
    (void)worker;
    const presentation *work = context;
    hx_renderer *renderer = work->renderer;
    const hx_tile tile = tile_at(&renderer->samples, index);
    hx_shading shading = work->shading;
    renderer->stages.shade(&shading, tile);
    while (shading.earlier_exposures < renderer->extra_count) {
        shading.samples = &renderer->extras[shading.earlier_exposures++].samples;
        renderer->stages.shade(&shading, tile);
    }
    if (renderer->placement.camera == HX_CAMERA_TACTICAL) {
        hx_plan_wash(&renderer->stage, &renderer->tones, tile);
    }
}

static void display_tile(void *context, int32_t index, int32_t worker)
{
    const presentation *work = context;
    hx_renderer *renderer = work->renderer;
    const hx_tile tile = tile_at(&renderer->samples, index);
    if (work->inks.style.palette == HX_PALETTE_HIGH_CONTRAST) {
        hx_tones_make_stark(&renderer->tones, tile);
    }
    renderer->stages.display(&work->inks, &renderer->tones, tile, renderer->spaces[worker].memo,
                             work->frame);
}

static void present_tile(void *context, int32_t index, int32_t worker)
{
    shade_tile(context, index, worker);
    display_tile(context, index, worker);
}

/* Skins need every tile shaded first. Without them, a tile goes straight on to its cells. */
static void present_world(presentation *work, hx_canvas *canvas)
{
    hx_renderer *renderer = work->renderer;
    if (renderer->skins.group_count == 0) {
        for_each_tile(renderer, present_tile, work);
        return;
    }
    for_each_tile(renderer, shade_tile, work);
    renderer->stages.tint_skins(&renderer->skins, canvas);
    for_each_tile(renderer, display_tile, work);
}

void hx_renderer_present(hx_renderer *renderer, const hx_style *style, hx_frame *frame)
{
    presentation work = {
        .renderer = renderer,
        .shading = {.placement = &renderer->placement,
                    .atmosphere = &renderer->atmosphere,
                    .samples = &renderer->samples,
                    .paints = renderer->paints.items,
                    .curve = &renderer->curve,
                    .flames = &renderer->flames,
                    .unit_m = renderer->lighting.unit_m,
                    .tones = &renderer->tones},
        .inks = {.style = *style,
                 .fog = renderer->atmosphere.daylight ? 0 : renderer->atmosphere.fog},
        .frame = frame,
    };
    frame->depth = style->depth;
    frame->eye_moved = renderer->placement.eye_moved;
    frame->dropped_overlays = renderer->flames.dropped;
    hx_canvas canvas = {.stage = &renderer->stage,
                        .tones = &renderer->tones,
                        .inks = work.inks,
                        .frame = frame,
                        .depths = renderer->cell_depths};
    hx_canvas_begin(&canvas);
    present_world(&work, &canvas);
    hx_skins_draw(&renderer->skins, &canvas);
    if (renderer->placement.camera == HX_CAMERA_TACTICAL) {
        hx_plan_draw(&canvas);
    }
    hx_lines_draw(&renderer->lines, &canvas);
    hx_overlays_draw(renderer->overlays, &renderer->skins, &renderer->flames, &canvas);
    hx_marks_draw(renderer->marks, &canvas);
    hx_post_draw(&canvas);
    hx_vision_apply(style->vision, frame);
    for (size_t i = 0; i < frame->mark_count; i++) {
        hx_mark *mark = &frame->marks[i];
        const hx_cell *cell = &frame->cells[mark->row * frame->columns + mark->column];
        mark->contrast = hx_contrast(HX_CELL_RGB(cell->fg), HX_CELL_RGB(cell->bg));
    }
}

hx_status hx_renderer_draw(hx_renderer *renderer, const hx_scene *scene, const hx_shot *shot,
                           const hx_style *style, hx_frame *frame, hx_error *err)
{
    if (frame->columns != renderer->config.columns || frame->rows != renderer->config.rows) {
        return hx_fail(err, HX_ERROR_USAGE,
                       "the frame is not the size that the renderer was made for");
    }
    HX_TRY(hx_renderer_prepare(renderer, scene, shot, err));
    hx_renderer_trace(renderer);
    hx_renderer_present(renderer, style, frame);
    return HX_OK;
}
