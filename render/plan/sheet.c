#include "render/plan/sheet.h"

#include "render/color/srgb.h"

#define LEAST_CONTRAST HX_FIXED(3.0)

hx_plan_corner hx_plan_corner_of(const hx_canvas *canvas)
{
    const hx_view *view = &canvas->stage->placement->view;
    const hx_vec3 first = hx_view_ray(view, 0, 0).origin;
    const int64_t spacing = view->across.origin.x;
    return (hx_plan_corner){(int32_t)hx_floor_divide(first.x, spacing),
                            (int32_t)hx_floor_divide(-first.y, 2 * spacing)};
}

void hx_plan_stamp(hx_canvas *canvas, int32_t column, int32_t row, uint16_t glyph, hx_rgb color)
{
    const hx_rgb tone = hx_canvas_tone(canvas, column, row);
    const hx_rgb ink = hx_contrast(color, tone) >= LEAST_CONTRAST ? color : HX_PLAN_PAPER;
    canvas->frame->cells[row * canvas->frame->columns + column] =
        hx_ink_cell(&canvas->inks, glyph, ink, tone, true);
}
