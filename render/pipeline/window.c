#include "render/pipeline/window.h"

#include <string.h>

#include "render/pipeline/tiles.h"

/* The part of a tile that some cells need. It may be empty. */
static hx_tile tile_within(hx_tile tile, hx_rect cells)
{
    const hx_rect part = hx_rect_within(
        (hx_rect){tile.x, tile.y, tile.x + tile.width, tile.y + tile.height},
        (hx_rect){cells.left & -HX_ROW_ALIGNMENT, 2 * cells.top,
                  (cells.right + HX_ROW_ALIGNMENT - 1) & -HX_ROW_ALIGNMENT, 2 * cells.bottom});
    return hx_rect_is_empty(part)
               ? (hx_tile){0}
               : (hx_tile){part.left, part.top, part.right - part.left, part.bottom - part.top};
}

static bool tints_alike(const hx_style *one, const hx_style *other)
{
    return (one->depth == HX_COLOR_NONE) == (other->depth == HX_COLOR_NONE) &&
           one->glyphs == other->glyphs && one->no_flicker == other->no_flicker &&
           one->reduced_motion == other->reduced_motion;
}

/* Tones do not depend on palette or vision, and so are kept from one style to the next. A line
 * takes its tone from the next cell, and water from whatever it mirrors. */
static void shade_window(hx_presentation *work, hx_canvas *canvas)
{
    hx_renderer *renderer = work->renderer;
    const hx_rect window = canvas->window;
    const bool has_skins = renderer->skins.group_count > 0;
    const hx_rect needed =
        has_skins ? hx_frame_rect(work->frame)
                  : (hx_rect){window.left - 1, window.top - 1, window.right + 1, window.bottom + 1};
    if (hx_rect_encloses(renderer->shaded, needed) &&
        tints_alike(&renderer->shaded_in, &work->inks.style)) {
        return;
    }
    renderer->shaded = needed;
    renderer->shaded_in = work->inks.style;
    for (int32_t index = 0; index < hx_tile_count(&renderer->samples); index++) {
        const hx_tile part = tile_within(hx_tile_at(&renderer->samples, index), needed);
        if (part.width > 0) {
            renderer->stages.shade(&work->shading, part);
        }
    }
    if (has_skins) {
        renderer->stages.tint_skins(&renderer->skins, canvas);
    }
}

void hx_window_present(hx_presentation *work, hx_canvas *canvas)
{
    hx_renderer *renderer = work->renderer;
    hx_frame *frame = work->frame;
    hx_cell_memo *memo = &renderer->spaces[0].memo[frame->depth != HX_COLOR_TRUE];
    shade_window(work, canvas);
    memset(frame->owners, 0, (size_t)frame->columns * (size_t)frame->rows * sizeof *frame->owners);
    for (int32_t index = 0; index < hx_tile_count(&renderer->samples); index++) {
        const hx_tile part = tile_within(hx_tile_at(&renderer->samples, index), canvas->window);
        if (part.width > 0) {
            renderer->stages.display(&work->inks, &renderer->tones, part, memo, frame);
        }
    }
}

/* A hint speaks of what is in the middle. */
bool hx_window_is_possible(const hx_renderer *renderer, const hx_style *style)
{
    const hx_moment *moment = &renderer->moment;
    bool divisible = renderer->extra_count == 0 && renderer->placement.camera == HX_CAMERA_FIRST &&
                     style->palette != HX_PALETTE_HIGH_CONTRAST;
    for (size_t i = 0; i < moment->cues.count && divisible; i++) {
        const hx_thing_kind kind = moment->things.items[moment->cues.items[i]].state->kind;
        divisible = kind != HX_THING_HINT && kind != HX_THING_EVENT;
    }
    return divisible;
}
