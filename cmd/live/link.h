/* What the way to the terminal can carry, judged by when frames are answered, and the pace that
 * keeps it busy with no queue. Nothing here reads a clock. */
#ifndef HX_CMD_LIVE_LINK_H
#define HX_CMD_LIVE_LINK_H

#include "cmd/live/throttle.h"

/* Enough for 60 frames a second over a round trip of a quarter of a second. */
enum { HX_MOST_IN_FLIGHT = 16 };

typedef struct hx_parcel {
    size_t bytes;
    int32_t cells;
    hx_micros begun, sent; /* before it was drawn, and after */
} hx_parcel;

/* Set `round_trip`, if it is known, and zero the rest. */
typedef struct hx_link {
    hx_micros round_trip;
    int64_t rates[HX_SLOW_FRAMES];        /* bytes a second, the latest first */
    bool is_narrow;                       /* too much so for truecolor */
    int32_t contrary_run;                 /* frames running that say otherwise */
    hx_parcel parcels[HX_MOST_IN_FLIGHT]; /* the oldest first */
    size_t in_flight;
} hx_link;

/* When the next frame should be begun; INT64_MAX if it must wait for an answer. */
hx_micros hx_link_opening(const hx_link *link, hx_micros now);
/* The size of a frame that keeps up 30 a second. */
size_t hx_link_budget(const hx_link *link);
/* Only once the opening has come. */
void hx_link_send(hx_link *link, hx_parcel frame);
/* The oldest frame in flight, if there is one, has been answered. */
void hx_link_land(hx_link *link, hx_micros now);

#endif
