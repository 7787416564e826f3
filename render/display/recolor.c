#include "render/display/recolor.h"

#include "render/color/terminal.h"

enum { MEMO_BITS = 10 };

/* A frame has far fewer colours than cells. */
typedef struct recoloring {
    hx_color_map *map;
    int32_t setting;
    hx_color_depth depth;
    struct remembered {
        uint32_t key; /* the colour plus one, so that 0 is none */
        hx_cell_color color;
    } memo[1 << MEMO_BITS];
} recoloring;

static hx_cell_color recolor(recoloring *work, hx_cell_color color)
{
    const uint32_t key = HX_CELL_RGB(color) + 1;
    struct remembered *entry = &work->memo[(key * 0x9E3779B1U) >> (32 - MEMO_BITS)];
    if (entry->key != key) {
        const hx_rgb mapped = work->map(HX_CELL_RGB(color), work->setting);
        *entry = (struct remembered){key, hx_terminal_color(work->depth, mapped)};
    }
    return entry->color;
}

void hx_frame_recolor(hx_frame *frame, hx_rect cells, hx_color_map *map, int32_t setting)
{
    if (frame->depth == HX_COLOR_NONE) {
        return;
    }
    recoloring work = {.map = map, .setting = setting, .depth = frame->depth};
    for (int32_t row = cells.top; row < cells.bottom; row++) {
        hx_cell *first = frame->cells + row * frame->columns;
        for (hx_cell *cell = first + cells.left; cell < first + cells.right; cell++) {
            cell->fg = recolor(&work, cell->fg);
            cell->bg = recolor(&work, cell->bg);
            if (cell->fg == cell->bg) {
                *cell = (hx_cell){cell->bg, cell->bg, ' ', 0};
            }
        }
    }
}
