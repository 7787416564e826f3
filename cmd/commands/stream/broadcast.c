/* Frames by the clock, for outputs that take them one after another. */
#include "cmd/commands/stream/pacing.h"

#include "cmd/os/machine.h"
#include "render/base/fixed.h"

static hx_status send_frames(hx_relay *relay, hx_outlet *outlet, hx_error *err)
{
    const hx_timeline *timeline = &outlet->job.timeline;
    const hx_micros began = hx_clock_now();
    for (int64_t number = 0; !hx_outlet_is_interrupted(outlet);) {
        const hx_bulletin *news = hx_relay_latest(relay);
        const hx_time time = {hx_page_time(&news->page, hx_clock_now()), HX_SECOND};
        const hx_hearing_span span = {.last = hx_time_count(time, HX_MOMENTS_A_SECOND)};
        HX_TRY(hx_outlet_draw(outlet, &news->page, number, time, err));
        HX_TRY(hx_outlet_hear(outlet, &news->page, span, err));
        HX_TRY(hx_outlet_flush(outlet, err));
        if (number == timeline->last || hx_bulletin_is_spent(news, time.numerator)) {
            break;
        }
        const int64_t past = hx_timeline_frame_after(timeline, hx_clock_now() - began);
        number = past < timeline->last ? hx_later(number, past) + 1 : timeline->last;
        hx_clock_sleep_until(began +
                             hx_time_count(hx_timeline_elapsed(timeline, number), HX_SECOND));
    }
    return HX_OK;
}

hx_status hx_stream_broadcast(hx_feed *feed, hx_outlet *outlet, hx_error *err)
{
    hx_relay relay;
    HX_TRY(hx_relay_start(&relay, feed, err));
    const hx_status status = send_frames(&relay, outlet, err);
    hx_relay_stop(&relay);
    return status;
}
