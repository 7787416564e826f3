/* The clear sheet on which bodies are laid over each other, sample by sample, before any of it
 * becomes cells. */
#ifndef HX_MARKS_CEL_H
#define HX_MARKS_CEL_H

#include "render/marks/sighting.h"

typedef struct hx_cel_cell {
    hx_rgb colors[2];   /* the upper and the lower half; or a glyph's ink and its ground */
    hx_fixed depths[2]; /* of each half; the world's to start with */
    hx_fixed nearest;   /* of all that is laid here; INT32_MAX if nothing is */
    hx_fixed solid;     /* of the nearest body that hides glyphs; INT32_MAX if there is none */
    hx_owner owner, solid_owner;
    uint16_t glyph; /* 0 for two halves */
    bool bold;
    bool touched;
    bool badged; /* it holds a thing's plain glyph */
} hx_cel_cell;

typedef struct hx_cel {
    hx_cel_cell *cells;
    int32_t *touched;
    int32_t touched_count;
    hx_canvas *canvas;
} hx_cel;

/* False if memory is short. */
bool hx_cel_init(hx_cel *cel, const hx_allocator *allocator, int32_t columns, int32_t rows);
void hx_cel_release(hx_cel *cel, const hx_allocator *allocator);
void hx_cel_begin(hx_cel *cel, hx_canvas *canvas);
/* Puts all that has been laid on the canvas. */
void hx_cel_press(const hx_cel *cel);

/* A cell that the picture holds. */
static inline hx_cel_cell *hx_cel_at(hx_cel *cel, int32_t column, int32_t row)
{
    const hx_canvas *canvas = cel->canvas;
    const int32_t index = row * canvas->frame->columns + column;
    hx_cel_cell *cell = &cel->cells[index];
    if (!cell->touched) {
        const int32_t upper = hx_canvas_sample(canvas, column, row);
        const int32_t lower = upper + canvas->tones->stride;
        const hx_fixed *world = canvas->stage->samples->opaque.depth;
        /* Without colour a cell has no room for what lies behind a body. */
        const hx_rgb kept = canvas->inks.style.depth != HX_COLOR_NONE ? 0xFFFFFF : 0;
        *cell = (hx_cel_cell){.colors = {(hx_rgb)canvas->tones->color[upper] & kept,
                                         (hx_rgb)canvas->tones->color[lower] & kept},
                              .depths = {world[upper], world[lower]},
                              .nearest = INT32_MAX,
                              .solid = INT32_MAX,
                              .touched = true};
        cel->touched[cel->touched_count++] = index;
    }
    return cell;
}

/* Notes whose a cell now is. The player hides no one's glyph, or whatever lay ahead of the chase
 * camera would be lost. */
static inline void hx_cel_claim(hx_cel_cell *cell, const hx_sighting *seen, bool solid)
{
    if (seen->depth < cell->nearest) {
        cell->nearest = seen->depth;
        cell->owner = seen->owner;
    }
    if (solid && seen->depth < cell->solid && seen->state->kind != HX_THING_PLAYER) {
        cell->solid = seen->depth;
        cell->solid_owner = seen->owner;
    }
}

/* Lays a whole cell, unless something nearer has it. */
void hx_cel_write(hx_cel *cel, const hx_sighting *seen, int32_t column, int32_t row, hx_cell cell,
                  bool solid);

#endif
