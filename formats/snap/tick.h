/* One tick: what changes at a moment. */
#ifndef HX_SNAP_TICK_H
#define HX_SNAP_TICK_H

#include "formats/snap/writer.h"
#include "formats/stream.h"

/* Hands over boxes, then things, teleports and removals. The reader's scene is only read. */
hx_status hx_read_tick(hx_reader *reader, const hx_node *node, hx_change_sink sink);
/* All of the scene's changes, as `ticks`. */
void hx_write_ticks(hx_writer *writer);

#endif
