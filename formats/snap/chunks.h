/* Blocks of voxels as a game stores them: a byte each, in base64. */
#ifndef HX_SNAP_CHUNKS_H
#define HX_SNAP_CHUNKS_H

#include "formats/snap/reader.h"

/* Writes a `chunks` list, which may be NULL, into the scene's world. */
hx_status hx_read_chunks(hx_reader *reader, const hx_node *node);

#endif
