/* A zlib stream (RFC 1950 and 1951) for a caller who knows its data's repeats. The data is zero
 * except where the caller puts something, at rising positions, and is never held in memory. */
#ifndef HX_FORMATS_PNG_DEFLATE_H
#define HX_FORMATS_PNG_DEFLATE_H

#include "render/hexrender.h"

enum {
    HX_DEFLATE_WINDOW = 32768,
    HX_DEFLATE_MAX_COPY = 258,
    HX_DEFLATE_DISTANCE_SYMBOLS = 30,
    /* More than beginning and ending a stream take, with what any write scribbles past its end. */
    HX_DEFLATE_OVERHEAD = 256,
    /* Up to this many bytes of data, the checksum's sums fit in 64 bits unreduced. */
    HX_DEFLATE_MAX_DATA = 1 << 28,
};

/* Bits in the order that they are written, lowest first. */
typedef struct hx_code {
    uint32_t bits, count;
} hx_code;

typedef struct hx_codes {
    hx_code literals[256 + 1]; /* the last ends the block */
    hx_code lengths[HX_DEFLATE_MAX_COPY + 1];
    hx_code distances[HX_DEFLATE_DISTANCE_SYMBOLS];
    hx_code zeros[HX_DEFLATE_MAX_COPY + 3]; /* so many zero bytes, whatever came before */
    hx_code more_zeros;                     /* the longest copy of the zero before */
} hx_codes;

/* What Adler-32 needs to know of some bytes: their sum, and the sum of each times its position. */
typedef struct hx_sums {
    uint64_t plain, weighted;
} hx_sums;

typedef struct hx_deflate {
    const hx_codes *codes;
    uint8_t *out;  /* the caller may take the bytes before this, and move it */
    uint64_t bits; /* those that do not fill a byte yet */
    uint32_t bit_count;
    uint32_t position;                   /* how much data is covered, with the copy below */
    uint32_t copy_length, copy_distance; /* held back, as the next copy may extend it */
    hx_sums sums;
} hx_deflate;

void hx_codes_build(hx_codes *codes);
hx_deflate hx_deflate_begin(const hx_codes *codes, uint8_t *out);
/* Ends the data at `size` bytes. */
void hx_deflate_end(hx_deflate *stream, uint32_t size);

/* At most 56 bits. */
static inline void hx_deflate_bits(hx_deflate *stream, uint64_t bits, uint32_t count)
{
    const uint64_t all = stream->bits | bits << stream->bit_count;
    const uint32_t total = stream->bit_count + count;
    uint8_t *out = stream->out;
#pragma GCC unroll 8
    for (int byte = 0; byte < 8; byte++) {
        out[byte] = (uint8_t)(all >> 8 * byte);
    }
    stream->out = out + total / 8;
    stream->bits = all >> (total & ~7u);
    stream->bit_count = total % 8;
}

static inline void hx_deflate_code(hx_deflate *stream, hx_code code)
{
    hx_deflate_bits(stream, code.bits, code.count);
}

static inline hx_code hx_code_join(hx_code first, hx_code second)
{
    return (hx_code){first.bits | second.bits << first.count, first.count + second.count};
}

static inline hx_code hx_distance_code(const hx_codes *codes, uint32_t distance)
{
    const uint32_t offset = distance - 1;
    const uint32_t extra = 30 - (uint32_t)__builtin_clz(offset | 2);
    return hx_code_join(codes->distances[2 * extra + (offset >> extra)],
                        (hx_code){offset & ((1u << extra) - 1), extra});
}

/* Writes out the copy that is held back, then zeros up to `position`. */
static inline void hx_deflate_reach(hx_deflate *stream, uint32_t position)
{
    const hx_codes *codes = stream->codes;
    if (stream->copy_length > 0) {
        hx_deflate_code(stream, codes->lengths[stream->copy_length]);
        hx_deflate_code(stream, hx_distance_code(codes, stream->copy_distance));
        stream->copy_length = 0;
    }
    const uint32_t count = position - stream->position;
    const uint32_t whole_copies = count <= 2 ? 0 : (count - 3) / HX_DEFLATE_MAX_COPY;
    hx_deflate_code(stream, codes->zeros[count - whole_copies * HX_DEFLATE_MAX_COPY]);
    for (uint32_t i = 0; i < whole_copies; i++) {
        hx_deflate_code(stream, codes->more_zeros);
    }
    stream->position = position;
}

static inline void hx_deflate_byte(hx_deflate *stream, uint32_t position, uint8_t byte)
{
    hx_deflate_reach(stream, position);
    hx_deflate_code(stream, stream->codes->literals[byte]);
    stream->position++;
    stream->sums.plain += byte;
    stream->sums.weighted += (uint64_t)position * byte;
}

/* The three bytes of `pixel`, red first, from 1 to 87 times over. */
static inline void hx_deflate_pixels(hx_deflate *stream, uint32_t position, hx_rgb pixel,
                                     uint32_t count)
{
    const hx_codes *codes = stream->codes;
    const uint32_t red = pixel >> 16, green = pixel >> 8 & 0xFF, blue = pixel & 0xFF;
    const hx_code first = hx_code_join(codes->literals[red], codes->literals[green]);
    const hx_code last = codes->literals[blue];
    hx_deflate_reach(stream, position);
    hx_deflate_bits(stream, first.bits | (uint64_t)last.bits << first.count,
                    first.count + last.count);
    if (count > 1) {
        hx_deflate_code(stream,
                        hx_code_join(codes->lengths[3 * (count - 1)], hx_distance_code(codes, 3)));
    }
    const uint64_t sum = red + green + blue;
    stream->position += 3 * count;
    stream->sums.plain += sum * count;
    stream->sums.weighted +=
        (sum * position + green + 2 * (uint64_t)blue) * count + sum * (3 * count * (count - 1) / 2);
}

/* Repeats the `length` bytes (3 or more) that start `distance` back and have these sums. */
static inline void hx_deflate_copy(hx_deflate *stream, uint32_t position, uint32_t length,
                                   uint32_t distance, hx_sums source)
{
    if (position != stream->position || distance != stream->copy_distance ||
        stream->copy_length + length > HX_DEFLATE_MAX_COPY) {
        hx_deflate_reach(stream, position);
    }
    stream->copy_length += length;
    stream->copy_distance = distance;
    stream->position += length;
    stream->sums.plain += source.plain;
    stream->sums.weighted += source.weighted + source.plain * distance;
}

#endif
