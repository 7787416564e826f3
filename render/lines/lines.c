/* The list of edge cells, and drawing its strokes. */
#include "render/lines/lines.h"

#include <uchar.h>

#include "render/color/srgb.h"

/* A line is a lit rim: never faint beside its own surface, and bright enough that its dark partner
 * is this share of the colour that it covers, which makes a shadow and not a black gutter. */
#define RIM_GAIN HX_FIXED(4.0)
#define SHADOW_SHARE HX_FIXED(0.5)

bool hx_lines_init(hx_lines *lines, const hx_allocator *allocator, int32_t columns, int32_t rows)
{
    const size_t count = (size_t)columns * (size_t)rows;
    *lines = (hx_lines){.columns = columns,
                        .rows = rows,
                        .cells = hx_allocate(allocator, count, sizeof *lines->cells),
                        .index = hx_allocate(allocator, count, sizeof *lines->index)};
    return lines->cells != NULL && lines->index != NULL;
}

void hx_lines_release(hx_lines *lines, const hx_allocator *allocator)
{
    hx_release(allocator, lines->cells);
    hx_release(allocator, lines->index);
}

hx_edge_cell *hx_lines_at(const hx_lines *lines, int32_t column, int32_t row)
{
    if (column < 0 || column >= lines->columns || row < 0 || row >= lines->rows) {
        return NULL;
    }
    const int32_t place = lines->index[row * lines->columns + column];
    return place > 0 ? &lines->cells[place - 1] : NULL;
}

hx_edge_cell *hx_lines_add(hx_lines *lines, int32_t column, int32_t row, int32_t near_sample)
{
    int32_t *place = &lines->index[row * lines->columns + column];
    if (*place == 0) {
        lines->cells[lines->count] =
            (hx_edge_cell){.column = column, .row = row, .near_sample = near_sample};
        *place = ++lines->count;
    }
    return &lines->cells[*place - 1];
}

void hx_lines_clear(hx_lines *lines)
{
    while (lines->count > 0) {
        const hx_edge_cell *cell = &lines->cells[--lines->count];
        lines->index[cell->row * lines->columns + cell->column] = 0;
    }
}

static uint16_t glyph_for(uint8_t links, hx_glyph_set glyphs)
{
    static const char16_t joints[2][17] = {u" ───│┘└┴│┐┌┬│┤├┼", u" ---|+++|+++|+++"};
    static const char16_t diagonals[2][3] = {u"╱╲", u"/\\"};
    const unsigned sides = links & (HX_LEFT | HX_RIGHT | HX_ABOVE | HX_BELOW);
    return sides != 0 ? joints[glyphs][sides] : diagonals[glyphs][links == HX_FALLING];
}

void hx_lines_draw(const hx_lines *lines, hx_canvas *canvas)
{
    for (const hx_edge_cell *cell = lines->cells; cell < lines->cells + lines->count; cell++) {
        if (cell->links == 0 ||
            !hx_rect_holds(canvas->window, (hx_site){cell->column, cell->row})) {
            continue;
        }
        const hx_linear tone = hx_linear_from_rgb((hx_rgb)canvas->tones->color[cell->near_sample]);
        const hx_fixed brightest = hx_max(hx_max(tone.r, tone.g), hx_max(tone.b, 1));
        const hx_fixed beyond = hx_brightest_byte(hx_canvas_tone(canvas, cell->column, cell->row)) *
                                4 * SHADOW_SHARE / 255;
        const hx_fixed wanted = hx_min(hx_max(hx_mul(brightest, RIM_GAIN), beyond), HX_ONE);
        const int32_t index = cell->row * lines->columns + cell->column;
        canvas->frame->cells[index] =
            hx_ink_glyph(&canvas->inks, glyph_for(cell->links, canvas->inks.style.glyphs),
                         hx_linear_scale(tone, hx_div(wanted, brightest)));
        canvas->frame->owners[index] =
            HX_OWNER(HX_OWNER_MATERIAL, canvas->stage->samples->opaque.material[cell->near_sample]);
    }
}
