/* Boxes of voxels, and the limit on how much filling one file may ask for. */
#ifndef HX_SNAP_BOXES_H
#define HX_SNAP_BOXES_H

#include "formats/snap/writer.h"

static inline hx_box hx_box_at(hx_ivec3 corner, hx_ivec3 size)
{
    return (hx_box){corner, {{corner.x + size.x, corner.y + size.y, corner.z + size.z}}};
}

/* What a reader's `fill_budget` starts at. */
int64_t hx_fill_budget(size_t file_size);
/* Checks that a box lies in the world, and takes what filling it would cost from the budget. */
hx_status hx_charge_fill(hx_reader *reader, const hx_node *node, hx_box box);
/* The same for a box that someone wrote, which must not be empty. */
hx_status hx_admit_box(hx_reader *reader, const hx_node *node, hx_box box);
/* Reads and charges for one item of a `boxes` list. */
hx_status hx_read_box(hx_reader *reader, const hx_node *node, hx_box *box,
                      hx_material_id *material);
void hx_write_box(hx_writer *writer, hx_box box, hx_material_id material);

#endif
