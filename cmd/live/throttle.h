/* Suiting the picture to the processor. Nothing here reads a clock. */
#ifndef HX_CMD_LIVE_THROTTLE_H
#define HX_CMD_LIVE_THROTTLE_H

#include "render/hexrender.h"

/* So many bad frames running count as slowness; fewer are a hiccup. */
enum { HX_SLOW_FRAMES = 3, HX_RECOVERY_FRAMES = 60 };

/* How many columns go untraced. Zero it to start. */
typedef struct hx_throttle {
    int32_t thinning; /* as in a shot */
    int32_t slow_run, quick_run;
} hx_throttle;

/* A frame took `cost` to draw, of the `period` that it had. */
void hx_throttle_note(hx_throttle *throttle, hx_micros cost, hx_micros period);

#endif
