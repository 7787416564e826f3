#include "formats/png/bitmap.h"

#include <zlib.h>

#include "render/base/error.h"
#include "render/base/memory.h"

enum { LEVEL = 3 };

/* `line` is zeroed, and its first byte says that it has no filter. */
static void pack_line(const hx_bitmap *bitmap, const uint8_t *pixels, int32_t count, uint8_t *line)
{
    const int32_t depth = hx_bitmap_bit_depth(bitmap);
    int32_t bit = 8;
    for (int32_t x = 0; x < count; x++) {
        for (int32_t copy = 0; copy < bitmap->pixel_width; copy++, bit += depth) {
            line[bit >> 3] |= (uint8_t)(pixels[x] << (8 - depth - (bit & 7)));
        }
    }
}

hx_status hx_bitmap_deflate(const hx_bitmap *bitmap, hx_cell_area area, hx_sink sink, hx_error *err)
{
    const int32_t bits = area.columns * bitmap->pixel_width * hx_bitmap_bit_depth(bitmap);
    const size_t line_bytes = 1 + (size_t)(bits + 7) / 8, size = line_bytes * (size_t)area.rows;
    uLongf packed_size = compressBound(size);
    uint8_t *lines = hx_allocate(NULL, size + packed_size, 1);
    if (lines == NULL) {
        return hx_fail_memory(err);
    }
    for (int32_t y = 0; y < area.rows; y++) {
        pack_line(bitmap, &bitmap->pixels[(area.row + y) * bitmap->width + area.column],
                  area.columns, lines + line_bytes * (size_t)y);
    }
    const hx_status status = compress2(lines + size, &packed_size, lines, size, LEVEL) == Z_OK
                                 ? sink.write(sink.context, lines + size, packed_size, err)
                                 : hx_fail_memory(err);
    hx_release(NULL, lines);
    return status;
}
