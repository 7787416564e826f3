/* What the stages that present a trace share. */
#ifndef HX_PIPELINE_PRESENTATION_H
#define HX_PIPELINE_PRESENTATION_H

#include "render/pipeline/renderer.h"

typedef struct hx_presentation {
    hx_renderer *renderer;
    hx_shading shading;
    hx_inks inks;
    hx_frame *frame;
} hx_presentation;

/* A task that fills one tile of the renderer's `tones`. Its context is an hx_presentation. */
hx_task hx_present_shade;

#endif
