/* Tracing and shading only some columns, and spreading them over the rest. */
#ifndef HX_PIPELINE_THINNING_H
#define HX_PIPELINE_THINNING_H

#include "render/pipeline/presentation.h"

/* Fills the renderer's samples from those that were traced. */
void hx_thinned_widen(hx_renderer *renderer);
/* Fills all the renderer's `tones`. */
void hx_thinned_shade(hx_presentation work);

#endif
