#include "cmd/live/link.h"

#include <string.h>

enum {
    LONGEST_PERIOD = HX_SECOND / 32, /* leaves a little over for jitter */
    LEAST_BUDGET = 1200,
    LEAST_TELLING_BYTES = 500, /* a smaller frame's time is nearly all round trip */
    LEAST_TRANSIT = 200,
    JITTER = 4000, /* an answer is late after this and a quarter of the round trip */
    /* Bytes a cell, in a frame's budget. Under the first, a palette's shorter codes show more than
     * truecolor does. */
    NARROW = 4,
    BROAD = 8,
};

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

static size_t budget_at(int64_t rate)
{
    return (size_t)larger(rate * LONGEST_PERIOD / HX_SECOND, LEAST_BUDGET);
}

static hx_micros transit_of(const hx_link *link, size_t bytes)
{
    const int64_t rate = rate_of(link);
    return rate > 0 ? (int64_t)bytes * HX_SECOND / rate : 0;
}

static void judge_width(hx_link *link, int64_t rate, int32_t cells)
{
    const size_t a_cell = budget_at(rate) / (size_t)cells;
    const bool is_contrary = link->is_narrow ? a_cell >= BROAD : a_cell < NARROW;
    link->contrary_run = is_contrary ? link->contrary_run + 1 : 0;
    if (link->contrary_run == (link->is_narrow ? HX_RECOVERY_FRAMES / 2 : HX_SLOW_FRAMES)) {
        link->is_narrow = !link->is_narrow;
        link->contrary_run = 0;
    }
}

/* Time spent in a queue counts as slowness, so the next frames are smaller and the queue drains. */
static void measure(hx_link *link, size_t bytes, hx_micros elapsed, int32_t cells)
{
    if (bytes < LEAST_TELLING_BYTES || elapsed < link->round_trip) {
        const hx_micros trip = larger(elapsed - transit_of(link, bytes), 0);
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

hx_micros hx_link_opening(const hx_link *link, hx_micros now)
{
    if (link->in_flight == 0) {
        return now;
    }
    const hx_parcel *oldest = &link->parcels[0], *newest = &link->parcels[link->in_flight - 1];
    const hx_micros late =
        oldest->sent + transit_of(link, oldest->bytes) + link->round_trip * 5 / 4 + JITTER;
    return rate_of(link) == 0 || link->in_flight == HX_MOST_IN_FLIGHT || now > late
               ? INT64_MAX
               : newest->begun + transit_of(link, newest->bytes);
}

size_t hx_link_budget(const hx_link *link)
{
    return rate_of(link) > 0 ? budget_at(rate_of(link)) : SIZE_MAX;
}

void hx_link_send(hx_link *link, hx_parcel frame)
{
    link->parcels[link->in_flight++] = frame;
}

void hx_link_land(hx_link *link, hx_micros now)
{
    if (link->in_flight > 0) {
        const hx_parcel *oldest = &link->parcels[0];
        measure(link, oldest->bytes, now - oldest->sent, oldest->cells);
        memmove(link->parcels, link->parcels + 1, --link->in_flight * sizeof *link->parcels);
    }
}
