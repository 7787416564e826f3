/* Whole frames as terminal text. */
#include <assert.h>

#include "formats/ansi/encoder.h"
#include "render/base/error.h"
#include "render/base/fixed.h"
#include "render/base/memory.h"

/* A cell at its longest is a move, a change of weight and of both colours, and a 3-byte glyph. */
enum {
    MAX_CELL_BYTES = sizeof "\033[999C\033[22;38;2;255;255;255;48;2;255;255;255m..." - 1,
    MAX_ROW_END_BYTES = sizeof "\033[0m\r\033[500B\033[99@" - 1,
};

static void append(hx_snippet *snippet, int byte)
{
    snippet->text[snippet->length++] = (uint8_t)byte;
}

static void append_decimal(hx_snippet *snippet, int32_t value)
{
    if (value >= 10) {
        append_decimal(snippet, value / 10);
    }
    append(snippet, '0' + value % 10);
}

static void spell_snippets(hx_ansi *ansi)
{
    for (int32_t value = 0; value < (int32_t)HX_COUNT(ansi->parameters); value++) {
        append_decimal(&ansi->parameters[value], value);
        append(&ansi->parameters[value], ';');
    }
    for (int32_t count = 1; count < hx_min(hx_max(ansi->columns, ansi->rows + 1), HX_MAX_COLUMNS);
         count++) {
        hx_snippet *move = &ansi->moves[count];
        *move = (hx_snippet){"\033[", 2};
        if (count > 1) {
            append_decimal(move, count);
        }
        append(move, 'C');
    }
}

hx_status hx_ansi_create(int32_t columns, int32_t rows, hx_ansi **ansi, hx_error *err)
{
    assert(columns > 0 && columns <= HX_MAX_COLUMNS && rows > 0 && rows <= HX_MAX_ROWS);
    hx_ansi *made = hx_allocate(NULL, 1, sizeof *made);
    if (made == NULL) {
        return hx_fail_memory(err);
    }
    const size_t cells = (size_t)columns * (size_t)rows;
    const size_t capacity = cells * MAX_CELL_BYTES + ((size_t)rows + 1) * MAX_ROW_END_BYTES;
    made->columns = columns;
    made->rows = rows;
    made->bytes = hx_allocate(NULL, capacity + HX_PEN_SLACK, 1);
    made->shown = hx_allocate(NULL, cells, sizeof *made->shown);
    if (made->bytes == NULL || made->shown == NULL) {
        hx_ansi_destroy(made);
        return hx_fail_memory(err);
    }
    spell_snippets(made);
    *ansi = made;
    return HX_OK;
}

void hx_ansi_destroy(hx_ansi *ansi)
{
    if (ansi != NULL) {
        hx_release(NULL, ansi->bytes);
        hx_release(NULL, ansi->shown);
        hx_release(NULL, ansi);
    }
}

hx_bytes hx_ansi_text(hx_ansi *ansi, const hx_frame *frame)
{
    assert(frame->columns == ansi->columns && frame->rows == ansi->rows);
    const hx_cell *cell = frame->cells;
    uint8_t *out = ansi->bytes;
    for (int32_t row = 0; row < frame->rows; row++) {
        for (int32_t column = 0; column < frame->columns; column++) {
            out = hx_put_glyph(out, cell++->glyph);
        }
        *out++ = '\n';
    }
    return (hx_bytes){ansi->bytes, (size_t)(out - ansi->bytes)};
}

hx_bytes hx_ansi_still(hx_ansi *ansi, const hx_frame *frame)
{
    assert(frame->columns == ansi->columns && frame->rows == ansi->rows);
    const hx_cell *cell = frame->cells;
    uint8_t *out = ansi->bytes;
    for (int32_t row = 0; row < frame->rows; row++) {
        hx_pen pen = HX_PEN_RESET;
        for (int32_t column = 0; column < frame->columns; column++) {
            out = hx_put_cell(out, ansi->parameters, frame->depth, &pen, *cell++);
        }
        out = HX_PUT_LITERAL(out, "\033[0m\n");
    }
    return (hx_bytes){ansi->bytes, (size_t)(out - ansi->bytes)};
}
