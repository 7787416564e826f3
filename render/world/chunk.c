#include "render/world/chunk.h"

#include <string.h>

#include "render/base/memory.h"

static hx_chunk *create(const hx_allocator *allocator, uint32_t cell_count)
{
    hx_chunk *chunk = hx_allocate(allocator, 1, sizeof *chunk + cell_count);
    if (chunk != NULL) {
        atomic_init(&chunk->references, 1);
        chunk->cell_mask = cell_count - 1;
    }
    return chunk;
}

hx_chunk *hx_chunk_create_uniform(const hx_allocator *allocator, hx_material_id material)
{
    hx_chunk *chunk = create(allocator, 1);
    if (chunk != NULL) {
        chunk->palette[chunk->palette_count++] = material;
        hx_chunk_set_bricks(chunk, material == HX_AIR ? 0 : UINT64_MAX);
    }
    return chunk;
}

hx_chunk *hx_chunk_copy_detailed(const hx_allocator *allocator, const hx_chunk *chunk)
{
    hx_chunk *copy = create(allocator, HX_CHUNK_VOXELS);
    if (copy != NULL) {
        copy->palette_count = chunk->palette_count;
        hx_chunk_set_bricks(copy, chunk->bricks);
        memcpy(copy->palette, chunk->palette, sizeof copy->palette);
        memcpy(copy->cells, chunk->cells, chunk->cell_mask + 1);
    }
    return copy;
}

static uint64_t find_bricks(const hx_chunk *chunk)
{
    int32_t air = 0;
    while (air < chunk->palette_count && chunk->palette[air] != HX_AIR) {
        air++;
    }
    if (air == chunk->palette_count) {
        return UINT64_MAX;
    }
    const uint64_t all_air = (uint64_t)air * UINT64_C(0x0101010101010101);
    const hx_box bricks = {.to = {{HX_CHUNK_BRICKS, HX_CHUNK_BRICKS, HX_CHUNK_BRICKS}}};
    hx_ivec3 brick = bricks.from;
    uint64_t found = 0;
    do {
        const uint8_t *corner =
            chunk->cells + HX_BRICK_SIDE * (size_t)hx_chunk_cell(brick.x, brick.y, brick.z);
        uint64_t word = all_air; /* a brick is as wide as a word */
        for (int32_t row = 0; row < HX_BRICK_SIDE * HX_BRICK_SIDE && word == all_air; row++) {
            memcpy(&word, corner + hx_chunk_cell(0, row % HX_BRICK_SIDE, row / HX_BRICK_SIDE),
                   sizeof word);
        }
        found |= word != all_air ? hx_chunk_brick_bit(brick.x, brick.y, brick.z) : 0;
    } while (hx_box_next(bricks, &brick));
    return found;
}

hx_chunk *hx_chunk_from_block(const hx_allocator *allocator, const hx_block *block)
{
    hx_chunk *chunk = create(allocator, HX_CHUNK_VOXELS);
    if (chunk != NULL) {
        chunk->palette_count = block->palette_count;
        memcpy(chunk->palette, block->palette,
               (size_t)block->palette_count * sizeof *block->palette);
        memcpy(chunk->cells, block->cells, sizeof block->cells);
        hx_chunk_set_bricks(chunk, find_bricks(chunk));
    }
    return chunk;
}

hx_chunk *hx_chunk_retain(hx_chunk *chunk)
{
    atomic_fetch_add_explicit(&chunk->references, 1, memory_order_relaxed);
    return chunk;
}

void hx_chunk_release(const hx_allocator *allocator, hx_chunk *chunk)
{
    if (chunk != NULL && atomic_fetch_sub(&chunk->references, 1) == 1) {
        hx_release(allocator, chunk);
    }
}

static int32_t unused_palette_index(const hx_chunk *chunk)
{
    bool used[HX_CHUNK_PALETTE] = {false};
    for (int32_t cell = 0; cell < HX_CHUNK_VOXELS; cell++) {
        used[chunk->cells[cell]] = true;
    }
    for (int32_t index = 0; index < HX_CHUNK_PALETTE; index++) {
        if (!used[index]) {
            return index;
        }
    }
    return -1;
}

int32_t hx_chunk_palette_index(hx_chunk *chunk, hx_material_id material)
{
    for (int32_t index = 0; index < chunk->palette_count; index++) {
        if (chunk->palette[index] == material) {
            return index;
        }
    }
    const int32_t index = chunk->palette_count < HX_CHUNK_PALETTE ? chunk->palette_count++
                                                                  : unused_palette_index(chunk);
    if (index >= 0) {
        chunk->palette[index] = material;
    }
    return index;
}

bool hx_chunk_has_one_material(const hx_chunk *chunk)
{
    return memcmp(chunk->cells, chunk->cells + 1, chunk->cell_mask) == 0;
}

/* The mask's bits for eight cells. Most eights are of one material. */
static uint32_t select_eight(const uint8_t *cells, const bool *chosen)
{
    uint64_t word = 0;
    memcpy(&word, cells, sizeof word);
    if (word == cells[0] * UINT64_C(0x0101010101010101)) {
        return chosen[cells[0]] ? 255 : 0;
    }
    uint32_t bits = 0;
    for (int x = 0; x < 8; x++) {
        bits |= (uint32_t)chosen[cells[x]] << x;
    }
    return bits;
}

void hx_chunk_select(const hx_chunk *chunk, const bool chosen[HX_CHUNK_PALETTE],
                     hx_chunk_mask *mask)
{
    if (hx_chunk_is_uniform(chunk)) {
        memset(mask, chosen[0] ? 255 : 0, sizeof *mask);
        return;
    }
    const uint8_t *cells = chunk->cells;
    for (int32_t row = 0; row < HX_CHUNK_ROWS; row++, cells += HX_CHUNK_SIDE) {
        mask->rows[row] = select_eight(cells, chosen) | select_eight(cells + 8, chosen) << 8 |
                          select_eight(cells + 16, chosen) << 16 |
                          select_eight(cells + 24, chosen) << 24;
    }
}
