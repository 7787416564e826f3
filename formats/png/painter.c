/* The top scanline of a row of cells is filtered against the pixel to the left, and the other 17
 * against the pixel above. Both leave zeros except at the edges of cells and glyphs, so the work
 * goes with the number of edges and not of pixels. */
#include "formats/png/painter.h"

#include <string.h>

#include "formats/png/deflate.h"
#include "render/base/error.h"
#include "render/base/fixed.h"
#include "render/base/memory.h"

enum {
    LIGHT_SHADE = 0x2591,
    DARK_SHADE = 0x2593,
    FILTER_SUB = 1,
    FILTER_UP = 2,
    CELL_BYTES = 3 * HX_FONT_WIDTH,
    LEFTMOST = 1 << (HX_FONT_WIDTH - 1),
    ALL_PIXELS = 2 * LEFTMOST - 1,
    PIECE_BYTES = 1 << 16,
    SHAPE_BITS = 8,
    BLEND_BITS = 10,
    STEP_BITS = 9,
};

_Static_assert((1 + CELL_BYTES * HX_MAX_COLUMNS) * HX_FONT_HEIGHT * HX_MAX_ROWS <=
                   HX_DEFLATE_MAX_DATA,
               "the largest picture must fit one stream");

typedef struct glyph_shape {
    uint32_t key;
    uint32_t steps; /* bit n: row n differs from the one above */
    const uint16_t *rows;
} glyph_shape;

typedef struct known_blend {
    uint64_t key;
    hx_rgb color;
} known_blend;

/* How one cell's scanline differs from the one above. */
typedef struct glyph_step {
    hx_rgb contrast;       /* ink less paper */
    uint16_t inked, wiped; /* the pixels that turn to ink, and to paper */
    uint32_t offset;       /* of the cell, in bytes along the scanline */
} glyph_step;

typedef struct written_step {
    uint64_t key;
    uint32_t position;
    hx_sums sums;
} written_step;

struct hx_painter {
    int32_t columns;
    hx_codes codes;
    uint8_t *bytes;
    glyph_step *steps; /* `columns` for each scanline of the current row of cells */
    int32_t step_counts[HX_FONT_HEIGHT];
    /* Direct-mapped caches, in which no real key is 0. */
    glyph_shape shapes[1 << SHAPE_BITS];
    known_blend blends[1 << BLEND_BITS];
    written_step written[1 << STEP_BITS];
};

hx_painter *hx_painter_create(int32_t columns)
{
    hx_painter *painter = hx_allocate(NULL, 1, sizeof *painter);
    if (painter == NULL) {
        return NULL;
    }
    /* A piece may run over by a row of cells, at no more than 16 bits for each byte. */
    const size_t row_bytes = (1 + CELL_BYTES * (size_t)columns) * HX_FONT_HEIGHT;
    painter->columns = columns;
    painter->bytes = hx_allocate(NULL, PIECE_BYTES + 2 * row_bytes + HX_DEFLATE_OVERHEAD, 1);
    painter->steps = hx_allocate(NULL, (size_t)columns * HX_FONT_HEIGHT, sizeof *painter->steps);
    if (painter->bytes == NULL || painter->steps == NULL) {
        hx_painter_destroy(painter);
        return NULL;
    }
    hx_codes_build(&painter->codes);
    return painter;
}

void hx_painter_destroy(hx_painter *painter)
{
    if (painter != NULL) {
        hx_release(NULL, painter->bytes);
        hx_release(NULL, painter->steps);
        hx_release(NULL, painter);
    }
}

static size_t cache_slot(uint64_t key, int bits)
{
    return (size_t)(key * 0x9E3779B97F4A7C15u >> (64 - bits));
}

/* Channel by channel, modulo 256, as PNG's filters subtract. */
static hx_rgb subtract(hx_rgb a, hx_rgb b)
{
    const uint32_t high = 0x808080;
    return ((a | high) - (b & ~high)) ^ ((a ^ ~b) & high);
}

static const glyph_shape *find_shape(hx_painter *painter, hx_cell cell)
{
    const uint32_t key = (uint32_t)cell.glyph << 2 | (uint32_t)cell.bold << 1 | 1;
    glyph_shape *shape = &painter->shapes[cache_slot(key, SHAPE_BITS)];
    if (shape->key != key) {
        *shape = (glyph_shape){key, 0, hx_glyph_bitmap(cell.glyph, cell.bold)};
        for (int line = 1; line < HX_FONT_HEIGHT; line++) {
            shape->steps |= (uint32_t)(shape->rows[line] != shape->rows[line - 1]) << line;
        }
    }
    return shape;
}

/* A shade is an even mix of its two colours: the font's checkerboard would shimmer when scaled. */
static hx_rgb find_blend(hx_painter *painter, hx_cell cell)
{
    const hx_rgb fg = HX_CELL_RGB(cell.fg), bg = HX_CELL_RGB(cell.bg);
    const uint64_t key = (uint64_t)cell.glyph << 48 | (uint64_t)fg << 24 | bg;
    known_blend *blend = &painter->blends[cache_slot(key, BLEND_BITS)];
    if (blend->key != key) {
        const hx_fixed share = hx_glyph_ink(cell.glyph, false);
        const hx_linear ink = hx_linear_from_rgb(fg);
        hx_linear mix = hx_linear_from_rgb(bg);
        for (int channel = 0; channel < 3; channel++) {
            mix.channel[channel] = hx_lerp(mix.channel[channel], ink.channel[channel], share);
        }
        *blend = (known_blend){key, hx_rgb_from_linear(mix)};
    }
    return blend->color;
}

