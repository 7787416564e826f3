#include "formats/snap/binary/block.h"

#include <string.h>

#include "formats/snap/binary/directory.h"
#include "render/base/error.h"
#include "render/base/hash.h"

enum { WORD = 2, NEW_ROW = 0, TABLE_SLOTS = 4 * HX_BLOCK_ROWS };

size_t hx_encode_block(const hx_block *block, hx_ivec3 size, uint8_t bytes[HX_MAX_BLOCK_BYTES])
{
    const size_t width = (size_t)size.x, row_count = (size_t)size.y * (size_t)size.z;
    hx_put_little(bytes, WORD, (uint64_t)block->palette_count);
    uint8_t *sources = bytes + WORD;
    for (int32_t i = 0; i < block->palette_count; i++, sources += WORD) {
        hx_put_little(sources, WORD, block->palette[i]);
    }
    uint8_t *rows = sources + WORD * row_count;
    uint16_t table[TABLE_SLOTS] = {0}; /* the stored rows' numbers, from 1, by hash */
    uint16_t stored = 0;
    for (int32_t row = 0; row < size.y * size.z; row++, sources += WORD) {
        const uint8_t *cells =
            block->cells + hx_block_cell((hx_ivec3){{0, row % size.y, row / size.y}});
        size_t slot = hx_hash_bytes(cells, width, 0) % TABLE_SLOTS;
        while (table[slot] != NEW_ROW &&
               memcmp(rows + (table[slot] - 1u) * width, cells, width) != 0) {
            slot = (slot + 1) % TABLE_SLOTS;
        }
        hx_put_little(sources, WORD, table[slot]);
        if (table[slot] == NEW_ROW) {
            memcpy(rows + stored * width, cells, width);
            table[slot] = ++stored;
        }
    }
    return (size_t)(rows - bytes) + stored * width;
}

static hx_status decode_rows(const uint8_t *sources, hx_bytes rows, hx_ivec3 size, hx_block *block,
                             hx_error *err)
{
    const size_t width = (size_t)size.x;
    size_t used = 0;
    memset(block->cells, 0, sizeof block->cells);
    for (int32_t z = 0; z < size.z; z++) {
        for (int32_t y = 0; y < size.y; y++, sources += WORD) {
            size_t end = (size_t)hx_get_little(sources, WORD) * width;
            if (end == NEW_ROW) {
                end = used += width;
            }
            if (end > used || used > rows.size) {
                return hx_fail(err, HX_ERROR_INVALID, "the row at y %d, z %d of the block %s", y, z,
                               end > used ? "repeats one that has not come yet" : "is missing");
            }
            uint8_t *cells = block->cells + hx_block_cell((hx_ivec3){{0, y, z}});
            /* A constant length, as most are, is copied in place without a call. */
            if (width == HX_BLOCK_SIDE) {
                memcpy(cells, rows.data + end - width, HX_BLOCK_SIDE);
            } else {
                memcpy(cells, rows.data + end - width, width);
            }
        }
    }
    if (used < rows.size) {
        return hx_fail(err, HX_ERROR_INVALID,
                       "%zu bytes are left over after the rows of a block of %dx%dx%d",
                       rows.size - used, size.x, size.y, size.z);
    }
    return HX_OK;
}

hx_status hx_decode_block(hx_bytes bytes, hx_ivec3 size, hx_block *block, hx_error *err)
{
    const size_t count = bytes.size >= WORD ? (size_t)hx_get_little(bytes.data, WORD) : 0;
    if (count < 2 || count > HX_BLOCK_PALETTE) {
        return hx_fail(err, HX_ERROR_INVALID,
                       "a stored block's palette has 2 to %d values, not %zu", HX_BLOCK_PALETTE,
                       count);
    }
    const size_t sources = WORD * (1 + count);
    const size_t rows = sources + WORD * (size_t)size.y * (size_t)size.z;
    if (bytes.size < rows) {
        return hx_fail(err, HX_ERROR_INVALID, "%zu bytes are too few for a block of %dx%dx%d",
                       bytes.size, size.x, size.y, size.z);
    }
    block->palette_count = (int32_t)count;
    for (size_t i = 0; i < count; i++) {
        block->palette[i] = (uint16_t)hx_get_little(bytes.data + WORD * (1 + i), WORD);
    }
    return decode_rows(bytes.data + sources, (hx_bytes){bytes.data + rows, bytes.size - rows}, size,
                       block, err);
}
