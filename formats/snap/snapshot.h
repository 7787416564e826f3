/* A whole text snapshot. */
#ifndef HX_SNAP_SNAPSHOT_H
#define HX_SNAP_SNAPSHOT_H

#include "formats/import/import.h"
#include "formats/snap/writer.h"

/* Builds a new scene, and leaves it unfinished. Without a resolver, `import` is refused. */
hx_status hx_read_snapshot(const hx_import *request, hx_scene *scene, hx_error *err);
/* Without `with_voxels` the world has its shape, but is all air. */
void hx_write_snapshot(hx_writer *writer, bool with_voxels);

#endif
