/* Covering voxels with few boxes, none of which overlap. */
#ifndef HX_SNAP_COVER_H
#define HX_SNAP_COVER_H

#include "render/base/memory.h"

typedef struct hx_filled_box {
    hx_box box;
    uint16_t value;
} hx_filled_box;

/* Zero it to start, and release `items` to end. */
typedef HX_ARRAY(hx_filled_box) hx_cover;

/* Adds boxes for the voxels of a block, which lies at `box`, whose value is not `background`. It
 * stops once it has added more than `most`. False if memory is short. */
bool hx_cover_block(hx_cover *cover, const hx_block *block, hx_box box, uint16_t background,
                    size_t most);
/* Joins boxes that meet face to face, and sorts them by value, and then upward. */
void hx_cover_join(hx_cover *cover);

#endif
