#include "render/canvas/canvas.h"

#include <string.h>

#include "render/color/srgb.h"

void hx_canvas_begin(hx_canvas *canvas)
{
    const hx_frame *frame = canvas->frame;
    memset(canvas->depths, 0,
           (size_t)frame->columns * (size_t)frame->rows * sizeof *canvas->depths);
    canvas->clock = canvas->inks.style.reduced_motion ? 0 : canvas->stage->moment->played;
    canvas->blink = canvas->inks.style.no_flicker ? 0 : canvas->clock;
}

bool hx_canvas_shows(const hx_canvas *canvas, int32_t column, int32_t row, hx_fixed depth)
{
    if (!hx_rect_holds(canvas->window, (hx_site){column, row})) {
        return false;
    }
    const hx_fixed *world =
        &canvas->stage->samples->opaque.depth[hx_canvas_sample(canvas, column, row)];
    const hx_fixed drawn = canvas->depths[row * canvas->frame->columns + column];
    return depth <= hx_max(world[0], world[canvas->tones->stride]) &&
           (drawn == 0 || depth <= drawn);
}

void hx_canvas_put(hx_canvas *canvas, int32_t column, int32_t row, hx_fixed depth, hx_cell cell,
                   hx_owner owner)
{
    const int32_t index = row * canvas->frame->columns + column;
    canvas->frame->cells[index] = cell;
    canvas->frame->owners[index] = owner;
    canvas->depths[index] = hx_max(depth, 1);
}

hx_rgb hx_canvas_tone(const hx_canvas *canvas, int32_t column, int32_t row)
{
    const int32_t *tones = &canvas->tones->color[hx_canvas_sample(canvas, column, row)];
    return hx_rgb_lerp((hx_rgb)tones[0], (hx_rgb)tones[canvas->tones->stride], HX_ONE / 2);
}
