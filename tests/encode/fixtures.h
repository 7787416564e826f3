/* Seeded random frames, and a sink that collects bytes. */
#ifndef HX_TESTS_ENCODE_FIXTURES_H
#define HX_TESTS_ENCODE_FIXTURES_H

#include <string.h>

#include "formats/write.h"
#include "render/base/error.h"
#include "render/base/hash.h"
#include "render/base/memory.h"
#include "tests/support/terminal.h"
#include "tests/support/test.h"

static inline hx_frame *blank_frame(int32_t columns, int32_t rows, hx_color_depth depth)
{
    hx_frame *frame = NULL;
    hx_error err;
    assert_ok(hx_frame_create(NULL, columns, rows, &frame, &err), err);
    frame->depth = depth;
    return frame;
}

/* Half the time one of a few colours, so that neighbours often share one. */
static inline hx_cell_color random_color(uint32_t *seed, hx_color_depth depth)
{
    const int32_t choices = hx_random_between(seed, 0, 1) ? 3 : INT32_MAX;
    const uint32_t noise = hx_mix((uint32_t)hx_random_between(seed, 0, choices));
    if (depth == HX_COLOR_TRUE) {
        return HX_CELL_RGB(noise);
    }
    return xterm_color(depth == HX_COLOR_256 ? 16 + noise % 240 : noise % 16);
}

static inline uint16_t random_glyph(uint32_t *seed)
{
    static const uint16_t common[] = u"   ████▓▓▒░▀▀▄▄▌▐─│┼╱=.@·§\"\\";
    const int32_t anything = hx_random_between(seed, 0, 0xFFFF);
    return hx_glyph_is_narrow((uint32_t)anything)
               ? (uint16_t)anything
               : common[(size_t)anything % (HX_COUNT(common) - 1)];
}

static inline hx_cell random_cell(uint32_t *seed, hx_color_depth depth)
{
    hx_cell cell = {HX_PLAIN_FG, HX_PLAIN_BG, random_glyph(seed), 0};
    cell.bold = cell.glyph != ' ' && hx_random_between(seed, 0, 5) == 0;
    if (depth != HX_COLOR_NONE) {
        cell.bg = random_color(seed, depth);
        cell.fg = cell.glyph == ' ' ? cell.bg : random_color(seed, depth);
    }
    return cell;
}

/* Replaces about `percent` of the cells, in runs. */
static inline void scramble(hx_frame *frame, uint32_t *seed, int32_t percent)
{
    hx_cell cell = random_cell(seed, frame->depth);
    bool replacing = percent == 100;
    for (int32_t i = 0; i < frame->columns * frame->rows; i++) {
        if (hx_random_between(seed, 0, 1)) {
            cell = random_cell(seed, frame->depth);
            replacing = hx_random_between(seed, 0, 99) < percent;
        }
        if (replacing) {
            frame->cells[i] = cell;
        }
    }
}

typedef struct collector {
    HX_ARRAY(uint8_t) bytes;
    size_t writes, failing_write; /* counted from 1; 0 never fails */
} collector;

static inline hx_status collect(void *context, const void *data, size_t size, hx_error *err)
{
    collector *into = context;
    if (++into->writes == into->failing_write) {
        return hx_fail(err, HX_ERROR_IO, "disk full");
    }
    if (!HX_RESERVE(NULL, into->bytes, into->bytes.count + size)) {
        return hx_fail_memory(err);
    }
    memcpy(into->bytes.items + into->bytes.count, data, size);
    into->bytes.count += size;
    return HX_OK;
}

#endif
