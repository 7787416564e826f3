#include "render/marks/badge.h"

#include "render/marks/tint.h"

enum { FLICKER_PERIOD = 30, FLICKER_FROM = 20, FLAME_RED = 0xFF4830 };

/* Sheen, gas and sparks may pass before a body, but never before its glyph. */
static bool is_free(hx_cel *cel, const hx_sighting *seen, hx_site site)
{
    const hx_canvas *canvas = cel->canvas;
    if (!hx_canvas_holds(canvas, site.column, site.row)) {
        return false;
    }
    const int32_t index = site.row * canvas->frame->columns + site.column;
    const hx_cel_cell *cell = &cel->cells[index];
    if (cell->touched && (cell->badged || cell->solid < seen->depth)) {
        return false;
    }
    if (canvas->stage->placement->camera == HX_CAMERA_TACTICAL) {
        const bool is_label = canvas->depths[index] == 1 &&
                              HX_OWNER_KIND(canvas->frame->owners[index]) == HX_OWNER_BACKDROP;
        return !is_label;
    }
    const hx_fixed *world =
        &canvas->stage->samples->opaque.depth[hx_canvas_sample(canvas, site.column, site.row)];
    return seen->depth <= hx_max(world[0], world[canvas->tones->stride]);
}

typedef struct search {
    hx_cel *cel;
    hx_badge *badge;
    int32_t least;
} search;

static void try_site(search *best, hx_site site)
{
    const int32_t right = site.column - best->badge->heart.column;
    const int32_t down = site.row - best->badge->heart.row;
    const int32_t distance = hx_abs(right) + 2 * hx_abs(down);
    if (distance < best->least && is_free(best->cel, best->badge->seen, site)) {
        best->least = distance;
        best->badge->at = site;
    }
}

static bool is_badged(const hx_cel *cel, hx_site site)
{
    if (!hx_canvas_holds(cel->canvas, site.column, site.row)) {
        return false;
    }
    const hx_cel_cell *cell = &cel->cells[site.row * cel->canvas->frame->columns + site.column];
    return cell->touched && cell->badged;
}

static bool find_site(hx_badge *badge, hx_cel *cel)
{
    const hx_sighting *seen = badge->seen;
    const hx_frame *frame = cel->canvas->frame;
    search best = {cel, badge, INT32_MAX};
    try_site(&best, badge->heart);
    if (best.least == 0) {
        return true;
    }
    /* It steps aside for another glyph. */
    for (int32_t i = 0; i < 9 && is_badged(cel, badge->heart); i++) {
        try_site(&best, (hx_site){badge->heart.column + 1 - i % 3, badge->heart.row + 1 - i / 3});
    }
    /* Even a thing too small for a body is somewhere between its feet and its top. */
    const int32_t top = seen->y - hx_max(seen->span >> 16, 1);
    for (int32_t row = hx_max(top, 0) / 2; 2 * row < hx_min(seen->y, 2 * frame->rows); row++) {
        try_site(&best, (hx_site){seen->x, row});
    }
    for (int32_t row = badge->body.top; row < badge->body.bottom; row++) {
        for (int32_t column = badge->body.left; column < badge->body.right; column++) {
            const hx_cel_cell *cell = &cel->cells[row * frame->columns + column];
            if (cell->touched && cell->solid_owner == seen->owner) {
                try_site(&best, (hx_site){column, row});
            }
        }
    }
    return best.least != INT32_MAX;
}

void hx_badge_pin(hx_badge *badge, hx_cel *cel)
{
    badge->pinned = find_site(badge, cel);
    if (!badge->pinned) {
        return;
    }
    hx_canvas *canvas = cel->canvas;
    hx_sighting shown = *badge->seen;
    uint16_t glyph = badge->glyph;
    if ((shown.state->conditions & 1u << HX_BURNING) != 0 &&
        canvas->blink % FLICKER_PERIOD >= FLICKER_FROM) {
        glyph = '*';
        shown.color = FLAME_RED;
    }
    hx_cel_at(cel, badge->at.column, badge->at.row)->badged = true;
    hx_canvas_put(canvas, badge->at.column, badge->at.row, shown.depth,
                  hx_badge_cell(canvas, &shown, glyph, badge->beat), shown.owner);
}
