/* Drawing: the stages that present a trace, in order. trace.c has those that make it. */
#include "render/base/error.h"
#include "render/display/stark.h"
#include "render/display/vision.h"
#include "render/pipeline/pixels.h"
#include "render/pipeline/thinning.h"
#include "render/pipeline/tiles.h"
#include "render/pipeline/window.h"
#include "render/plan/plan.h"
#include "render/post/post.h"

void hx_present_shade(void *context, int32_t index, int32_t worker)
{
    (void)worker;
    const hx_presentation *work = context;
    hx_renderer *renderer = work->renderer;
    const hx_tile tile = hx_traced_tile(renderer, index);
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
    const hx_presentation *work = context;
    hx_renderer *renderer = work->renderer;
    const hx_tile tile = hx_tile_at(&renderer->samples, index);
    if (work->inks.style.palette == HX_PALETTE_HIGH_CONTRAST) {
        hx_tones_make_stark(&renderer->tones, tile);
    }
    renderer->stages.display(&work->inks, &renderer->tones, tile, renderer->spaces[worker].memo,
                             work->frame);
}

static void present_tile(void *context, int32_t index, int32_t worker)
{
    hx_present_shade(context, index, worker);
    display_tile(context, index, worker);
}

/* Skins need every tile shaded first. Without them, a tile goes straight on to its cells. */
static void present_world(hx_presentation *work, hx_canvas *canvas)
{
    hx_renderer *renderer = work->renderer;
    if (renderer->kept < 10) {
        hx_thinned_shade(*work);
    } else if (renderer->skins.group_count > 0) {
        hx_for_each_tile(renderer, hx_present_shade, work);
    } else {
        hx_for_each_tile(renderer, present_tile, work);
        return;
    }
    renderer->stages.tint_skins(&renderer->skins, canvas);
    hx_for_each_tile(renderer, display_tile, work);
}

hx_rect hx_renderer_present_part(hx_renderer *renderer, const hx_style *style, hx_rect window,
                                 hx_frame *frame)
{
    const hx_rect whole = hx_frame_rect(frame);
    const bool is_part = !hx_rect_encloses(window, whole) && hx_window_is_possible(renderer, style);
    window = is_part ? hx_rect_within(window, whole) : whole;
    hx_presentation work = {
        .renderer = renderer,
        .shading = {.placement = &renderer->placement,
                    .atmosphere = &renderer->atmosphere,
                    .samples = &renderer->samples,
                    .paints = renderer->paints.items,
                    .sky = renderer->sky,
                    .of_sectors = renderer->moment.scene->shape.kind == HX_WORLD_SECTORS,
                    .album = &hx_scene_original(renderer->moment.scene)->album,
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
    if (renderer->raster != NULL) {
        hx_pixels_present(work);
        return whole;
    }
    hx_canvas canvas = {.stage = &renderer->stage,
                        .tones = &renderer->tones,
                        .inks = work.inks,
                        .frame = frame,
                        .window = window,
                        .depths = renderer->cell_depths};
    hx_canvas_begin(&canvas);
    if (is_part) {
        hx_window_present(&work, &canvas);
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
    hx_stopwatch watch = hx_stopwatch_start(renderer->config.clock, renderer->stats.phases);
    (void)hx_renderer_present_part(renderer, style, hx_frame_rect(frame), frame);
    hx_stopwatch_lap(
        &watch, HX_PHASE_PRESENT,
        (hx_toll){.in = (int64_t)renderer->samples.width * renderer->samples.height,
                  .out = (int64_t)frame->mark_count,
                  .dropped = (int64_t)(frame->dropped_marks + frame->dropped_overlays)});
}

hx_status hx_renderer_draw(hx_renderer *renderer, const hx_scene *scene, const hx_shot *shot,
                           const hx_style *style, hx_frame *frame, hx_error *err)
{
    if (frame->columns != renderer->config.columns || frame->rows != renderer->config.rows) {
        return hx_fail(err, HX_ERROR_USAGE,
                       "the frame is not the size that the renderer was made for");
    }
    do {
        HX_TRY(hx_renderer_prepare(renderer, scene, shot, err));
        HX_TRY(hx_frame_set_display(frame, renderer->config.display, err));
        hx_renderer_trace(renderer);
        hx_renderer_present(renderer, style, frame);
        HX_TRY(hx_renderer_check_reads(renderer, err));
    } while (renderer->config.amortise && !hx_pixels_advance(renderer));
    return HX_OK;
}
