#include "render/marks/cel.h"

#include <string.h>

#include "render/marks/tint.h"

enum { MEMO_BITS = 8 };

bool hx_cel_init(hx_cel *cel, const hx_allocator *allocator, int32_t columns, int32_t rows)
{
    const size_t count = (size_t)columns * (size_t)rows;
    *cel = (hx_cel){.cells = hx_allocate(allocator, count, sizeof *cel->cells),
                    .touched = hx_allocate(allocator, count, sizeof *cel->touched)};
    return cel->cells != NULL && cel->touched != NULL;
}

void hx_cel_release(hx_cel *cel, const hx_allocator *allocator)
{
    hx_release(allocator, cel->cells);
    hx_release(allocator, cel->touched);
}

void hx_cel_begin(hx_cel *cel, hx_canvas *canvas)
{
    while (cel->touched_count > 0) {
        cel->cells[cel->touched[--cel->touched_count]].touched = false;
    }
    cel->canvas = canvas;
}

void hx_cel_write(hx_cel *cel, const hx_sighting *seen, int32_t column, int32_t row, hx_cell cell,
                  bool solid)
{
    hx_cel_cell *laid = hx_cel_at(cel, column, row);
    if (seen->depth < laid->nearest && seen->depth <= hx_max(laid->depths[0], laid->depths[1])) {
        laid->colors[0] = cell.fg;
        laid->colors[1] = cell.bg;
        laid->depths[0] = laid->depths[1] = seen->depth;
        laid->glyph = cell.glyph;
        laid->bold = cell.bold != 0;
        hx_cel_claim(laid, seen, solid);
    }
}

/* Bodies have few colours, and fitting one to a palette is slow. */
typedef struct memo {
    uint64_t keys[1 << MEMO_BITS];
    hx_cell cells[1 << MEMO_BITS];
} memo;

static hx_cell cell_of(const hx_inks *inks, const hx_cel_cell *laid, memo *known)
{
    if (laid->glyph != 0) {
        return hx_ink_cell(inks, laid->glyph, laid->colors[0], laid->colors[1], laid->bold);
    }
    const uint64_t key = ~((uint64_t)laid->colors[0] << 24 | laid->colors[1]);
    const uint64_t slot = key * 0x9E3779B97F4A7C15u >> (64 - MEMO_BITS);
    if (known->keys[slot] != key) {
        known->keys[slot] = key;
        known->cells[slot] = hx_halves_cell(inks, laid->colors[0], laid->colors[1]);
    }
    return known->cells[slot];
}

void hx_cel_press(const hx_cel *cel)
{
    hx_canvas *canvas = cel->canvas;
    const int32_t columns = canvas->frame->columns;
    memo known;
    memset(known.keys, 0, sizeof known.keys);
    for (int32_t i = 0; i < cel->touched_count; i++) {
        const int32_t index = cel->touched[i];
        const hx_cel_cell *laid = &cel->cells[index];
        const hx_fixed overlay = canvas->depths[index];
        if (laid->nearest != INT32_MAX && hx_canvas_needs(canvas, index) &&
            (overlay == 0 || laid->nearest <= overlay)) {
            hx_canvas_put(canvas, index % columns, index / columns, laid->nearest,
                          cell_of(&canvas->inks, laid, &known), laid->owner);
        }
    }
}
