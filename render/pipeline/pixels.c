#include "render/pipeline/pixels.h"

#include "render/marks/doors.h"
#include "render/pipeline/tiles.h"
#include "render/pixels/chart.h"

/* How far off the world is taken to be, in judging how fast it crosses the screen. */
#define USUAL_DEPTH_M HX_FIXED(3.0)
#define FASTEST_FINE HX_FIXED(2.0) /* pixels a frame */

/* A pixel is at most five frames older than its frame. Its contour was thinned by neighbours five
 * older again, and whether those were chunky depended on the frame before. */
enum { HISTORY = 2 * (HX_TURNS - 1) + 1 };
/* The first frame is drawn twice in every turn, so that it is whole and its contours are settled.
 */
enum { OPENING_PASSES = 2 * HX_TURNS };

static bool is_fast(const hx_renderer *renderer, const hx_view *before, const hx_view *now)
{
    const hx_fixed depth = hx_scene_length_in_voxels(renderer->moment.scene, USUAL_DEPTH_M);
    const int64_t moved =
        hx_vec3_length(hx_vec3_subtract(now->centre.origin, before->centre.origin));
    const int64_t turned =
        hx_vec3_length(hx_vec3_subtract(now->centre.direction, before->centre.direction)) +
        hx_vec3_length(hx_vec3_subtract(now->shear, before->shear));
    const int64_t pixel =
        hx_vec3_length(now->across.origin) +
        (((int64_t)hx_vec3_length(now->across.direction) * depth) >> (16 + HX_STEP_BITS));
    return moved + ((turned * depth) >> 16) > (pixel * FASTEST_FINE) >> 16;
}

void hx_pixels_frame(hx_renderer *renderer)
{
    hx_placement *placement = &renderer->placement;
    placement->view = hx_view_doubled(&placement->view);
    if (placement->camera == HX_CAMERA_TACTICAL) {
        hx_chart_fit(placement, renderer->moment.scene->world.bounds);
    }
}

void hx_pixels_aim(hx_renderer *renderer)
{
    hx_pass *pass = &renderer->pass;
    hx_plate *plate = &renderer->raster->plate;
    const hx_view *view = &renderer->placement.view;
    if (renderer->config.amortise) {
        const int64_t turn = pass->number > 0 ? pass->number : pass->opening_passes + 1;
        plate->lattice =
            hx_lattice_of_turn((int32_t)(turn % HX_TURNS),
                               pass->number > 0 && is_fast(renderer, &pass->last_view, view));
    }
    if (plate->is_mono) {
        hx_panels_follow(&renderer->raster->panels, &renderer->moment);
    }
    pass->placement = renderer->placement;
    pass->placement.view = hx_view_on_lattice(view, plate->lattice);
    renderer->trace.view = &pass->placement.view;
    renderer->stage.has_pixels = true;
    renderer->traced = renderer->stage;
    renderer->traced.placement = &pass->placement;
}

bool hx_pixels_advance(hx_renderer *renderer)
{
    hx_pass *pass = &renderer->pass;
    pass->last_view = renderer->placement.view;
    if (pass->number == 0 && ++pass->opening_passes < OPENING_PASSES) {
        return false;
    }
    pass->number++;
    return true;
}

int64_t hx_renderer_rewind(hx_renderer *renderer, int64_t wanted)
{
    if (!renderer->config.amortise) {
        return wanted;
    }
    renderer->pass.number = wanted > HISTORY ? wanted - HISTORY : 0;
    renderer->pass.opening_passes = 0;
    return renderer->pass.number;
}

static void shade_tile(void *context, int32_t index, int32_t worker)
{
    (void)worker;
    const hx_presentation *work = context;
    const hx_tile tile = hx_tile_at(work->shading.samples, index);
    work->renderer->stages.shade(&work->shading, tile);
    work->renderer->stages.relief(&work->renderer->stage, work->shading.paints, work->shading.tones,
                                  tile);
}

/* Haze and halos are too faint for these displays, and would only add rings. */
static void shade(hx_presentation work)
{
    static const hx_flames no_flames;
    hx_renderer *renderer = work.renderer;
    hx_atmosphere air = renderer->atmosphere;
    air.lantern = (hx_linear){0};
    work.shading.atmosphere = &air;
    work.shading.flames = &no_flames;
    work.shading.placement = renderer->traced.placement;
    work.shading.is_bold = true;
    work.shading.is_sparse = renderer->config.amortise;
    hx_for_each_tile(renderer, shade_tile, &work);
}

void hx_pixels_present(hx_presentation work)
{
    hx_renderer *renderer = work.renderer;
    hx_raster *raster = renderer->raster;
    hx_frame *frame = work.frame;
    hx_frame outline = {.columns = raster->plate.width, .rows = raster->plate.height / 2};
    hx_canvas canvas = {.stage = &renderer->stage,
                        .tones = &renderer->tones,
                        .inks.style = {.no_flicker = work.inks.style.no_flicker,
                                       .reduced_motion = work.inks.style.reduced_motion},
                        .frame = &outline,
                        .window = hx_frame_rect(&outline),
                        .depths = renderer->cell_depths,
                        .plate = &raster->plate};
    hx_canvas_begin(&canvas);
    shade(work);
    hx_skins_find_cables(&renderer->skins, &renderer->samples);
    hx_doors_draw(&canvas);
    hx_raster_begin(raster, &canvas);
    hx_overlays_draw(renderer->overlays, &renderer->skins, &renderer->flames, &canvas);
    frame->dropped_overlays += outline.dropped_overlays;
    hx_marks_plot(renderer->marks, &canvas, frame);
    if (raster->plate.is_mono) {
        hx_marks_call_roll(renderer->marks, &renderer->stage, &raster->roll);
    }
    hx_raster_finish(raster, &canvas, frame);
    if (!renderer->config.no_preview) {
        hx_frame_preview(frame, &work.inks.style);
    }
}
