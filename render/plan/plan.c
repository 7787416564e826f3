#include "render/plan/plan.h"
void hx_plan_draw(hx_canvas *canvas)
{
    (void)canvas;
}
