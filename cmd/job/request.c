#include "cmd/job/request.h"

#include <stdatomic.h>

#include "cmd/job/display.h"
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
    *request = (hx_request){
        .options = options, .label = label, .timeline = *timeline, .serial = ++planned};
    return hx_aim_plan(options, scene, label, path, &request->aim, err);
}

static bool is_same_config(const hx_renderer_config *one, const hx_renderer_config *other)
{
    return one->columns == other->columns && one->rows == other->rows &&
           one->threads == other->threads && one->kernel == other->kernel &&
           one->single_frame == other->single_frame && one->display == other->display &&
           one->amortise == other->amortise && one->no_preview == other->no_preview;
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
    config.no_preview = !hx_display_wants_cells(request->options);
    return hx_easel_configure(easel, config, err);
}

static hx_status draw_frame(hx_easel *easel, const hx_request *request, int64_t number,
                            hx_error *err)
{
    const hx_shot shot = hx_aim_shot(&request->aim, hx_timeline_time(&request->timeline, number));
    return hx_located(hx_renderer_draw(easel->renderer, request->aim.scene, &shot,
                                       &request->options->style, easel->frame, err),
                      (hx_source){.file = request->label}, err);
}

hx_status hx_easel_draw(hx_easel *easel, const hx_request *request, int64_t number,
                        hx_drawn_frame *drawn, hx_error *err)
{
    HX_TRY(hx_easel_fit(easel, request, err));
    *drawn = (hx_drawn_frame){.label = request->label,
                              .scene = request->aim.scene,
                              .frame = easel->frame,
                              .number = number,
                              .time = hx_timeline_time(&request->timeline, number),
                              .in_sequence = request->timeline.is_sequence};
    const bool goes_on = easel->serial == request->serial && easel->next_number == number;
    easel->serial = 0;
    for (int64_t each = goes_on ? number : hx_renderer_rewind(easel->renderer, number);
         each <= number; each++) {
        HX_TRY(draw_frame(easel, request, each, err));
    }
    easel->serial = request->serial;
    easel->next_number = number + 1;
    return HX_OK;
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
