/* Which edges of a voxel world have lines: doorframes, stair lips, and uprights that hide what is
 * behind them. */
#ifndef HX_LINES_VOXEL_EDGES_H
#define HX_LINES_VOXEL_EDGES_H

#include "render/lines/worth.h"

/* Strokes the edge, if it has a line, at which a sample's surface ends within the next cell on
 * that side. */
void hx_voxel_edges_inspect(const hx_etcher *etcher, int32_t sample, unsigned side);

#endif
