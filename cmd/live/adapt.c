#include "cmd/live/adapt.h"

#include "render/base/fixed.h"

enum {
    RECOVERY_FRAMES = 60,
    LONGEST_PERIOD = HX_SECOND / 31, /* leaves a little over for jitter */
    LEAST_BUDGET = 1200,
    LEAST_TELLING_BYTES = 500, /* a smaller frame's time is nearly all round trip */
    LEAST_TRANSIT = 200,
    LOCAL_ROUND_TRIP = 2000,
    /* Bytes a cell, in a frame's budget. Under the first, a palette's shorter codes show more than
     * truecolor does. */
    NARROW = 4,
    BROAD = 8,
};

void hx_throttle_note(hx_throttle *throttle, hx_micros cost, hx_micros period)
{
    throttle->slow_run = cost > period ? throttle->slow_run + 1 : 0;
    throttle->quick_run = cost < period * 2 / 3 ? throttle->quick_run + 1 : 0;
    if (throttle->slow_run == HX_SLOW_FRAMES) {
        *throttle = (hx_throttle){.thinning = hx_min(throttle->thinning + 1, HX_MAX_THINNING)};
    } else if (throttle->quick_run == RECOVERY_FRAMES) {
        *throttle = (hx_throttle){.thinning = hx_max(throttle->thinning - 1, 0)};
    }
}

static int64_t larger(int64_t one, int64_t other)
{
    return one > other ? one : other;
}

/* The mean of the latest, leaving out hiccups. It is 0 until something has been measured. */
static int64_t rate_of(const hx_link *link)
{
    int64_t best = 0, sum = 0, count = 0;
    for (int i = 0; i < HX_SLOW_FRAMES; i++) {
        best = larger(best, link->rates[i]);
    }
    for (int i = 0; i < HX_SLOW_FRAMES; i++) {
        if (link->rates[i] >= best / 2) {
            sum += link->rates[i];
            count++;
        }
    }
    return sum / larger(count, 1);
}

static size_t budget_at(const hx_link *link, int64_t rate, hx_micros drawing)
{
    /* With one frame in flight, a long round trip sets the pace by itself. */
    const hx_micros period = larger(LONGEST_PERIOD, link->round_trip);
    return (size_t)larger(rate * larger(period - drawing, period / 2) / HX_SECOND, LEAST_BUDGET);
}

static void judge_width(hx_link *link, int64_t rate, int32_t cells)
{
    const size_t a_cell = budget_at(link, rate, 0) / (size_t)cells;
    const bool is_contrary = link->is_narrow ? a_cell >= BROAD : a_cell < NARROW;
    link->contrary_run = is_contrary ? link->contrary_run + 1 : 0;
    if (link->contrary_run == (link->is_narrow ? RECOVERY_FRAMES / 2 : HX_SLOW_FRAMES)) {
        link->is_narrow = !link->is_narrow;
        link->contrary_run = 0;
    }
}

void hx_link_note(hx_link *link, size_t bytes, hx_micros elapsed, int32_t cells)
{
    if (bytes < LEAST_TELLING_BYTES || elapsed < link->round_trip) {
        const int64_t rate = rate_of(link);
        const hx_micros trip =
            larger(elapsed - (rate > 0 ? (int64_t)bytes * HX_SECOND / rate : 0), 0);
        link->round_trip = trip < link->round_trip ? trip : (15 * link->round_trip + trip) / 16;
    }
    if (bytes >= LEAST_TELLING_BYTES) {
        for (int i = HX_SLOW_FRAMES - 1; i > 0; i--) {
            link->rates[i] = link->rates[i - 1];
        }
        link->rates[0] =
            (int64_t)bytes * HX_SECOND / larger(elapsed - link->round_trip, LEAST_TRANSIT);
        judge_width(link, link->rates[0], cells);
    }
}

size_t hx_link_budget(const hx_link *link, hx_micros drawing)
{
    return rate_of(link) > 0 ? budget_at(link, rate_of(link), drawing) : SIZE_MAX;
}

size_t hx_link_ask_after(const hx_link *link, size_t frame_bytes)
{
    const int64_t in_transit =
        link->round_trip > LOCAL_ROUND_TRIP ? rate_of(link) * link->round_trip / HX_SECOND : 0;
    /* Enough must come first to measure the link by. */
    const int64_t least = larger((int64_t)frame_bytes / 6, LEAST_TELLING_BYTES);
    const size_t after = (size_t)larger((int64_t)frame_bytes - in_transit, least);
    return after < frame_bytes ? after : frame_bytes;
}
