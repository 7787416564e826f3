/* What the parts of the post pass share. */
#ifndef HX_POST_SCREEN_H
#define HX_POST_SCREEN_H

#include "render/canvas/canvas.h"

#define HX_SCREEN_PAPER 0x0C0E14u

/* Words and the hint cell would crowd out a picture smaller than this. */
enum { HX_LEAST_TEXT_COLUMNS = 16, HX_LEAST_TEXT_ROWS = 5 };

static inline bool hx_screen_has_room_for_text(const hx_canvas *canvas)
{
    return canvas->frame->columns >= HX_LEAST_TEXT_COLUMNS &&
           canvas->frame->rows >= HX_LEAST_TEXT_ROWS;
}

/* How many cells of each edge the pause border takes. */
static inline int32_t hx_screen_margin(const hx_canvas *canvas)
{
    return canvas->stage->moment->paused ? 1 : 0;
}

static inline bool hx_screen_is_first_person(const hx_canvas *canvas)
{
    const hx_placement *placement = canvas->stage->placement;
    return placement->camera == HX_CAMERA_FIRST && !placement->framed;
}

/* Takes a cell from whatever was drawn there. */
static inline void hx_screen_cover(hx_canvas *canvas, int32_t column, int32_t row, hx_cell cell)
{
    hx_canvas_put(canvas, column, row, 0, cell, HX_OWNER(HX_OWNER_BACKDROP, 0));
}

/* The actor, loot or exit that is drawn in a cell, as an index into the scene's things, or -1. */
static inline int32_t hx_screen_mark_at(const hx_canvas *canvas, int32_t column, int32_t row)
{
    const hx_owner owner = canvas->frame->owners[row * canvas->frame->columns + column];
    if (HX_OWNER_KIND(owner) != HX_OWNER_THING) {
        return -1;
    }
    const hx_thing_kind kind =
        canvas->stage->moment->scene->things.items[HX_OWNER_INDEX(owner)].kind;
    return hx_kind_is_mark(kind) ? (int32_t)HX_OWNER_INDEX(owner) : -1;
}

#endif
