/* Writing a scene's voxels as text. */
#ifndef HX_SNAP_WRITE_WORLD_H
#define HX_SNAP_WRITE_WORLD_H

#include "formats/snap/writer.h"

/* `voxels`, as maps with their `legend` or as boxes, whichever is shorter. */
void hx_write_world(hx_writer *writer);

#endif
