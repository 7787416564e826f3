/* Sequences: each frame as the few bytes that turn the last one into it. */
#include <assert.h>

#include "formats/ansi/encoder.h"

enum { UPPER_HALF = 0x2580, LOWER_HALF = 0x2584, FULL_BLOCK = 0x2588 };

static uint8_t *put_move(uint8_t *out, int32_t count, char direction)
{
    out = HX_PUT_LITERAL(out, "\033[");
    if (count >= 100) {
        *out++ = (uint8_t)('0' + count / 100);
    }
    if (count >= 10) {
        *out++ = (uint8_t)('0' + count / 10 % 10);
    }
    if (count > 1) {
        *out++ = (uint8_t)('0' + count % 10);
    }
    *out++ = (uint8_t)direction;
    return out;
}

/* Goes to the start of a lower line. The carriage return cancels a pending wrap, and makes it all
 * one whether the terminal driver adds its own to each line feed. */
static uint8_t *put_lines_down(uint8_t *out, int32_t count)
{
    *out++ = '\r';
    if (count > 4) {
        return put_move(out, count, 'B');
    }
    memset(out, '\n', 4);
    return out + count;
}

static bool is_solid(hx_cell cell)
{
    return cell.glyph == ' ' || (cell.glyph == FULL_BLOCK && !cell.bold);
}

/* Of the cells that look like `cell`, the one that asks least of the pen. */
static hx_cell cheapest_equivalent(hx_cell cell, hx_pen pen)
{
    if (is_solid(cell)) {
        if (cell.fg == pen.fg && cell.fg != pen.bg && !pen.bold) {
            return (hx_cell){pen.fg, pen.bg, FULL_BLOCK, 0};
        }
        return (hx_cell){pen.fg, cell.fg, ' ', pen.bold};
    }
    if ((cell.glyph == UPPER_HALF || cell.glyph == LOWER_HALF) && !cell.bold &&
        (cell.fg == pen.bg || cell.bg == pen.fg)) {
        return (hx_cell){cell.bg, cell.fg, cell.glyph ^ (UPPER_HALF ^ LOWER_HALF), 0};
    }
    return cell;
}

/* Lists the columns that differ without branching on each, which would often be mispredicted. */
static int32_t find_changes(const hx_cell *cells, const hx_cell *shown, int32_t columns,
                            uint16_t *changes)
{
    int32_t count = 0;
    for (int32_t column = 0; column < columns; column++) {
        changes[count] = (uint16_t)column;
        count += memcmp(&cells[column], &shown[column], sizeof *cells) != 0;
    }
    return count;
}

static uint8_t *put_changes(hx_ansi *ansi, const hx_frame *frame)
{
    const hx_color_depth depth = frame->depth;
    uint8_t *out = ansi->bytes;
    hx_pen pen = HX_PEN_RESET;
    int32_t cursor_row = frame->rows;
    for (int32_t row = 0; row < frame->rows; row++) {
        const hx_cell *cells = frame->cells + (ptrdiff_t)row * frame->columns;
        hx_cell *shown = ansi->shown + (ptrdiff_t)row * frame->columns;
        uint16_t changes[HX_MAX_COLUMNS];
        const int32_t count = find_changes(cells, shown, frame->columns, changes);
        if (count == 0) {
            continue;
        }
        out = row < cursor_row ? put_move(out, cursor_row - row, 'A')
                               : put_lines_down(out, row - cursor_row);
        cursor_row = row;
        int32_t cursor_column = 0;
        for (int32_t i = 0; i < count; i++) {
            const int32_t column = changes[i];
            hx_cell cell = shown[column] = cells[column];
            if (column > cursor_column) {
                out = put_move(out, column - cursor_column, 'C');
            }
            if (depth != HX_COLOR_NONE) {
                cell = cheapest_equivalent(cell, pen);
            }
            out = hx_put_cell(out, &ansi->parameters, depth, &pen, cell);
            cursor_column = column + 1;
        }
    }
    if (cursor_row < frame->rows) {
        out = put_lines_down(HX_PUT_LITERAL(out, "\033[0m"), frame->rows - cursor_row);
    }
    return out;
}

hx_bytes hx_ansi_next(hx_ansi *ansi, const hx_frame *frame)
{
    assert(frame->columns == ansi->columns && frame->rows == ansi->rows);
    if (!ansi->started) {
        ansi->started = true;
        memcpy(ansi->shown, frame->cells,
               (size_t)frame->columns * (size_t)frame->rows * sizeof *frame->cells);
        return hx_ansi_still(ansi, frame);
    }
    return (hx_bytes){ansi->bytes, (size_t)(put_changes(ansi, frame) - ansi->bytes)};
}
