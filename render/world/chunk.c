#include "render/world/chunk.h"

#include <string.h>

#include "render/base/memory.h"

_Static_assert(sizeof(hx_chunk) + HX_CHUNK_VOXELS <= HX_BLOCK_MEMORY, "a cap counts all of it");

static size_t cells_in(int32_t layers)
{
    return layers > 0 ? (size_t)layers * HX_CHUNK_ROWS : 1;
}

static hx_chunk *create(const hx_allocator *allocator, int32_t layers)
{
    hx_chunk *chunk = hx_allocate(allocator, 1, sizeof *chunk + cells_in(layers));
    if (chunk != NULL) {
        atomic_init(&chunk->references, 1);
        chunk->layers = layers;
        chunk->cell_mask = layers > 0 ? HX_CHUNK_VOXELS - 1 : 0;
    }
    return chunk;
}

hx_chunk *hx_chunk_create_uniform(const hx_allocator *allocator, hx_material_id material)
{
    hx_chunk *chunk = create(allocator, 0);
    if (chunk != NULL) {
        chunk->palette[chunk->palette_count++] = material;
        hx_chunk_set_bricks(chunk, material == HX_AIR ? 0 : UINT64_MAX);
        memset(chunk->storeys, material == HX_AIR ? 0 : 255, sizeof chunk->storeys);
    }
    return chunk;
}

hx_chunk *hx_chunk_copy_detailed(const hx_allocator *allocator, const hx_chunk *chunk,
                                 int32_t layers)
{
    hx_chunk *copy = create(allocator, layers);
    if (copy != NULL) {
        copy->palette_count = chunk->palette_count;
        hx_chunk_set_bricks(copy, chunk->bricks);
        memcpy(copy->storeys, chunk->storeys, sizeof copy->storeys);
        memcpy(copy->palette, chunk->palette, sizeof copy->palette);
        memcpy(copy->cells, chunk->cells, cells_in(hx_min(chunk->layers, layers)));
    }
    return copy;
}

/* Fills in where a detailed chunk holds more than air. */
static void survey(hx_chunk *chunk)
{
    int32_t air = 0;
    while (air < chunk->palette_count && chunk->palette[air] != HX_AIR) {
        air++;
    }
    const uint64_t all_air = (uint64_t)air * UINT64_C(0x0101010101010101);
    uint64_t bricks = 0;
    for (int32_t z = 0; z < chunk->layers; z++) {
        for (int32_t column = 0; column < HX_CHUNK_BRICKS * HX_CHUNK_BRICKS; column++) {
            const int32_t x = column % HX_CHUNK_BRICKS;
            const int32_t y = column / HX_CHUNK_BRICKS;
            uint64_t differs = air == chunk->palette_count;
            for (int32_t row = 0; row < HX_BRICK_SIDE; row++) {
                uint64_t word = 0; /* a brick is as wide as a word */
                memcpy(&word,
                       chunk->cells + hx_chunk_cell(HX_BRICK_SIDE * x, HX_BRICK_SIDE * y + row, z),
                       sizeof word);
                differs |= word ^ all_air;
            }
            chunk->storeys[column] |= (uint32_t)(differs != 0) << z;
            bricks |= differs != 0 ? hx_chunk_brick_bit(x, y, z >> HX_BRICK_SHIFT) : 0;
        }
    }
    hx_chunk_set_bricks(chunk, bricks);
}

void hx_chunk_refill(hx_chunk *chunk, const hx_block *block)
{
    chunk->palette_count = block->palette_count;
    memcpy(chunk->palette, block->palette, (size_t)block->palette_count * sizeof *block->palette);
    memcpy(chunk->cells, block->cells, cells_in(chunk->layers));
    memset(chunk->storeys, 0, sizeof chunk->storeys);
    survey(chunk);
}

hx_chunk *hx_chunk_from_block(const hx_allocator *allocator, const hx_block *block, int32_t layers)
{
    hx_chunk *chunk = create(allocator, layers);
    if (chunk != NULL) {
        hx_chunk_refill(chunk, block);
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
    for (size_t cell = 0; cell < cells_in(chunk->layers); cell++) {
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
    return memcmp(chunk->cells, chunk->cells + 1, cells_in(chunk->layers) - 1) == 0;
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
    bool chooses_air = false;
    for (int32_t entry = 0; entry < chunk->palette_count; entry++) {
        chooses_air |= chosen[entry] && chunk->palette[entry] == HX_AIR;
    }
    const int32_t rows = chunk->layers * HX_CHUNK_SIDE;
    memset(mask->rows + rows, 0, (size_t)(HX_CHUNK_ROWS - rows) * sizeof *mask->rows);
    for (int32_t first = 0; first < rows; first += HX_BRICK_SIDE) {
        const uint32_t *storeys = &chunk->storeys[hx_chunk_column(0, first)];
        const uint8_t *cells = chunk->cells + first * HX_CHUNK_SIDE;
        if (((storeys[0] | storeys[1] | storeys[2] | storeys[3]) >> first / HX_CHUNK_SIDE & 1) ==
            0) {
            memset(mask->rows + first, chooses_air ? 255 : 0, HX_BRICK_SIDE * sizeof *mask->rows);
            continue;
        }
        for (int32_t row = first; row < first + HX_BRICK_SIDE; row++, cells += HX_CHUNK_SIDE) {
            mask->rows[row] = select_eight(cells, chosen) | select_eight(cells + 8, chosen) << 8 |
                              select_eight(cells + 16, chosen) << 16 |
                              select_eight(cells + 24, chosen) << 24;
        }
    }
}
