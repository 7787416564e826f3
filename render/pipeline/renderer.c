/* A renderer's life: all that drawing will need is allocated here. */
#include "render/pipeline/renderer.h"

#include "render/base/error.h"
#include "render/pipeline/tiles.h"

/* Pixels are finer than cells, but see no more of the world. */
enum { MOST_PATCHES = 1 << 18, PIXEL_DISPLAY_PATCHES = 1 << 16 };
/* With fewer, a turn in open country empties the cache before it comes back round. */
enum { LEAST_IN_SEQUENCE = 1 << 15 };

hx_renderer_config hx_renderer_defaults(void)
{
    return (hx_renderer_config){.columns = 120, .rows = 36, .threads = 1};
}

hx_style hx_style_defaults(void)
{
    return (hx_style){.depth = HX_COLOR_TRUE, .glyphs = HX_GLYPHS_UNICODE};
}

static hx_status check_config(const hx_renderer_config *config, hx_error *err)
{
    HX_TRY(hx_frame_check_size(config->columns, config->rows, err));
    if (config->threads < 1 || config->threads > HX_MAX_THREADS) {
        return hx_fail(err, HX_ERROR_LIMIT, "a renderer has from 1 to %d threads", HX_MAX_THREADS);
    }
    if (config->amortise && config->display != HX_DISPLAY_1BIT) {
        return hx_fail(err, HX_ERROR_USAGE, "only the 1-bit display can amortise");
    }
    if (!hx_kernel_is_available(config->kernel)) {
        return hx_fail(err, HX_ERROR_UNSUPPORTED, "this CPU cannot run the %s kernel",
                       hx_kernel_names[config->kernel]);
    }
    return HX_OK;
}

static hx_plate layout_of(const hx_renderer_config *config)
{
    return config->display != HX_DISPLAY_TERMINAL
               ? hx_raster_layout(config->display, config->amortise)
               : (hx_plate){config->columns, 2 * config->rows,
                            .lattice = {.step_x = 1, .step_y = 1}};
}

/* A sequence keeps a few frames' worth of faces; one picture only needs those near the last. */
static int32_t patches_for(const hx_renderer_config *config)
{
    const int32_t in_sequence = config->display == HX_DISPLAY_TERMINAL
                                    ? hx_max(3 * config->columns * config->rows, LEAST_IN_SEQUENCE)
                                    : PIXEL_DISPLAY_PATCHES;
    const int32_t wanted = config->single_frame && !config->amortise ? 2048 : in_sequence;
    return hx_min(config->light_cache_patches > 0 ? config->light_cache_patches : wanted,
                  MOST_PATCHES);
}

static bool make_space(const hx_renderer_config *config, int32_t tile_height,
                       hx_worker_space *space)
{
    hx_planes planes;
    space->scratch_memory =
        hx_planes_allocate(&planes, config->allocator, 1,
                           (size_t)HX_TRACER_WORDS_A_RAY * HX_TILE_WIDTH * (size_t)tile_height);
    space->memo = hx_allocate(config->allocator, 2, sizeof *space->memo);
    if (space->scratch_memory == NULL || space->memo == NULL) {
        return false;
    }
    space->scratch = hx_planes_take(&planes);
    return hx_light_cache_init(&space->light_cache, config->allocator, patches_for(config));
}

