/* The tactical camera's plan: what turns a view straight down into a map. */
#ifndef HX_PLAN_PLAN_H
#define HX_PLAN_PLAN_H

#include "render/canvas/canvas.h"

/* Adjusts a lit tile: thin walls show, no floor is too dark to read, and lower ones are dimmer. */
void hx_plan_trace(const hx_stage *stage, hx_tile tile);
/* Adjusts a shaded tile: each cell of floor becomes one flat, muted colour that glyphs show on. */
void hx_plan_wash(const hx_stage *stage, hx_tones *tones, hx_tile tile);
void hx_plan_draw(hx_canvas *canvas);

#endif
