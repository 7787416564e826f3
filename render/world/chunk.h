/* A cube of voxels, shared between worlds and never changed while it is shared. It has no cells for
 * the layers that are above the top of its world, and nothing may read those. */
#ifndef HX_WORLD_CHUNK_H
#define HX_WORLD_CHUNK_H

#include <stdatomic.h>
#include <string.h>

#include "render/base/box.h"

enum {
    HX_CHUNK_SHIFT = 5,
    HX_CHUNK_SIDE = 1 << HX_CHUNK_SHIFT,
    HX_CHUNK_ROWS = HX_CHUNK_SIDE * HX_CHUNK_SIDE,
    HX_CHUNK_VOXELS = HX_CHUNK_ROWS * HX_CHUNK_SIDE,
    HX_CHUNK_PALETTE = 256,
    HX_BRICK_SHIFT = 3,
    HX_BRICK_SIDE = 1 << HX_BRICK_SHIFT,
    HX_CHUNK_BRICKS = HX_CHUNK_SIDE / HX_BRICK_SIDE, /* along a side */
};

typedef struct hx_chunk {
    atomic_size_t references;
    int32_t palette_count;
    /* 0 in a uniform chunk, which has one cell, so that reading needs no branch. */
    uint32_t cell_mask;
    /* A bit for each brick, in the order of the cells. One whose bit is clear holds only air. */
    uint64_t bricks;
    int32_t brick_count;
    int32_t layers; /* that have cells; 0 in a uniform chunk */
    /* For each column of bricks, a bit for each height. One whose bit is clear holds only air. */
    uint32_t storeys[HX_CHUNK_BRICKS * HX_CHUNK_BRICKS];
    hx_material_id palette[HX_CHUNK_PALETTE];
    uint8_t cells[]; /* indices into the palette; x runs fastest, then y */
} hx_chunk;

/* A bit for each voxel: bit x of rows[z * HX_CHUNK_SIDE + y]. */
typedef struct hx_chunk_mask {
    uint32_t rows[HX_CHUNK_ROWS];
} hx_chunk_mask;

/* Each of these returns a chunk with one reference, or NULL if memory is short. */
hx_chunk *hx_chunk_create_uniform(const hx_allocator *allocator, hx_material_id material);
hx_chunk *hx_chunk_copy_detailed(const hx_allocator *allocator, const hx_chunk *chunk,
                                 int32_t layers);
hx_chunk *hx_chunk_from_block(const hx_allocator *allocator, const hx_block *block, int32_t layers);
/* Gives a detailed, unshared chunk another block's voxels. */
void hx_chunk_refill(hx_chunk *chunk, const hx_block *block);

hx_chunk *hx_chunk_retain(hx_chunk *chunk);
void hx_chunk_release(const hx_allocator *allocator, hx_chunk *chunk);

static inline bool hx_chunk_is_uniform(const hx_chunk *chunk)
{
    return chunk->cell_mask == 0;
}

/* What a detailed chunk counts for, against a cap on memory. */
static inline size_t hx_chunk_memory(int32_t layers)
{
    return HX_BLOCK_MEMORY - (size_t)(HX_CHUNK_SIDE - layers) * HX_CHUNK_ROWS;
}

/* Only the low bits of each coordinate count. */
static inline uint32_t hx_chunk_cell(int32_t x, int32_t y, int32_t z)
{
    const int32_t last = HX_CHUNK_SIDE - 1;
    return (uint32_t)((x & last) | (y & last) << HX_CHUNK_SHIFT | (z & last) << 2 * HX_CHUNK_SHIFT);
}

/* From a brick's own coordinates, of which only the low bits count. */
static inline uint64_t hx_chunk_brick_bit(int32_t x, int32_t y, int32_t z)
{
    const int32_t last = HX_CHUNK_BRICKS - 1;
    return UINT64_C(1) << ((x & last) +
                           HX_CHUNK_BRICKS * ((y & last) + HX_CHUNK_BRICKS * (z & last)));
}

/* From a voxel's coordinates, of which only the low bits count. */
static inline size_t hx_chunk_column(int32_t x, int32_t y)
{
    const int32_t last = HX_CHUNK_BRICKS - 1;
    return (size_t)(x >> HX_BRICK_SHIFT & last) +
           HX_CHUNK_BRICKS * (size_t)(y >> HX_BRICK_SHIFT & last);
}

static inline void hx_chunk_set_bricks(hx_chunk *chunk, uint64_t bricks)
{
    chunk->bricks = bricks;
    chunk->brick_count = __builtin_popcountll(bricks);
}

/* Sets `count` cells eastward from `first`, within one row of a detailed, unshared chunk. */
static inline void hx_chunk_set_run(hx_chunk *chunk, hx_ivec3 first, int32_t count, uint8_t index)
{
    memset(chunk->cells + hx_chunk_cell(first.x, first.y, first.z), index, (size_t)count);
    if (chunk->palette[index] != HX_AIR) {
        const int32_t y = first.y >> HX_BRICK_SHIFT;
        const int32_t z = first.z >> HX_BRICK_SHIFT;
        const uint64_t touched =
            2 * hx_chunk_brick_bit((first.x + count - 1) >> HX_BRICK_SHIFT, y, z) -
            hx_chunk_brick_bit(first.x >> HX_BRICK_SHIFT, y, z);
        for (size_t i = hx_chunk_column(first.x, first.y);
             i <= hx_chunk_column(first.x + count - 1, first.y); i++) {
            chunk->storeys[i] |= 1U << (first.z & (HX_CHUNK_SIDE - 1));
        }
        if ((touched & ~chunk->bricks) != 0) {
            hx_chunk_set_bricks(chunk, chunk->bricks | touched);
        }
    }
}

static inline hx_material_id hx_chunk_material(const hx_chunk *chunk, uint32_t cell)
{
    return chunk->palette[chunk->cells[cell & chunk->cell_mask]];
}

/* The same, but it leaves the cells unread where it can: in a large world they are seldom cached.
 */
static inline hx_material_id hx_chunk_material_if_any(const hx_chunk *chunk, int32_t x, int32_t y,
                                                      int32_t z)
{
    const bool any = (chunk->storeys[hx_chunk_column(x, y)] >> (z & (HX_CHUNK_SIDE - 1)) & 1) != 0;
    return any ? hx_chunk_material(chunk, hx_chunk_cell(x, y, z)) : (hx_material_id)HX_AIR;
}

/* The palette index of a material in a detailed, unshared chunk, added if need be. -1 when its
 * voxels already use every entry. */
int32_t hx_chunk_palette_index(hx_chunk *chunk, hx_material_id material);
bool hx_chunk_has_one_material(const hx_chunk *chunk);

/* Marks the voxels whose palette entries are `chosen`. */
void hx_chunk_select(const hx_chunk *chunk, const bool chosen[HX_CHUNK_PALETTE],
                     hx_chunk_mask *mask);

/* The bits of a mask's row from `from` up to `to`, which is excluded and greater. */
static inline uint32_t hx_chunk_span(int32_t from, int32_t to)
{
    return (UINT32_MAX >> (HX_CHUNK_SIDE - (to - from))) << from;
}

#endif
