/* Readying a shot: everything that may allocate or fail. */
#include "render/base/error.h"
#include "render/light/sector_patch.h"
#include "render/pipeline/pixels.h"
#include "render/pipeline/tracers.h"
#include "render/query/boxes.h"
#include "render/shade/disguise.h"

/* Merging a chunk's voxels costs about as much as walking this many rays through a world, and one
 * more for each box. */
enum { RAYS_A_CHUNK = 150 };

static hx_status change_scene(hx_renderer *renderer, hx_error *err)
{
    const hx_scene *scene = renderer->moment.scene;
    hx_accel_release(&renderer->accel);
    hx_stacks_release(&renderer->stacks);
    renderer->outline = (hx_outline){.boxes = renderer->outline.boxes};
    if (!HX_RESERVE(renderer->config.allocator, renderer->paints, scene->materials.count) ||
        !hx_skins_learn(&renderer->skins, renderer->config.allocator, scene)) {
        return hx_fail_memory(err);
    }
    for (size_t i = 0; i < scene->materials.count; i++) {
        renderer->paints.items[i] = hx_paint_of(scene, &scene->materials.items[i]);
    }
    renderer->sky = hx_sky_of(scene);
    return HX_OK;
}

static hx_status update_world(hx_renderer *renderer, const hx_scene *scene, hx_time time,
                              hx_error *err)
{
    hx_moment *moment = &renderer->moment;
    HX_TRY(hx_moment_seek(moment, scene, time, err));
    if (moment->scene_changed) {
        HX_TRY(change_scene(renderer, err));
    }
    if (moment->scene_changed || moment->changed_count > 0) {
        hx_spills_forget(&renderer->skins.spills);
        hx_overlays_forget(renderer->overlays);
        hx_lines_forget(&renderer->lines);
    }
    for (int32_t i = 0; i < moment->changed_count; i++) {
        hx_accel_forget(&renderer->accel, moment->world, moment->changed[i]);
        hx_stacks_forget(&renderer->stacks, moment->world, moment->changed[i]);
    }
    HX_TRY(hx_sources_update(&renderer->sources, moment, err));
    for (int32_t i = 0; i < renderer->config.threads; i++) {
        hx_light_cache_forget(&renderer->spaces[i].light_cache, renderer->sources.changes.items,
                              renderer->sources.changes.count,
                              moment->changed_count == 0 && !renderer->sources.still_light_changed,
                              moment->world->map);
    }
    return HX_OK;
}

static bool wants_tree(const hx_renderer *renderer)
{
    const hx_renderer_config *config = &renderer->config;
    /* A tree is of all that lies in the view's box, and a walk loads only what its rays come to. */
    if (renderer->moment.world->map != NULL || renderer->moment.lease != NULL) {
        return false;
    }
    if (config->kernel == HX_KERNEL_AUTO && config->single_frame && !config->amortise) {
        const size_t rays = (size_t)renderer->samples.width * (size_t)renderer->samples.height *
                            (size_t)(1 + renderer->extra_count);
        const size_t merging = renderer->moment.world->detailed_count * RAYS_A_CHUNK;
        return merging <= rays && merging + hx_guess_box_count(&renderer->trace.space) <= rays;
    }
    return config->kernel != HX_KERNEL_SCALAR;
}

static hx_status add_exposures(hx_renderer *renderer, hx_error *err)
{
    /* In quarters of a sample: with the first, one in each row and column of a 4 by 4 grid. */
    static const int32_t shifts[HX_EXTRA_EXPOSURES][2] = {{2, 1}, {-1, 2}, {1, -1}};
    const hx_view *view = &renderer->placement.view;
    const bool wanted =
        renderer->placement.framed && hx_view_shares_origin(view) && renderer->raster == NULL;
    for (renderer->extra_count = 0; wanted && renderer->extra_count < HX_EXTRA_EXPOSURES;
         renderer->extra_count++) {
        hx_exposure *extra = &renderer->extras[renderer->extra_count];
        if (extra->samples.memory == NULL &&
            !hx_samples_init(&extra->samples, renderer->config.allocator, view->width,
                             view->height)) {
            return hx_fail_memory(err);
        }
        const int32_t *shift = shifts[renderer->extra_count];
        extra->view = *view;
        for (int axis = 0; axis < 3; axis++) {
            extra->view.centre.direction.axis[axis] +=
                (shift[0] * view->across.direction.axis[axis] +
                 shift[1] * view->down.direction.axis[axis]) >>
                (HX_STEP_BITS + 2);
        }
    }
    return HX_OK;
}

/* The lantern is held a little below the gaze, so that its pool lies on the floor ahead. */
static hx_ray lantern_beam(const hx_placement *placement)
{
    const hx_angle dip = HX_DEGREES(7);
    return (hx_ray){placement->eye,
                    hx_vec3_subtract(hx_vec3_scale(placement->gaze.forward, hx_cos(dip)),
                                     hx_vec3_scale(placement->gaze.up, hx_sin(dip)))};
}