/* Writes `contrast` at the pixels of `inked` and its opposite at those of `wiped`. */
static inline void put_edges(hx_deflate *stream, uint32_t position, hx_rgb contrast, uint32_t inked,
                             uint32_t wiped)
{
    enum { UNUSED_BITS = 32 - HX_FONT_WIDTH };
    for (uint32_t left = inked | wiped; left != 0;) {
        const uint32_t first = (uint32_t)__builtin_clz(left << UNUSED_BITS);
        const bool to_ink = inked & (uint32_t)LEFTMOST >> first;
        const uint32_t count =
            (uint32_t)__builtin_clz(~((to_ink ? inked : wiped) << (UNUSED_BITS + first)));
        hx_deflate_pixels(stream, position + 3 * first, to_ink ? contrast : subtract(0, contrast),
                          count);
        left &= (uint32_t)ALL_PIXELS >> (first + count);
    }
}

static void queue_steps(hx_painter *painter, const glyph_shape *shape, hx_rgb contrast,
                        uint32_t offset)
{
    for (uint32_t lines = shape->steps; lines != 0; lines &= lines - 1) {
        const int line = __builtin_ctz(lines);
        const uint16_t above = shape->rows[line - 1], row = shape->rows[line];
        painter->steps[line * painter->columns + painter->step_counts[line]++] =
            (glyph_step){contrast, (uint16_t)(row & ~above), (uint16_t)(above & ~row), offset};
    }
}

/* Also queues the steps for the scanlines below. */
static inline void put_top_line(hx_painter *painter, hx_deflate *stream, uint32_t start,
                                const hx_cell *cells, int32_t count)
{
    hx_deflate_byte(stream, start, FILTER_SUB);
    hx_rgb left = 0;
    for (uint32_t column = 0, offset = 1; column < (uint32_t)count;
         column++, offset += CELL_BYTES) {
        const hx_cell cell = cells[column];
        hx_rgb ink = HX_CELL_RGB(cell.fg), paper = HX_CELL_RGB(cell.bg);
        uint32_t top = 0;
        if (cell.glyph >= LIGHT_SHADE && cell.glyph <= DARK_SHADE) {
            paper = find_blend(painter, cell);
        } else if (ink != paper) {
            const glyph_shape *shape = find_shape(painter, cell);
            queue_steps(painter, shape, subtract(ink, paper), offset);
            top = shape->rows[0];
        }
        const hx_rgb first = top & LEFTMOST ? ink : paper;
        if (first != left) {
            hx_deflate_pixels(stream, start + offset, subtract(first, left), 1);
        }
        const uint32_t edges = (top ^ top >> 1) & (LEFTMOST - 1);
        put_edges(stream, start + offset, subtract(ink, paper), edges & top, edges & ~top);
        left = top & 1 ? ink : paper;
    }
}

/* Copies the same step from where it was last written, if that is within reach. */
static inline void put_step(hx_painter *painter, hx_deflate *stream, uint32_t position,
                            glyph_step step)
{
    const uint64_t key = (uint64_t)step.contrast << 32 | (uint64_t)step.inked << 16 | step.wiped;
    written_step *known = &painter->written[cache_slot(key, STEP_BITS)];
    const hx_sums before = stream->sums;
    if (known->key == key && position - known->position <= HX_DEFLATE_WINDOW) {
        hx_deflate_copy(stream, position, CELL_BYTES, position - known->position, known->sums);
    } else {
        put_edges(stream, position, step.contrast, step.inked, step.wiped);
    }
    *known = (written_step){
        key,
        position,
        {stream->sums.plain - before.plain, stream->sums.weighted - before.weighted}};
}

/* Flattened, and working on a copy of the stream, so that its state stays in registers. */
static __attribute__((flatten)) hx_deflate
put_row(hx_painter *painter, hx_deflate stream, uint32_t start, const hx_cell *cells, int32_t count)
{
    memset(painter->step_counts, 0, sizeof painter->step_counts);
    put_top_line(painter, &stream, start, cells, count);
    for (int line = 1; line < HX_FONT_HEIGHT; line++) {
        const glyph_step *steps = painter->steps + (ptrdiff_t)line * painter->columns;
        start += 1 + CELL_BYTES * (uint32_t)count;
        hx_deflate_byte(&stream, start, FILTER_UP);
        for (int32_t i = 0; i < painter->step_counts[line]; i++) {
            put_step(painter, &stream, start + steps[i].offset, steps[i]);
        }
    }
    return stream;
}

hx_status hx_painter_write(hx_painter *painter, const hx_frame *frame, hx_cell_area area,
                           hx_sink sink, hx_error *err)
{
    const uint32_t row_bytes = (1 + CELL_BYTES * (uint32_t)area.columns) * HX_FONT_HEIGHT;
    hx_deflate stream = hx_deflate_begin(&painter->codes, painter->bytes);
    memset(painter->written, 0, sizeof painter->written);
    for (int32_t row = 0; row < area.rows; row++) {
        const size_t filled = (size_t)(stream.out - painter->bytes);
        if (filled >= PIECE_BYTES) {
            HX_TRY(sink.write(sink.context, painter->bytes, filled, err));
            stream.out = painter->bytes;
        }
        const hx_cell *cells = &frame->cells[(area.row + row) * frame->columns + area.column];
        stream = put_row(painter, stream, (uint32_t)row * row_bytes, cells, area.columns);
    }
    hx_deflate_end(&stream, (uint32_t)area.rows * row_bytes);
    return sink.write(sink.context, painter->bytes, (size_t)(stream.out - painter->bytes), err);
}
