/* A block's bytes before zlib. Each different row of voxels is there once, so that there is little
 * to inflate, which is most of the time that loading takes. */
#ifndef HX_SNAP_BINARY_BLOCK_H
#define HX_SNAP_BINARY_BLOCK_H

#include "formats/io.h"

enum {
    HX_BLOCK_ROWS = HX_BLOCK_SIDE * HX_BLOCK_SIDE,
    HX_MAX_BLOCK_BYTES = 2 * (1 + HX_BLOCK_PALETTE + HX_BLOCK_ROWS) + HX_BLOCK_VOXELS,
};

/* `size` is the block's within the world. Gives how many bytes it wrote. */
size_t hx_encode_block(const hx_block *block, hx_ivec3 size, uint8_t bytes[HX_MAX_BLOCK_BYTES]);
/* Sets all but the block's number. The scene checks its values and indices. */
hx_status hx_decode_block(hx_bytes bytes, hx_ivec3 size, hx_block *block, hx_error *err);

#endif
