/* The keys that give a snapshot its world. Each shapes the scene's world and fills it. */
#ifndef HX_SNAP_WORLDS_H
#define HX_SNAP_WORLDS_H

#include "formats/snap/plan.h"

enum { HX_MAX_UNIT_M = 16 };

hx_status hx_read_grid(hx_reader *reader, const hx_node *node, hx_maps *maps);
hx_status hx_read_voxels(hx_reader *reader, const hx_node *node, hx_maps *maps);

#endif
