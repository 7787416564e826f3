/* How far a mark stands out from the cells around it. */
#ifndef HX_LEVEL_AUDIT_SALIENCE_H
#define HX_LEVEL_AUDIT_SALIENCE_H

#include "render/color/oklab.h"
#include "render/frame/rect.h"

enum { HX_CELL_COLOR_BITS = 12 };

/* Remembers the colours of cells, which are few and slow to work out. Zero it to start. */
typedef struct hx_cell_colors {
    struct hx_cell_color_entry {
        hx_cell cell;
        hx_oklab seen;
    } entries[1 << HX_CELL_COLOR_BITS];
} hx_cell_colors;

/* A cell's two colours, mixed by its glyph's ink. */
hx_linear hx_cell_blend(hx_cell cell);
/* NULL if the thing is not drawn. */
const hx_mark *hx_frame_mark(const hx_frame *frame, uint32_t thing);

/* The cells that count for a glyph on a body `size` samples tall: a band through both. */
hx_rect hx_surroundings(const hx_frame *frame, hx_site glyph, hx_fixed size);
/* The distance in Oklab that parts the mark's glyph, or else enough cells of its body, from most
 * other cells there. It looks no further once that is `enough`. */
hx_fixed hx_salience(hx_cell_colors *colors, const hx_frame *frame, const hx_mark *mark,
                     hx_rect surroundings, hx_fixed enough);

/* Whether other things have so many of those cells that they, and not the world, decide that. */
bool hx_is_in_a_crowd(const hx_frame *frame, const hx_mark *mark, hx_rect surroundings);

/* The cells in which a body that is `size` samples tall may be, if its glyph is here. */
hx_rect hx_body_cells(const hx_frame *frame, hx_site glyph, hx_fixed size);
/* The contrast with the glyph's backing that enough of the mark's body reaches; 0 if it has too few
 * cells. Its edge does not count, since the world shows through there. */
hx_fixed hx_body_contrast(const hx_frame *frame, const hx_mark *mark, hx_rect body);

#endif