static bool make_buffers(hx_renderer *renderer)
{
    const hx_renderer_config *config = &renderer->config;
    const hx_samples *samples = &renderer->samples;
    const hx_plate picture = layout_of(config);
    const int32_t columns = picture.width, rows = picture.height / 2;
    if (!hx_samples_init(&renderer->samples, config->allocator,
                         picture.width / picture.lattice.step_x,
                         picture.height / picture.lattice.step_y)) {
        return false;
    }
    hx_planes planes;
    renderer->tones =
        (hx_tones){.width = samples->width, .height = samples->height, .stride = samples->stride};
    renderer->tones.memory = hx_planes_allocate(&planes, config->allocator, 2,
                                                (size_t)samples->stride * (size_t)samples->height);
    renderer->spaces =
        hx_allocate(config->allocator, (size_t)config->threads, sizeof *renderer->spaces);
    renderer->cell_depths = hx_allocate(config->allocator, (size_t)columns * (size_t)rows,
                                        sizeof *renderer->cell_depths);
    renderer->marks = hx_marks_create(config->allocator, columns, rows);
    renderer->overlays = hx_overlays_create(config->allocator);
    if (renderer->cell_depths == NULL || renderer->marks == NULL || renderer->overlays == NULL ||
        renderer->tones.memory == NULL || renderer->spaces == NULL) {
        return false;
    }
    renderer->tones.color = hx_planes_take(&planes);
    renderer->tones.grain = hx_planes_take(&planes);
    for (int32_t i = 0; i < config->threads; i++) {
        if (!make_space(config, hx_tile_height(samples), &renderer->spaces[i])) {
            return false;
        }
    }
    if (!hx_skins_init(&renderer->skins, config->allocator, samples->width, samples->height / 2)) {
        return false;
    }
    if (config->display == HX_DISPLAY_TERMINAL) {
        return hx_lines_init(&renderer->lines, config->allocator, columns, rows);
    }
    renderer->raster = hx_raster_create(config, &renderer->tones, renderer->stages.dither);
    return renderer->raster != NULL;
}

hx_status hx_renderer_create(const hx_renderer_config *config, hx_renderer **renderer,
                             hx_error *err)
{
    *renderer = NULL;
    HX_TRY(check_config(config, err));
    hx_renderer *made = hx_allocate(config->allocator, 1, sizeof *made);
    if (made == NULL) {
        return hx_fail_memory(err);
    }
    made->config = *config;
    made->stages = hx_stages_of(config->kernel);
    hx_film_curve_init(&made->curve);
    made->accel.allocator = config->allocator;
    made->stacks.allocator = config->allocator;
    made->sources.allocator = config->allocator;
    const hx_status status =
        make_buffers(made)
            ? hx_workers_create(config->allocator, config->threads, &made->workers, err)
            : hx_fail_memory(err);
    if (status != HX_OK) {
        hx_renderer_destroy(made);
        return status;
    }
    *renderer = made;
    return HX_OK;
}

void hx_renderer_destroy(hx_renderer *renderer)
{
    if (renderer == NULL) {
        return;
    }
    const hx_allocator *allocator = renderer->config.allocator;
    hx_workers_destroy(renderer->workers);
    for (int32_t i = 0; renderer->spaces != NULL && i < renderer->config.threads; i++) {
        hx_light_cache_release(&renderer->spaces[i].light_cache, allocator);
        hx_release(allocator, renderer->spaces[i].scratch_memory);
        hx_release(allocator, renderer->spaces[i].memo);
    }
    for (int i = 0; i < HX_EXTRA_EXPOSURES; i++) {
        hx_release(allocator, renderer->extras[i].samples.memory);
    }
    hx_release(allocator, renderer->thin.samples.memory);
    hx_skins_release(&renderer->skins, allocator);
    hx_lines_release(&renderer->lines, allocator);
    hx_raster_destroy(renderer->raster);
    hx_marks_destroy(renderer->marks);
    hx_overlays_destroy(renderer->overlays);
    hx_release(allocator, renderer->cell_depths);
    hx_moment_release(&renderer->moment);
    hx_accel_release(&renderer->accel);
    hx_stacks_release(&renderer->stacks);
    hx_portal_release(&renderer->portal, allocator);
    hx_release(allocator, renderer->sprites.items);
    hx_sources_release(&renderer->sources);
    hx_release(allocator, renderer->outline.boxes.items);
    hx_release(allocator, renderer->paints.items);
    hx_release(allocator, renderer->spaces);
    hx_release(allocator, renderer->tones.memory);
    hx_release(allocator, renderer->samples.memory);
    hx_release(allocator, renderer);
}
