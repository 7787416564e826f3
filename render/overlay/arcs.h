/* Sound made visible: arcs that spread from where it seems to come. */
#ifndef HX_OVERLAY_ARCS_H
#define HX_OVERLAY_ARCS_H

#include "render/overlay/pen.h"
#include "render/sense/hearing.h"

enum { HX_ARCS_LIFE = HX_SECOND * 2 / 5 };

/* They lie over the world and over other overlays, and leave no depth that would hide a mark. */
void hx_arcs_draw(const hx_pen *pen, const hx_presence *sound, hx_heard heard);

#endif
