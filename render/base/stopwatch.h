/* Counting and timing the phases of a frame, by the caller's clock if there is one. */
#ifndef HX_BASE_STOPWATCH_H
#define HX_BASE_STOPWATCH_H

#include "render/hexrender.h"

typedef struct hx_stopwatch {
    int64_t (*clock)(void);
    hx_toll *phases;
    int64_t last;
} hx_stopwatch;

static inline hx_stopwatch hx_stopwatch_start(int64_t (*clock)(void), hx_toll *phases)
{
    return (hx_stopwatch){clock, phases, clock != NULL ? clock() : 0};
}

static inline void hx_toll_add(hx_toll *sum, hx_toll more)
{
    *sum = (hx_toll){sum->ran || more.ran, sum->in + more.in, sum->out + more.out,
                     sum->dropped + more.dropped, sum->nanoseconds + more.nanoseconds};
}

/* Adds the counts, and the time since the last lap, to a phase. */
static inline void hx_stopwatch_lap(hx_stopwatch *watch, hx_phase phase, hx_toll counts)
{
    const int64_t now = watch->clock != NULL ? watch->clock() : 0;
    counts.ran = true;
    counts.nanoseconds = now - watch->last;
    watch->last = now;
    hx_toll_add(&watch->phases[phase], counts);
}

#endif
