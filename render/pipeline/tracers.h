/* Choosing a shot's tracer, and running those that work by columns. */
#ifndef HX_PIPELINE_TRACERS_H
#define HX_PIPELINE_TRACERS_H

#include "render/pipeline/renderer.h"

/* Starts the frame's stats, whose `tracer` is the choice. */
hx_status hx_tracers_choose(hx_renderer *renderer, const hx_scene *scene, const hx_shot *shot,
                            hx_error *err);
/* Shortens the atmosphere's reach as the shot's degradation asks, and gives the thinning to use. */
int32_t hx_tracers_degrade(hx_renderer *renderer, int32_t thinning);
/* Decides whether the tracer can take the placed view, or the renderer `casts_tiles`. */
void hx_tracers_settle(hx_renderer *renderer);
/* Builds what the tracer needs for the view of the renderer's `trace`. */
hx_status hx_tracers_aim(hx_renderer *renderer, hx_error *err);
/* Casts all of that view and fills the moment's `near`, unless the renderer `casts_tiles`. */
void hx_tracers_cast(hx_renderer *renderer, hx_stopwatch *watch);

#endif
