/* Which edges of a sector world have lines: the same kinds as in voxel_edges.h. Two lines that run
 * on from one another make no edge, so a flat wall has none. */
#ifndef HX_LINES_SECTOR_EDGES_H
#define HX_LINES_SECTOR_EDGES_H

#include "render/lines/strokes.h"

/* Strokes the edges of the sector that a sample's surface faces, unless that has been done. */
void hx_sector_edges_inspect(const hx_etcher *etcher, int32_t sample);

#endif
