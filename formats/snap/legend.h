/* A snapshot's `legend`. */
#ifndef HX_SNAP_LEGEND_H
#define HX_SNAP_LEGEND_H

#include "formats/grid/legend.h"
#include "formats/snap/reader.h"

/* The entries of `node`, which may be NULL, over those of hx_legend_default. */
hx_status hx_read_legend(hx_reader *reader, const hx_node *node, size_t builtin_species,
                         hx_legend *legend);

#endif
