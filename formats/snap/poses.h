/* Named views. They are written as the keys of a camera path are, less the time. */
#ifndef HX_SNAP_POSES_H
#define HX_SNAP_POSES_H

#include "formats/snap/writer.h"

/* Adds a snapshot's `views`, which may be NULL, to the scene. */
hx_status hx_read_views(hx_reader *reader, const hx_node *node);
void hx_write_views(hx_writer *writer);

#endif
