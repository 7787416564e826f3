/* The list of cells that strokes pass through, and drawing them. */
#include "render/lines/lines.h"

#include <string.h>
#include <uchar.h>

#include "render/color/srgb.h"

/* A line is a lit rim: never faint beside its own surface, and bright enough that its dark partner
 * is this share of the colour that it covers, which makes a shadow and not a black gutter. */
#define RIM_GAIN HX_FIXED(4.0)
#define SHADOW_SHARE HX_FIXED(0.5)

bool hx_lines_init(hx_lines *lines, const hx_allocator *allocator, int32_t columns, int32_t rows)
{
    const size_t count = (size_t)columns * (size_t)rows;
    *lines =
        (hx_lines){.columns = columns,
                   .rows = rows,
                   .cells = hx_allocate(allocator, count, sizeof *lines->cells),
                   .index = hx_allocate(allocator, count, sizeof *lines->index),
                   .dull = hx_allocate(allocator, 1 << HX_DULL_EDGE_BITS, sizeof *lines->dull)};
    return lines->cells != NULL && lines->index != NULL && lines->dull != NULL;
}

void hx_lines_release(hx_lines *lines, const hx_allocator *allocator)
{
    hx_release(allocator, lines->cells);
    hx_release(allocator, lines->index);
    hx_release(allocator, lines->dull);
}

void hx_lines_clear(hx_lines *lines)
{
    while (lines->count > 0) {
        const hx_line_cell *cell = &lines->cells[--lines->count];
        lines->index[cell->row * lines->columns + cell->column] = 0;
    }
    memset(&lines->judged, 0, sizeof lines->judged);
}

void hx_lines_forget(hx_lines *lines)
{
    if (lines->has_dull) {
        memset(lines->dull, 0, sizeof *lines->dull << HX_DULL_EDGE_BITS);
    }
    lines->has_dull = false;
}

/* A faint line is drawn only where there are colours to fade it with. With none at all, rims are
 * needed to tell one wall from another. */
static int32_t faintest_shown(const hx_style *style)
{
    const bool fades = style->depth == HX_COLOR_TRUE && style->glyphs == HX_GLYPHS_UNICODE;
    return fades ? 1 : style->depth == HX_COLOR_NONE ? 2 : 3;
}

static hx_cell cell_for(const hx_canvas *canvas, const hx_line_cell *line, hx_rgb ground)
{
    static const char16_t joints[2][17] = {u" ───│┘└┴│┐┌┬│┤├┼", u" ---|+++|+++|+++"};
    const hx_linear tone = hx_linear_from_rgb(ground);
    const hx_fixed brightest = hx_max(hx_brightest_channel(tone), 1);
    const hx_fixed shadow = hx_brightest_byte(ground) * 4 * SHADOW_SHARE / 255;
    const hx_fixed wanted = hx_min(hx_max(hx_mul(brightest, RIM_GAIN), shadow), HX_ONE);
    const hx_linear rim = hx_linear_scale(tone, hx_div(wanted, brightest));
    const hx_fixed share = faintest_shown(&canvas->inks.style) > 1
                               ? HX_ONE
                               : line->strength * HX_ONE / HX_LINE_STRENGTHS;
    return hx_ink_cell(&canvas->inks, joints[canvas->inks.style.glyphs][line->links],
                       hx_rgb_lerp(ground, hx_rgb_from_linear(rim), share),
                       hx_rgb_lerp(ground, hx_dark_partner(rim), share), false);
}

void hx_lines_draw(const hx_lines *lines, hx_canvas *canvas)
{
    const hx_surfaces *surfaces = &canvas->stage->samples->opaque;
    for (const hx_line_cell *line = lines->cells; line < lines->cells + lines->count; line++) {
        if (line->strength < faintest_shown(&canvas->inks.style) ||
            !hx_rect_holds(canvas->window, (hx_site){line->column, line->row})) {
            continue;
        }
        const int32_t upper = hx_canvas_sample(canvas, line->column, line->row);
        const int32_t lower = upper + canvas->tones->stride;
        const int32_t nearer = surfaces->depth[upper] < surfaces->depth[lower] &&
                                       surfaces->identity[upper] != surfaces->identity[lower]
                                   ? upper
                                   : lower;
        if (surfaces->material[nearer] != HX_AIR) {
            const int32_t index = line->row * lines->columns + line->column;
            canvas->frame->cells[index] =
                cell_for(canvas, line, (hx_rgb)canvas->tones->color[nearer]);
            canvas->frame->owners[index] = HX_OWNER(HX_OWNER_MATERIAL, surfaces->material[nearer]);
        }
    }
}
