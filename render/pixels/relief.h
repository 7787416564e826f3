/* With few tones, two walls of one material look like one. This sets the world's surfaces apart. */
#ifndef HX_PIXELS_RELIEF_H
#define HX_PIXELS_RELIEF_H

#include "render/canvas/canvas.h"
#include "render/shade/paint.h"

/* Scales each tone by the way that its surface faces, and lifts dark images. That is fixed to the
 * world, so nothing changes as the camera moves. `paints` is by material. */
typedef void hx_relief(const hx_stage *stage, const hx_paint *paints, hx_tones *tones,
                       hx_tile tile);
hx_relief hx_relief_baseline, hx_relief_avx2;

#endif
