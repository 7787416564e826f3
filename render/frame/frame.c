/* A frame's life, its hash and its measures. */
#include "render/base/error.h"
#include "render/base/fixed.h"
#include "render/base/hash.h"
#include "render/base/memory.h"
#include "render/frame/samples.h"

enum { HASHED_CELL_BYTES = 9 };

hx_status hx_frame_check_size(int32_t columns, int32_t rows, hx_error *err)
{
    if (columns < 1 || rows < 1 || columns > HX_MAX_COLUMNS || rows > HX_MAX_ROWS) {
        return hx_fail(err, HX_ERROR_LIMIT, "a picture is from 1x1 to %dx%d cells, not %dx%d",
                       HX_MAX_COLUMNS, HX_MAX_ROWS, columns, rows);
    }
    return HX_OK;
}

hx_status hx_frame_create(const hx_allocator *allocator, int32_t columns, int32_t rows,
                          hx_frame **frame, hx_error *err)
{
    *frame = NULL;
    HX_TRY(hx_frame_check_size(columns, rows, err));
    hx_frame *made = hx_allocate(allocator, 1, sizeof *made);
    if (made == NULL) {
        return hx_fail_memory(err);
    }
    const size_t count = (size_t)columns * (size_t)rows;
    *made = (hx_frame){.columns = columns,
                       .rows = rows,
                       .cells = hx_allocate(allocator, count, sizeof *made->cells),
                       .owners = hx_allocate(allocator, count, sizeof *made->owners),
                       .marks = hx_allocate(allocator, HX_MARK_CAPACITY, sizeof *made->marks),
                       .mark_capacity = HX_MARK_CAPACITY,
                       .allocator = allocator};
    if (made->cells == NULL || made->owners == NULL || made->marks == NULL) {
        hx_frame_destroy(made);
        return hx_fail_memory(err);
    }
    for (size_t i = 0; i < count; i++) {
        made->cells[i].glyph = ' ';
    }
    *frame = made;
    return HX_OK;
}

void hx_frame_destroy(hx_frame *frame)
{
    if (frame != NULL) {
        hx_release(frame->allocator, frame->cells);
        hx_release(frame->allocator, frame->owners);
        hx_release(frame->allocator, frame->marks);
        hx_release(frame->allocator, frame->bitmap.pixels);
        hx_release(frame->allocator, frame);
    }
}

/* Little-endian: glyph in 2 bytes, foreground in 3, background in 3, bold in 1. */
static void serialise(const hx_cell *cell, uint8_t bytes[HASHED_CELL_BYTES])
{
    const uint64_t word =
        cell->glyph | (uint64_t)HX_CELL_RGB(cell->fg) << 16 | (uint64_t)HX_CELL_RGB(cell->bg) << 40;
#pragma GCC unroll 8
    for (int i = 0; i < 8; i++) {
        bytes[i] = (uint8_t)(word >> 8 * i);
    }
    bytes[8] = (uint8_t)cell->bold;
}

uint64_t hx_frame_hash(const hx_frame *frame)
{
    const hx_bitmap *bitmap = &frame->bitmap;
    if (bitmap->pixels != NULL) {
        return hx_hash_bytes(bitmap->pixels, hx_bitmap_size(bitmap),
                             (uint64_t)bitmap->width << 32 | (uint64_t)bitmap->height);
    }
    uint8_t bytes[HX_MAX_COLUMNS * HASHED_CELL_BYTES];
    uint64_t hash = (uint64_t)frame->columns << 32 | (uint64_t)frame->rows;
    const hx_cell *cell = frame->cells;
    for (int32_t row = 0; row < frame->rows; row++) {
        size_t size = 0;
        for (int32_t column = 0; column < frame->columns; column++, size += HASHED_CELL_BYTES) {
            serialise(cell++, bytes + size);
        }
        hash = hx_hash_bytes(bytes, size, hash);
    }
    return hash;
}

static bool clears_floor(hx_rgb fg, hx_rgb bg)
{
    return hx_luminance(fg) * 10 >= HX_WHITE_LUMINANCE && hx_contrast(fg, bg) >= 3 * HX_ONE;
}

static hx_measures measure_pixels(const hx_bitmap *bitmap)
{
    size_t counts[HX_MOST_PIXEL_COLORS] = {0};
    for (size_t i = 0; i < hx_bitmap_size(bitmap); i++) {
        counts[bitmap->pixels[i]]++;
    }
    hx_measures measures = {0};
    int64_t total = 0;
    for (int32_t i = 0; i < bitmap->color_count; i++) {
        total += (int64_t)counts[i] * hx_luminance(bitmap->colors[i]);
        measures.floor_cells += clears_floor(bitmap->colors[i], 0) ? counts[i] : 0;
    }
    measures.mean_luminance = (int32_t)(total / hx_max(bitmap->width * bitmap->height, 1));
    return measures;
}

hx_measures hx_frame_measure(const hx_frame *frame)
{
    if (frame->bitmap.pixels != NULL) {
        return measure_pixels(&frame->bitmap);
    }
    hx_measures measures = {0};
    const int32_t count = frame->columns * frame->rows;
    int64_t total = 0;
    for (const hx_cell *cell = frame->cells; cell < frame->cells + count; cell++) {
        const hx_rgb fg = HX_CELL_RGB(cell->fg);
        const hx_rgb bg = HX_CELL_RGB(cell->bg);
        total +=
            hx_lerp(hx_luminance(bg), hx_luminance(fg), hx_glyph_ink(cell->glyph, cell->bold != 0));
        measures.floor_cells += cell->glyph != ' ' && clears_floor(fg, bg);
    }
    measures.mean_luminance = (int32_t)(total / hx_max(count, 1));
    return measures;
}
