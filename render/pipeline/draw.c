/* Drawing: the stages in order, over tiles whose edges depend only on the picture's size. */
#include <string.h>

#include "render/base/error.h"
#include "render/display/stark.h"
#include "render/display/vision.h"
#include "render/frame/widen.h"
#include "render/pipeline/renderer.h"
#include "render/plan/plan.h"
#include "render/post/post.h"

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

static int32_t tile_count(const hx_samples *samples)
{
    return (samples->height + HX_TILE_HEIGHT - 1) / HX_TILE_HEIGHT * tiles_across(samples);
}

/* Thinning leaves the tiles on the right narrower, or with no width at all. */
static hx_tile traced_tile(const hx_renderer *renderer, int32_t index)
{
    hx_tile tile = tile_at(&renderer->samples, index);
    tile.width = hx_min(tile.width, hx_thin_width(&renderer->samples, renderer->kept) - tile.x);
    return tile;
}

static void for_each_tile(hx_renderer *renderer, hx_task *task, void *context)
{
    hx_workers_run(renderer->workers, task, context, tile_count(&renderer->samples));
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
    const hx_tile tile = traced_tile(renderer, index);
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

static void widen_samples(void *context, int32_t y, int32_t worker)
{
    (void)worker;
    hx_renderer *renderer = context;
    hx_widen_samples(&renderer->samples, &renderer->thin.samples, y, renderer->kept);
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

void hx_renderer_cast(hx_renderer *renderer)
{
    for_each_tile(renderer, cast_tile, renderer);
}

void hx_renderer_trace(hx_renderer *renderer)
{
    for_each_tile(renderer, trace_tile, renderer);
    if (renderer->kept < 10) {
        hx_workers_run(renderer->workers, widen_samples, renderer, renderer->samples.height);
    }
    renderer->shaded = (hx_rect){0};
    find_lines(renderer);
    renderer->stages.find_skins(&renderer->skins, &renderer->stage);
    hx_renderer_find_near(renderer);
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
    const hx_tile tile = traced_tile(renderer, index);
    if (tile.width <= 0) {
        return;
    }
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

static void widen_tones(void *context, int32_t y, int32_t worker)
{
    (void)worker;
    hx_renderer *renderer = context;
    hx_widen_tones(&renderer->tones, y, renderer->kept);
}

static void shade_thinned(presentation work)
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
    for_each_tile(renderer, shade_tile, &work);
    hx_workers_run(renderer->workers, widen_tones, renderer, renderer->tones.height);
}

/* Skins need every tile shaded first. Without them, a tile goes straight on to its cells. */
static void present_world(presentation *work, hx_canvas *canvas)
{
    hx_renderer *renderer = work->renderer;
    if (renderer->kept < 10) {
        shade_thinned(*work);
    } else if (renderer->skins.group_count > 0) {
        for_each_tile(renderer, shade_tile, work);
    } else {
        for_each_tile(renderer, present_tile, work);
        return;
    }
    renderer->stages.tint_skins(&renderer->skins, canvas);
    for_each_tile(renderer, display_tile, work);
}

/* The part of a tile that some cells need. It may be empty. */
static hx_tile tile_within(hx_tile tile, hx_rect cells)
{
    const hx_rect part = hx_rect_within(
        (hx_rect){tile.x, tile.y, tile.x + tile.width, tile.y + tile.height},
        (hx_rect){cells.left & -HX_ROW_ALIGNMENT, 2 * cells.top,
                  (cells.right + HX_ROW_ALIGNMENT - 1) & -HX_ROW_ALIGNMENT, 2 * cells.bottom});
    return hx_rect_is_empty(part)
               ? (hx_tile){0}
               : (hx_tile){part.left, part.top, part.right - part.left, part.bottom - part.top};
}

static bool tints_alike(const hx_style *one, const hx_style *other)
{
    return (one->depth == HX_COLOR_NONE) == (other->depth == HX_COLOR_NONE) &&
           one->glyphs == other->glyphs && one->no_flicker == other->no_flicker &&
           one->reduced_motion == other->reduced_motion;
}

/* Tones do not depend on palette or vision, and so are kept from one style to the next. A line
 * takes its tone from the next cell, and water from whatever it mirrors. */
static void shade_window(presentation *work, hx_canvas *canvas)
{
    hx_renderer *renderer = work->renderer;
    const hx_rect window = canvas->window;
    const bool has_skins = renderer->skins.group_count > 0;
    const hx_rect needed =
        has_skins ? hx_frame_rect(work->frame)
                  : (hx_rect){window.left - 1, window.top - 1, window.right + 1, window.bottom + 1};
    if (hx_rect_encloses(renderer->shaded, needed) &&
        tints_alike(&renderer->shaded_in, &work->inks.style)) {
        return;
    }
    renderer->shaded = needed;
    renderer->shaded_in = work->inks.style;
    for (int32_t index = 0; index < tile_count(&renderer->samples); index++) {
        const hx_tile part = tile_within(tile_at(&renderer->samples, index), needed);
        if (part.width > 0) {
            renderer->stages.shade(&work->shading, part);
        }
    }
    if (has_skins) {
        renderer->stages.tint_skins(&renderer->skins, canvas);
    }
}

static void present_window(presentation *work, hx_canvas *canvas)
{
    hx_renderer *renderer = work->renderer;
    hx_frame *frame = work->frame;
    hx_cell_memo *memo = &renderer->spaces[0].memo[frame->depth != HX_COLOR_TRUE];
    shade_window(work, canvas);
    memset(frame->owners, 0, (size_t)frame->columns * (size_t)frame->rows * sizeof *frame->owners);
    for (int32_t index = 0; index < tile_count(&renderer->samples); index++) {
        const hx_tile part = tile_within(tile_at(&renderer->samples, index), canvas->window);
        if (part.width > 0) {
            renderer->stages.display(&work->inks, &renderer->tones, part, memo, frame);
        }
    }
}

/* Whether a cell can be drawn without the rest. A hint speaks of what is in the middle. */
static bool is_divisible(const hx_renderer *renderer, const hx_style *style)
{
    const hx_moment *moment = &renderer->moment;
    bool divisible = renderer->extra_count == 0 && renderer->placement.camera == HX_CAMERA_FIRST &&
                     style->palette != HX_PALETTE_HIGH_CONTRAST;
    for (size_t i = 0; i < moment->cues.count && divisible; i++) {
        const hx_thing_kind kind = moment->things.items[moment->cues.items[i]].state->kind;
        divisible = kind != HX_THING_HINT && kind != HX_THING_EVENT;
    }
    return divisible;
}

hx_rect hx_renderer_present_part(hx_renderer *renderer, const hx_style *style, hx_rect window,
                                 hx_frame *frame)
{
    const hx_rect whole = hx_frame_rect(frame);
    const bool is_part = !hx_rect_encloses(window, whole) && is_divisible(renderer, style);
    window = is_part ? hx_rect_within(window, whole) : whole;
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
                        .window = window,
                        .depths = renderer->cell_depths};
    hx_canvas_begin(&canvas);
    if (is_part) {
        present_window(&work, &canvas);
    } else {
        renderer->shaded = (hx_rect){0};
        present_world(&work, &canvas);
    }
    hx_skins_draw(&renderer->skins, &canvas);
    if (renderer->placement.camera == HX_CAMERA_TACTICAL) {
        hx_plan_draw(&canvas);
    }
    hx_lines_draw(&renderer->lines, &canvas);
    hx_overlays_draw(renderer->overlays, &renderer->skins, &renderer->flames, &canvas);
    hx_marks_draw(renderer->marks, &canvas);
    hx_post_draw(&canvas);
    hx_vision_apply(style->vision, frame, window);
    for (size_t i = 0; i < frame->mark_count; i++) {
        hx_mark *mark = &frame->marks[i];
        const hx_cell *cell = &frame->cells[mark->row * frame->columns + mark->column];
        mark->contrast = hx_contrast(HX_CELL_RGB(cell->fg), HX_CELL_RGB(cell->bg));
    }
    return window;
}

void hx_renderer_present(hx_renderer *renderer, const hx_style *style, hx_frame *frame)
{
    (void)hx_renderer_present_part(renderer, style, hx_frame_rect(frame), frame);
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
