/* Blocks of voxels as a game stores them: a byte each, in base64. */
#ifndef HX_SNAP_CHUNKS_H
#define HX_SNAP_CHUNKS_H

#include "formats/snap/writer.h"

/* Writes a `chunks` list, which may be NULL, into the scene's world. */
hx_status hx_read_chunks(hx_reader *reader, const hx_node *node);
/* One item of that list, for the voxels of `box`, which lie in the block. All of them have a level
 * if it is one of light. */
void hx_write_chunk(hx_writer *writer, hx_layer layer, const hx_block *block, hx_box box);

#endif
