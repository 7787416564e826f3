/* Turning pairs of shaded samples into cells. */
#ifndef HX_DISPLAY_CELLS_H
#define HX_DISPLAY_CELLS_H

#include "render/display/ink.h"
#include "render/frame/samples.h"

enum { HX_MEMO_BITS = 12 };

/* One thread's memory of the cells that it has worked out; a frame has far fewer tones than cells.
 * Zero it to start. */
typedef struct hx_cell_memo {
    hx_inks inks;
    struct hx_remembered_cell {
        uint32_t key; /* 0 is none */
        hx_cell cell;
    } entries[1 << HX_MEMO_BITS];
} hx_cell_memo;

typedef void hx_display_tile(const hx_inks *inks, const hx_tones *tones, hx_tile tile,
                             hx_cell_memo *memo, hx_frame *frame);
hx_display_tile hx_display_tile_baseline, hx_display_tile_avx2;

#endif
