/* What lies behind one cell of a frame. */
#ifndef HX_PROBE_H
#define HX_PROBE_H

#include "render/hexrender.h"

typedef struct hx_probe {
    bool found;              /* a thing or a surface; otherwise the rest mean nothing */
    hx_vec3 at_m;            /* the thing's feet, or the point on the surface */
    hx_material_id material; /* of the surface; HX_AIR for a thing */
    int32_t light_level;     /* that falls on it, rounded down */
} hx_probe;

/* `frame` is the last that the renderer presented, and has that cell. */
hx_probe hx_renderer_probe(const hx_renderer *renderer, const hx_frame *frame, int32_t column,
                           int32_t row);

#endif
