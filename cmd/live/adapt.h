/* Suiting the picture to the processor and to the link. Nothing here reads a clock. */
#ifndef HX_CMD_LIVE_ADAPT_H
#define HX_CMD_LIVE_ADAPT_H

#include "render/hexrender.h"

/* So many bad frames running count as slowness; fewer are a hiccup. */
enum { HX_SLOW_FRAMES = 3 };

/* How many columns go untraced. Zero it to start. */
typedef struct hx_throttle {
    int32_t thinning; /* as in a shot */
    int32_t slow_run, quick_run;
} hx_throttle;

/* A frame took `cost` to draw, of the `period` that it had. */
void hx_throttle_note(hx_throttle *throttle, hx_micros cost, hx_micros period);

/* What the way to the terminal can carry. Set `round_trip`, if it is known, and zero the rest. */
typedef struct hx_link {
    hx_micros round_trip;
    int64_t rates[HX_SLOW_FRAMES]; /* bytes a second, the latest first */
    bool is_narrow;                /* too much so for truecolor */
    int32_t contrary_run;          /* frames running that say otherwise */
} hx_link;

/* So many bytes, of a picture of so many cells, were answered after `elapsed`. */
void hx_link_note(hx_link *link, size_t bytes, hx_micros elapsed, int32_t cells);
/* The size of a frame that keeps up 30 a second, when each takes `drawing` to make. */
size_t hx_link_budget(const hx_link *link, hx_micros drawing);
/* How much of a frame should go before the query that follows it. What goes after is on its way
 * while the answer is, so that the link neither idles nor queues. */
size_t hx_link_ask_after(const hx_link *link, size_t frame_bytes);

#endif
