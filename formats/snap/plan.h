/* A snapshot's maps: a grid's, or one layer's of a voxel world. */
#ifndef HX_SNAP_PLAN_H
#define HX_SNAP_PLAN_H

#include "formats/grid/plan.h"
#include "formats/snap/legend.h"
#include "formats/snap/rows.h"

typedef struct hx_fill_payer {
    hx_reader *reader;
    const hx_node *map;
} hx_fill_payer;

/* Reads a plan's rows, and has what it fills charged to the reader. `payer` must last until the
 * plan is built. */
hx_status hx_read_plan(hx_fill_payer *payer, const hx_node *map, hx_plan *plan);

#endif
