/* Choosing a shot's tracer, and running those that work by columns. */
#ifndef HX_PIPELINE_TRACERS_H
#define HX_PIPELINE_TRACERS_H

#include "render/pipeline/renderer.h"

/* Starts the frame's stats, whose `tracer` is the choice. */
hx_status hx_tracers_choose(hx_renderer *renderer, const hx_scene *scene, const hx_shot *shot,
                            hx_error *err);
/* Builds what the tracer needs for the view of the renderer's `trace`. */
hx_status hx_tracers_aim(hx_renderer *renderer, hx_error *err);
/* Casts all of that view, unless the renderer `casts_tiles`. */
void hx_tracers_cast(hx_renderer *renderer, hx_stopwatch *watch);

#endif
