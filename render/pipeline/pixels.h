/* The stages that a pixel display has in place of the terminal's. */
#ifndef HX_PIPELINE_PIXELS_H
#define HX_PIPELINE_PIXELS_H

#include "render/pipeline/presentation.h"

/* Takes a camera that was placed for a picture of half the size to the whole. */
void hx_pixels_frame(hx_renderer *renderer);
/* Once the camera is placed and the lights are aimed: chooses the frame's lattice, and has that
 * traced in place of the whole view. */
void hx_pixels_aim(hx_renderer *renderer);
/* Counts an amortised frame as drawn. False until the first has been drawn in every turn. */
bool hx_pixels_advance(hx_renderer *renderer);
void hx_pixels_present(hx_presentation work);

#endif
