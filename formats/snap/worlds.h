/* The keys that give a snapshot its world. Each shapes the scene's world and fills it. */
#ifndef HX_SNAP_WORLDS_H
#define HX_SNAP_WORLDS_H

#include "formats/snap/plan.h"
#include "formats/snap/writer.h"

enum { HX_MAX_UNIT_M = 16 };

hx_status hx_read_grid(hx_reader *reader, const hx_node *node, hx_maps *maps);
hx_status hx_read_voxels(hx_reader *reader, const hx_node *node, hx_maps *maps);
/* Opens `voxels` and writes the world's shape, leaving the caller to fill and close it. */
void hx_open_voxels(hx_writer *writer);
/* `lines` may be NULL. */
hx_status hx_read_sector_world(hx_reader *reader, const hx_node *node, const hx_node *lines);
void hx_write_sector_world(hx_writer *writer);

#endif
