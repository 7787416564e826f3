/* From a view to the bytes that bring the screen up to date. */
#ifndef HX_CMD_LIVE_MONITOR_H
#define HX_CMD_LIVE_MONITOR_H

#include "cmd/job/request.h"
#include "cmd/live/live.h"
#include "formats/write.h"

/* Zero it to start. */
typedef struct hx_monitor {
    hx_easel easel;
    hx_ansi *ansi;
    hx_sketch *sketch;
    bool fills_width;
} hx_monitor;

/* Takes the window's size, within --size. The next frame will be a whole one. */
hx_status hx_monitor_fit(hx_monitor *monitor, const hx_options *options, int terminal,
                         hx_error *err);
hx_status hx_monitor_draw(hx_monitor *monitor, const hx_live_view *view, const hx_style *style,
                          hx_error *err);
void hx_monitor_release(hx_monitor *monitor);

#endif
