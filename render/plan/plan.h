/* The tactical camera's plan. */
#ifndef HX_PLAN_PLAN_H
#define HX_PLAN_PLAN_H

#include "render/canvas/canvas.h"

void hx_plan_draw(hx_canvas *canvas);

#endif
