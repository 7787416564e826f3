#include "cmd/job/request.h"

#include "cmd/job/display.h"
#include "cmd/os/machine.h"
#include "cmd/os/pages.h"
#include "cmd/os/signals.h"
#include "render/base/error.h"

/* About what a renderer and its frame take. */
enum { BYTES_A_CELL = 400, BYTES_BESIDES = 1 << 20 };

hx_status hx_request_plan(const hx_options *options, const hx_scene *scene, const char *label,
                          const hx_path *path, const hx_timeline *timeline, hx_request *request,
                          hx_error *err)
{
    static atomic_uint_fast64_t planned;
    HX_TRY(hx_display_check_style(options, err));
    if (options->given[HX_OPTION_BUDGET] && timeline->last >= HX_MAX_FRAMES) {
        return hx_fail(err, HX_ERROR_LIMIT,
                       "--budget plays a sequence from its start, so it reaches only frame %d",
                       HX_MAX_FRAMES - 1);
    }
    *request = (hx_request){
        .options = options, .label = label, .timeline = *timeline, .serial = ++planned};
    return hx_aim_plan(options, scene, label, path, &request->aim, err);
}

hx_status hx_request_check_wanted(const hx_request *request, hx_error *err)
{
    return request->is_unwanted != NULL && atomic_load(request->is_unwanted)
               ? hx_fail(err, HX_ERROR_LIMIT, "%s: nobody is waiting for it", request->label)
               : HX_OK;
}

static bool is_same_config(const hx_renderer_config *one, const hx_renderer_config *other)
{
    return one->columns == other->columns && one->rows == other->rows &&
           one->threads == other->threads && one->kernel == other->kernel &&
           one->single_frame == other->single_frame && one->display == other->display &&
           one->clock == other->clock && one->amortise == other->amortise &&
           one->no_preview == other->no_preview;
}

size_t hx_easel_bytes(const hx_renderer_config *config)
{
    const hx_bitmap screen = hx_display_bitmap(config->display);
    return BYTES_BESIDES + BYTES_A_CELL * ((size_t)config->columns * (size_t)config->rows +
                                           hx_bitmap_size(&screen) / 2);
}

hx_status hx_easel_configure(hx_easel *easel, hx_renderer_config config, hx_error *err)
{
    if (easel->renderer != NULL && is_same_config(&easel->config, &config)) {
        return HX_OK;
    }
    hx_easel_release(easel);
    easel->config = config;
    easel->pages = hx_pages_create(hx_easel_bytes(&config));
    config.allocator = easel->pages;
    HX_TRY(hx_frame_create(easel->pages, config.columns, config.rows, &easel->frame, err));
    hx_signals_hold();
    const hx_status status = hx_renderer_create(&config, &easel->renderer, err);
    hx_signals_release();
    hx_pages_seal(easel->pages);
    return status;
}

hx_status hx_easel_fit(hx_easel *easel, const hx_request *request, hx_error *err)
{
    hx_renderer_config config = request->options->renderer;
    config.threads = 1 + easel->extra_threads;
    config.single_frame = !easel->stays_warm && hx_timeline_count(&request->timeline) == 1;
    config.clock = request->options->outputs[HX_OPTION_STATS] != NULL ? hx_clock_nanoseconds : NULL;
    config.no_preview = !hx_display_wants_cells(request->options);
    return hx_easel_configure(easel, config, err);
}

/* With no `frame`, it only counts the work. */
static hx_status draw_frame(hx_easel *easel, const hx_request *request, int64_t number,
                            hx_frame *frame, hx_error *err)
{
    const hx_scene *scene = request->aim.scene;
    hx_shot shot = hx_aim_shot(&request->aim, hx_timeline_time(&request->timeline, number));
    shot.degradation = easel->governor.degradation;
    const hx_status status =
        frame != NULL
            ? hx_renderer_draw(easel->renderer, scene, &shot, &request->options->style, frame, err)
            : hx_renderer_prepare(easel->renderer, scene, &shot, err);
    HX_TRY(hx_located(status, (hx_source){.file = request->label}, err));
    if (frame == NULL) {
        hx_renderer_cast(easel->renderer);
    }
    easel->governor = hx_governor_next(easel->governor, hx_renderer_stats(easel->renderer));
    return HX_OK;
}

/* Draws a frame after as much of its past as it depends on. Under a budget, that is the work of
 * every frame before it, and when amortising, some of their pixels too. */
static hx_status catch_up(hx_easel *easel, const hx_request *request, int64_t number, hx_error *err)
{
    const bool is_on_the_way = easel->serial == request->serial && easel->next_number <= number;
    int64_t next = is_on_the_way ? easel->next_number : 0;
    if (!is_on_the_way) {
        easel->governor = (hx_governor){0};
    }
    const bool has_budget = request->options->given[HX_OPTION_BUDGET];
    int64_t first_drawn = number;
    if (has_budget && easel->config.amortise) {
        /* The work depends on the lattice, which depends on the frame before. */
        first_drawn = is_on_the_way ? next : hx_renderer_rewind(easel->renderer, 0);
    } else if (!is_on_the_way || next < number) {
        first_drawn = hx_renderer_rewind(easel->renderer, number);
    }
    easel->serial = 0;
    for (next = has_budget ? next : first_drawn; next <= number; next++) {
        HX_TRY(hx_request_check_wanted(request, err));
        HX_TRY(draw_frame(easel, request, next, next >= first_drawn ? easel->frame : NULL, err));
    }
    easel->serial = request->serial;
    easel->next_number = next;
    return HX_OK;
}

hx_status hx_easel_draw(hx_easel *easel, const hx_request *request, int64_t number,
                        hx_drawn_frame *drawn, hx_error *err)
{
    HX_TRY(hx_easel_fit(easel, request, err));
    *drawn = (hx_drawn_frame){.label = request->label,
                              .scene = request->aim.scene,
                              .frame = easel->frame,
                              .stats = hx_renderer_stats(easel->renderer),
                              .number = number,
                              .time = hx_timeline_time(&request->timeline, number),
                              .in_sequence = request->timeline.is_sequence};
    return catch_up(easel, request, number, err);
}

void hx_easel_release(hx_easel *easel)
{
    hx_renderer_destroy(easel->renderer);
    hx_frame_destroy(easel->frame);
    hx_pages_destroy(easel->pages);
    easel->pages = NULL;
    easel->renderer = NULL;
    easel->frame = NULL;
    easel->serial = 0;
}
