#include "render/plan/sheet.h"

hx_plan_corner hx_plan_corner_of(const hx_canvas *canvas)
{
    const hx_view *view = &canvas->stage->placement->view;
    const hx_vec3 first = hx_view_ray(view, 0, 0).origin;
    const int64_t spacing = view->across.origin.x;
    return (hx_plan_corner){(int32_t)hx_floor_divide(first.x, spacing),
                            (int32_t)hx_floor_divide(-first.y, 2 * spacing)};
}

hx_cell hx_plan_pen(const hx_canvas *canvas, uint16_t unicode, char ascii, hx_rgb color)
{
    return hx_ink_cell(&canvas->inks, hx_canvas_glyph(canvas, unicode, ascii), color, HX_PLAN_PAPER,
                       true);
}

void hx_plan_stamp(hx_canvas *canvas, int32_t column, int32_t row, hx_cell pen)
{
    hx_cell *cell = &canvas->frame->cells[row * canvas->frame->columns + column];
    if (canvas->stage->placement->plan.has_floor && hx_plan_shows_wash(canvas) &&
        cell->bg != pen.fg) {
        pen.bg = cell->bg;
    }
    *cell = pen;
}
