/* The stream's Huffman code, header and checksum. One code serves every picture, so a picture is
 * written in a single pass. */
#include "formats/png/deflate.h"

#include "render/base/memory.h"

enum {
    END_OF_BLOCK = 256,
    FIRST_LENGTH_SYMBOL = 257,
    LENGTH_SYMBOLS = 29,
    SYMBOLS = FIRST_LENGTH_SYMBOL + LENGTH_SYMBOLS,
    MAX_CODE_BITS = 15,
    ADLER_MODULUS = 65521,
};

/* Inflaters insist that each code be complete: the sum of 2^-bits over its symbols is exactly 1. */
static const uint8_t length_symbol_bits[LENGTH_SYMBOLS] = {
    9, 9, 9, 9, 9, 9, 9, 9, 9, 9, 9, 9, 9, 3, 9, 9, 9, 9, 9, 9, 9, 9, 9, 9, 9, 9, 9, 8, 3};
static const uint8_t distance_symbol_bits[HX_DEFLATE_DISTANCE_SYMBOLS] = {
    1, 8, 2, 8, 8, 8, 8, 8, 7, 4, 7, 7, 7, 7, 7, 7, 7, 7, 7, 7, 7, 7, 7, 7, 7, 7, 7, 7, 7, 7};

/* Literals are differences between neighbouring pixels, so the small ones are the common ones. */
static uint8_t literal_bits(int literal)
{
    static const struct {
        uint8_t up_to, bits;
    } steps[] = {{0, 3}, {4, 6}, {12, 7}, {28, 8}, {127, 10}, {128, 10}};
    const int size = literal < 128 ? literal : 256 - literal;
    size_t step = 0;
    while (size > steps[step].up_to) {
        step++;
    }
    return steps[step].bits;
}

static uint8_t symbol_bits(int symbol)
{
    if (symbol >= FIRST_LENGTH_SYMBOL) {
        return length_symbol_bits[symbol - FIRST_LENGTH_SYMBOL];
    }
    return symbol == END_OF_BLOCK ? 10 : literal_bits(symbol);
}

/* Huffman codes go out highest bit first, unlike everything else. */
static hx_code reversed(uint32_t value, uint32_t count)
{
    hx_code code = {0, count};
    for (uint32_t bit = 0; bit < count; bit++) {
        code.bits = code.bits << 1 | (value >> bit & 1);
    }
    return code;
}

static void assign_canonical_codes(const uint8_t *bits, size_t count, hx_code *codes)
{
    uint32_t next = 0;
    for (uint32_t length = 1; length <= MAX_CODE_BITS; length++, next *= 2) {
        for (size_t symbol = 0; symbol < count; symbol++) {
            if (bits[symbol] == length) {
                codes[symbol] = reversed(next++, length);
            }
        }
    }
}

static hx_code length_code(const hx_code *symbols, uint32_t length)
{
    if (length == HX_DEFLATE_MAX_COPY) {
        return symbols[SYMBOLS - 1];
    }
    const uint32_t offset = length - 3;
    const uint32_t extra = 29 - (uint32_t)__builtin_clz(offset | 4);
    return hx_code_join(symbols[FIRST_LENGTH_SYMBOL + 4 * extra + (offset >> extra)],
                        (hx_code){offset & ((1u << extra) - 1), extra});
}

/* A literal zero, copied as often as a copy allows; literals make up what is too short to copy. */
static hx_code zeros_code(const hx_codes *codes, uint32_t count)
{
    const uint32_t longest = count - 1 < HX_DEFLATE_MAX_COPY ? count - 1 : HX_DEFLATE_MAX_COPY;
    const uint32_t copied = count > 3 ? longest : 0;
    hx_code code = {0, 0};
    for (uint32_t i = copied; i < count; i++) {
        code = hx_code_join(code, codes->literals[0]);
    }
    if (copied > 0) {
        code = hx_code_join(hx_code_join(code, codes->lengths[copied]), hx_distance_code(codes, 1));
    }
    return code;
}

void hx_codes_build(hx_codes *codes)
{
    uint8_t bits[SYMBOLS];
    hx_code symbols[SYMBOLS] = {{0, 0}};
    for (int symbol = 0; symbol < SYMBOLS; symbol++) {
        bits[symbol] = symbol_bits(symbol);
    }
    assign_canonical_codes(bits, SYMBOLS, symbols);
    assign_canonical_codes(distance_symbol_bits, HX_DEFLATE_DISTANCE_SYMBOLS, codes->distances);
    for (int symbol = 0; symbol <= END_OF_BLOCK; symbol++) {
        codes->literals[symbol] = symbols[symbol];
    }
    for (uint32_t length = 3; length <= HX_DEFLATE_MAX_COPY; length++) {
        codes->lengths[length] = length_code(symbols, length);
    }
    for (uint32_t count = 0; count < HX_COUNT(codes->zeros); count++) {
        codes->zeros[count] = zeros_code(codes, count);
    }
    codes->more_zeros =
        hx_code_join(codes->lengths[HX_DEFLATE_MAX_COPY], hx_distance_code(codes, 1));
}

/* Describes the codes: the lengths 0 to 15 take four bits each, and none is run-length coded. */
static void put_code_lengths(hx_deflate *stream)
{
    enum { REPEAT_SYMBOLS = 3, ALL_SYMBOLS = 19 };
    hx_deflate_bits(stream, SYMBOLS - FIRST_LENGTH_SYMBOL, 5);
    hx_deflate_bits(stream, HX_DEFLATE_DISTANCE_SYMBOLS - 1, 5);
    hx_deflate_bits(stream, ALL_SYMBOLS - 4, 4);
    for (int i = 0; i < ALL_SYMBOLS; i++) {
        hx_deflate_bits(stream, i < REPEAT_SYMBOLS ? 0 : 4, 3);
    }
    for (int symbol = 0; symbol < SYMBOLS; symbol++) {
        hx_deflate_code(stream, reversed(symbol_bits(symbol), 4));
    }
    for (int symbol = 0; symbol < HX_DEFLATE_DISTANCE_SYMBOLS; symbol++) {
        hx_deflate_code(stream, reversed(distance_symbol_bits[symbol], 4));
    }
}

hx_deflate hx_deflate_begin(const hx_codes *codes, uint8_t *out)
{
    enum { DEFLATE_32K = 0x78, FASTEST = 0x01, LAST_BLOCK = 1, DYNAMIC_CODES = 2 };
    out[0] = DEFLATE_32K;
    out[1] = FASTEST;
    hx_deflate stream = {.codes = codes, .out = out + 2};
    hx_deflate_bits(&stream, LAST_BLOCK, 1);
    hx_deflate_bits(&stream, DYNAMIC_CODES, 2);
    put_code_lengths(&stream);
    return stream;
}

void hx_deflate_end(hx_deflate *stream, uint32_t size)
{
    hx_deflate_reach(stream, size);
    hx_deflate_code(stream, stream->codes->literals[END_OF_BLOCK]);
    hx_deflate_bits(stream, 0, (8 - stream->bit_count) % 8);
    /* Adler's second sum counts each byte once for every position from its own to the end. */
    const uint64_t low = 1 + stream->sums.plain;
    const uint64_t high = size * low - stream->sums.weighted;
    const uint32_t checksum = (uint32_t)(high % ADLER_MODULUS << 16 | low % ADLER_MODULUS);
    hx_deflate_bits(stream, __builtin_bswap32(checksum), 32);
}