static hx_status thin_out(hx_renderer *renderer, int32_t thinning, hx_error *err)
{
    const hx_placement *placement = &renderer->placement;
    const bool can =
        renderer->raster == NULL && !placement->framed && placement->camera != HX_CAMERA_TACTICAL;
    renderer->kept = can ? 10 - hx_clamp(thinning, 0, HX_MAX_THINNING) : 10;
    if (renderer->kept == 10) {
        return HX_OK;
    }
    hx_exposure *thin = &renderer->thin;
    thin->view = placement->view;
    thin->view.width = (placement->view.width * renderer->kept + 9) / 10;
    thin->view.across.direction =
        hx_vec3_scale(placement->view.across.direction, 10 * HX_ONE / renderer->kept);
    renderer->trace.view = &thin->view;
    renderer->trace.samples = &thin->samples;
    return thin->samples.memory != NULL ||
                   hx_samples_init(&thin->samples, renderer->config.allocator,
                                   placement->view.width, placement->view.height)
               ? HX_OK
               : hx_fail_memory(err);
}

static hx_status aim(hx_renderer *renderer, hx_error *err)
{
    const hx_space space = {renderer->moment.world, renderer->moment.scene->materials.items};
    const hx_scene *scene = renderer->moment.scene;
    const hx_placement *placement = &renderer->placement;
    renderer->trace =
        (hx_trace){.space = space, .view = &placement->view, .samples = &renderer->samples};
    hx_tracers_settle(renderer);
    if (renderer->casts_tiles && wants_tree(renderer)) {
        const hx_box wanted =
            placement->framed ? space.world->bounds : hx_view_bounds(&placement->view);
        HX_TRY(hx_accel_cover(&renderer->accel, &space, wanted, err));
        renderer->trace.tree = renderer->accel.root;
    }
    const int32_t patch_voxels = space.world->map != NULL ? 1 << HX_SECTOR_PATCH_SHIFT : 1;
    renderer->lighting = (hx_lighting){
        .space = space,
        .given_light = renderer->moment.given_light,
        .atmosphere = &renderer->atmosphere,
        .sources = &renderer->sources,
        .unit_m = scene->shape.unit_m,
        .patch_side = hx_patch_side(patch_voxels * scene->shape.unit_m),
        .coarse_depth = hx_view_depth_of_width(&placement->view, patch_voxels * HX_ONE / 2)};
    hx_lantern_aim(&renderer->lighting.lantern, &space, scene->shape.unit_m,
                   lantern_beam(placement),
                   placement->lantern_hidden ? (hx_linear){0} : renderer->atmosphere.lantern,
                   placement->camera != HX_CAMERA_FIRST);
    renderer->has_disguises = hx_has_disguises(&renderer->moment);
    renderer->stage =
        (hx_stage){&renderer->moment, placement, &renderer->lighting, &renderer->samples, false};
    renderer->traced = renderer->stage;
    if (renderer->raster != NULL) {
        hx_pixels_aim(renderer);
    }
    return HX_OK;
}

/* A pixel display is framed at half its size, which gives a plan a scale fit for sprites. */
static hx_film film_of(const hx_renderer *renderer)
{
    const hx_raster *raster = renderer->raster;
    return raster != NULL ? (hx_film){raster->plate.width / 2, raster->plate.height / 2}
                          : (hx_film){renderer->samples.width, renderer->samples.height};
}

static hx_status prepare(hx_renderer *renderer, const hx_scene *scene, const hx_shot *shot,
                         hx_error *err)
{
    if (scene->first_keyframe == NULL) {
        return hx_fail(err, HX_ERROR_USAGE, "finish the scene before drawing it");
    }
    HX_TRY(hx_tracers_choose(renderer, scene, shot, err));
    hx_stopwatch watch = hx_stopwatch_start(renderer->config.clock, renderer->stats.phases);
    hx_foresee(&renderer->foresight, renderer->moment.world, &renderer->placement);
    const hx_status status = update_world(renderer, scene, shot->time, err);
    if (status != HX_OK) {
        /* Half of an update is worth nothing: the next one starts afresh. */
        hx_moment_release(&renderer->moment);
        return status;
    }
    renderer->atmosphere = hx_scene_atmosphere(scene, shot->quality);
    const int32_t thinning = hx_tracers_degrade(renderer, shot->thinning);
    const hx_rig rig = {.scene = scene,
                        .space = {renderer->moment.world, scene->materials.items},
                        .atmosphere = &renderer->atmosphere,
                        .film = film_of(renderer),
                        .shears = renderer->stats.tracer != HX_TRACER_VOXEL,
                        .outline = &renderer->outline,
                        .allocator = renderer->config.allocator};
    HX_TRY(hx_camera_place(&rig, shot, &renderer->placement, err));
    if (renderer->raster != NULL) {
        hx_pixels_frame(renderer);
    }
    HX_TRY(add_exposures(renderer, err));
    HX_TRY(aim(renderer, err));
    HX_TRY(thin_out(renderer, thinning, err));
    HX_TRY(hx_tracers_aim(renderer, err));
    HX_TRY(hx_overlays_prepare(renderer->overlays, &renderer->stage, err));
    hx_stopwatch_lap(&watch, HX_PHASE_PREPARE, (hx_toll){0});
    return HX_OK;
}

hx_status hx_renderer_check_reads(hx_renderer *renderer, hx_error *err)
{
    const hx_status status = hx_lease_check(renderer->moment.lease, err);
    if (status != HX_OK) {
        /* Whatever has been cached since may be false too. */
        hx_moment_release(&renderer->moment);
    }
    return status;
}

hx_status hx_renderer_prepare(hx_renderer *renderer, const hx_scene *scene, const hx_shot *shot,
                              hx_error *err)
{
    const hx_status status = prepare(renderer, scene, shot, err);
    /* A camera that seems buried may only be in a block that could not be had. */
    HX_TRY(hx_renderer_check_reads(renderer, err));
    return status;
}
