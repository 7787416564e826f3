/* For a tool that inspects a picture: what lies behind one cell or pixel, and where it is seen
 * from. */
#ifndef HX_PROBE_H
#define HX_PROBE_H

#include "render/hexrender.h"

typedef struct hx_probe {
    hx_fixed contrast; /* of a cell's two colours, or of those round a pixel */
    int32_t thing;     /* an index, or -1; on a pixel display, the nearest to a pixel of any body */
    bool found;        /* a thing or a surface; otherwise the rest mean nothing */
    hx_vec3 at_m;      /* the thing's feet, or the point on the surface */
    hx_material_id material; /* of the surface; HX_AIR for a thing */
    int32_t light_level;     /* that falls on it, rounded down */
} hx_probe;

/* `frame` is the last that the renderer presented, and has that cell or pixel. */
hx_probe hx_renderer_probe(const hx_renderer *renderer, const hx_frame *frame, int32_t column,
                           int32_t row);

/* The yaw and pitch from which a scene is seen if neither it nor the shot gives a pose. */
hx_pose hx_framing_pose(const hx_scene *scene);
/* Fails as drawing would, if the shot's tracer or budget does not suit the scene's world. */
hx_status hx_check_tracer(const hx_scene *scene, const hx_shot *shot, hx_error *err);

#endif
