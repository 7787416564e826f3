#include "cmd/live/throttle.h"

#include "render/base/fixed.h"

void hx_throttle_note(hx_throttle *throttle, hx_micros cost, hx_micros period)
{
    throttle->slow_run = cost > period ? throttle->slow_run + 1 : 0;
    throttle->quick_run = cost < period * 2 / 3 ? throttle->quick_run + 1 : 0;
    if (throttle->slow_run == HX_SLOW_FRAMES) {
        *throttle = (hx_throttle){.thinning = hx_min(throttle->thinning + 1, HX_MAX_THINNING)};
    } else if (throttle->quick_run == HX_RECOVERY_FRAMES) {
        *throttle = (hx_throttle){.thinning = hx_max(throttle->thinning - 1, 0)};
    }
}
