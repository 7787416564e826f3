#include "cmd/live/monitor.h"

#include "cmd/job/display.h"
#include "cmd/os/terminal.h"
#include "render/base/error.h"
#include "render/base/fixed.h"

static void drop_encoders(hx_monitor *monitor)
{
    hx_ansi_destroy(monitor->ansi);
    hx_sketch_destroy(monitor->sketch);
    monitor->ansi = NULL;
    monitor->sketch = NULL;
}

hx_status hx_monitor_fit(hx_monitor *monitor, const hx_options *options, int terminal,
                         hx_error *err)
{
    HX_TRY(hx_display_check_style(options, err));
    hx_renderer_config config = options->renderer;
    hx_terminal_screen(terminal, &config.columns, &config.rows);
    if (options->given[HX_OPTION_SIZE]) {
        config.columns = hx_min(config.columns, options->renderer.columns);
        config.rows = hx_min(config.rows, options->renderer.rows);
    }
    int32_t columns = 0, rows = 0;
    monitor->fills_width =
        hx_terminal_window(terminal, &columns, &rows) && columns == config.columns;
    drop_encoders(monitor);
    HX_TRY(hx_easel_configure(&monitor->easel, config, err));
    HX_TRY(hx_ansi_create(config.columns, config.rows, &monitor->ansi, err));
    return hx_sketch_create(config.columns, config.rows, &monitor->sketch, err);
}

hx_status hx_monitor_draw(hx_monitor *monitor, const hx_live_view *view, const hx_style *style,
                          hx_error *err)
{
    hx_easel *easel = &monitor->easel;
    hx_frame *frame = easel->frame;
    hx_shot shot = view->shot;
    shot.degradation = easel->governor.degradation;
    HX_TRY(hx_renderer_draw(easel->renderer, view->scene, &shot, style, frame, err));
    easel->governor = hx_governor_next(easel->governor, hx_renderer_stats(easel->renderer));
    /* The earlier kinds matter more, and go on top. */
    for (int kind = HX_PANEL_KINDS - 1; kind >= 0; kind--) {
        hx_panel_draw(frame, style, (hx_panel_kind)kind, view->panels[kind]);
    }
    return HX_OK;
}

void hx_monitor_release(hx_monitor *monitor)
{
    drop_encoders(monitor);
    hx_easel_release(&monitor->easel);
}
