/* Ropes, which sag, and thrown things, which rise. */
#ifndef HX_OVERLAY_CURVES_H
#define HX_OVERLAY_CURVES_H

#include "render/overlay/pen.h"

/* How far a rope or a trail strays from the straight line between its ends, in metres. */
hx_fixed hx_curve_bow(const hx_presence *curve);
/* How long a trail that has a time is seen for. */
hx_micros hx_trail_life(const hx_presence *trail);

void hx_rope_draw(const hx_pen *pen, const hx_presence *rope);
void hx_trail_draw(const hx_pen *pen, const hx_presence *trail);

#endif
