/* A whole text snapshot. */
#ifndef HX_SNAP_SNAPSHOT_H
#define HX_SNAP_SNAPSHOT_H

#include "formats/snap/reader.h"

/* Builds the reader's scene, which is new, from its tree, and leaves it unfinished. Without a
 * resolver, `import` is refused. */
hx_status hx_read_snapshot(hx_reader *reader, const hx_resolver *resolver);

#endif
