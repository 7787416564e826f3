/* What is laid over the whole picture of a pixel display. */
#ifndef HX_PIXELS_EFFECTS_H
#define HX_PIXELS_EFFECTS_H

#include "render/post/cues.h"

/* Damage, a wand's flash, the title and the pause. */
void hx_effects_draw(const hx_canvas *canvas, const hx_cues *cues);
/* The hints, or else what is held, along the bottom of a display that has no panels. */
void hx_effects_draw_ribbon(const hx_canvas *canvas, hx_ribbon *ribbon);

#endif
