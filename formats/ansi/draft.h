/* Choosing, for a row, the cells that best trade likeness against bytes. A change of colour costs
 * ten times what a glyph does, so the search looks for pens that serve a long run of cells. */
#ifndef HX_FORMATS_ANSI_DRAFT_H
#define HX_FORMATS_ANSI_DRAFT_H

#include "formats/ansi/likeness.h"

enum { HX_DRAFT_WAYS = 7 }; /* ways of drawing the row that are followed at once */

typedef struct hx_draft_choice {
    hx_cell cell;
    int32_t before; /* the way that led here, among the last column's */
} hx_draft_choice;

typedef struct hx_drafter {
    hx_roots roots;
    hx_color_depth depth;
    bool has_blocks;
    int64_t price;        /* the unlikeness that is worth one byte */
    hx_cell_color fg, bg; /* the pen, from one row to the next */
    hx_draft_choice choices[HX_MAX_COLUMNS][HX_DRAFT_WAYS];
} hx_drafter;

/* Fills `draft` with cells that are those `shown`, those `wanted`, or cheap likenesses of them. */
void hx_draft_row(hx_drafter *drafter, const hx_cell *shown, const hx_cell *wanted,
                  const hx_owner *owners, int32_t count, hx_cell *draft);

#endif
