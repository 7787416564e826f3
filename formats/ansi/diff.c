/* Sequences: each frame as the few bytes that turn the last one into it. */
#include <assert.h>

#include "formats/ansi/encoder.h"
#include "render/base/fixed.h"
#include "render/base/lanes.h"

enum { UPPER_HALF = 0x2580, LOWER_HALF = 0x2584, FULL_BLOCK = 0x2588 };
enum { SPAN = 64 }; /* cells compared at a time */

/* A sequence that takes a count, as a move does. */
static uint8_t *put_counted(uint8_t *out, const hx_ansi *ansi, int32_t count, char final)
{
    out = hx_put_snippet(out, &ansi->moves[count]);
    out[-1] = (uint8_t) final;
    return out;
}

/* Goes to the start of a lower line. The carriage return cancels a pending wrap, and does the work
 * of a terminal driver that adds none to a line feed. */
static uint8_t *put_lines_down(uint8_t *out, const hx_ansi *ansi, int32_t count)
{
    *out++ = '\r';
    if (count > 4) {
        return put_counted(out, ansi, count, 'B');
    }
    memset(out, '\n', 4);
    return out + count;
}

/* Of the cells that look like `cell`, the one that asks least of the pen. Bold ones stay as they
 * are, since some terminals brighten a bold foreground. */
static hx_cell cheapest_equivalent(hx_cell cell, hx_pen pen)
{
    if (cell.bold) {
        return cell;
    }
    if (cell.glyph == ' ' || cell.glyph == FULL_BLOCK) {
        if (cell.fg == pen.fg && cell.fg != pen.bg) {
            return (hx_cell){pen.fg, pen.bg, FULL_BLOCK, 0};
        }
        return (hx_cell){pen.fg, cell.fg, ' ', 0};
    }
    if ((cell.glyph == UPPER_HALF || cell.glyph == LOWER_HALF) &&
        (cell.fg == pen.bg || cell.bg == pen.fg)) {
        return (hx_cell){cell.bg, cell.fg, cell.glyph ^ (UPPER_HALF ^ LOWER_HALF), 0};
    }
    return cell;
}

/* A bit for each of four cells that differs. Their twelve words are compared, and the results dealt
 * into three vectors that each have one word of every cell. */
static unsigned find_four_changes(const hx_cell *cells, const hx_cell *shown)
{
    _Static_assert(sizeof(hx_cell) == 12 && HX_LANES == 4,
                   "a cell is three words, with no padding");
    hx_lanes same[3];
    for (int i = 0; i < 3; i++) {
        const size_t offset = (size_t)i * sizeof(hx_lanes);
        same[i] = hx_load((const char *)cells + offset) == hx_load((const char *)shown + offset);
    }
    const hx_lanes early = HX_SHUFFLE(same[0], same[1], 1, 2, 4, 5);
    const hx_lanes late = HX_SHUFFLE(same[1], same[2], 2, 3, 5, 6);
    return 15 ^
           hx_bits(HX_SHUFFLE(same[0], late, 0, 3, 4, 6) & HX_SHUFFLE(early, late, 0, 2, 5, 7) &
                   HX_SHUFFLE(early, same[2], 1, 3, 4, 7));
}

/* Bit n is set if cell n differs; `count` is at most SPAN. As many `later` cells are fetched
 * meanwhile, since a frame may have been drawn long ago or by another core. */
static uint64_t find_changes(const hx_cell *cells, const hx_cell *shown, const hx_cell *later,
                             int32_t count)
{
    uint64_t changes = 0;
    int32_t i = 0;
    for (; i + 8 <= count; i += 8) {
        __builtin_prefetch(&later[i]);
        __builtin_prefetch(&later[i + 4]);
        changes |= (uint64_t)(find_four_changes(&cells[i], &shown[i]) |
                              find_four_changes(&cells[i + 4], &shown[i + 4]) << 4)
                   << i;
    }
    for (; i < count; i++) {
        changes |= (uint64_t)(memcmp(&cells[i], &shown[i], sizeof *cells) != 0) << i;
    }
    return changes;
}

typedef struct diff_cursor {
    uint8_t *out;
    hx_pen pen;
    int32_t column, row;
} diff_cursor;

/* `row` is above the cursor only for a frame's first change, when the cursor is in column 0. */
static diff_cursor go_to_row(diff_cursor cursor, const hx_ansi *ansi, int32_t row)
{
    uint8_t *out = row < cursor.row ? put_counted(cursor.out, ansi, cursor.row - row, 'A')
                                    : put_lines_down(cursor.out, ansi, row - cursor.row);
    return (diff_cursor){out, cursor.pen, 0, row};
}

/* Prints the cells of the cursor's row that `changes` marks, counting from column `first`. */
static void put_span(diff_cursor *cursor, hx_ansi *ansi, const hx_frame *frame,
                     hx_color_depth depth, int32_t first, uint64_t changes)
{
    const hx_cell *cells = &frame->cells[cursor->row * frame->columns];
    hx_cell *shown = &ansi->shown[cursor->row * frame->columns];
    for (; changes != 0; changes &= changes - 1) {
        const int32_t column = first + __builtin_ctzll(changes);
        /* Field by field, or the compiler reads them back from `shown` and waits for the store. */
        hx_cell cell = {cells[column].fg, cells[column].bg, cells[column].glyph,
                        cells[column].bold};
        shown[column] = cells[column];
        /* Some 16-colour terminals, as the Linux console, have no bright backgrounds. */
        if (depth == HX_COLOR_TRUE || depth == HX_COLOR_256) {
            cell = cheapest_equivalent(cell, cursor->pen);
        }
        cursor->out = hx_put_snippet(cursor->out, &ansi->moves[column - cursor->column]);
        cursor->out = hx_put_cell(cursor->out, ansi->parameters, depth, &cursor->pen, cell);
        cursor->column = column + 1;
    }
}

static diff_cursor put_changes(hx_ansi *ansi, const hx_frame *frame, hx_color_depth depth,
                               diff_cursor cursor)
{
    for (int32_t row = 0; row < frame->rows; row++) {
        if (ansi->slides != NULL && ansi->slides[row] != 0) {
            cursor = row != cursor.row ? go_to_row(cursor, ansi, row) : cursor;
            cursor.out = put_counted(cursor.out, ansi, hx_abs(ansi->slides[row]),
                                     ansi->slides[row] > 0 ? '@' : 'P');
        }
        const int32_t ahead = hx_min(2, frame->rows - 1 - row) * frame->columns;
        for (int32_t first = 0; first < frame->columns; first += SPAN) {
            const int32_t index = row * frame->columns + first;
            const uint64_t changes =
                find_changes(&frame->cells[index], &ansi->shown[index],
                             &frame->cells[index + ahead], hx_min(SPAN, frame->columns - first));
            if (changes != 0 && row != cursor.row) {
                cursor = go_to_row(cursor, ansi, row);
            }
            put_span(&cursor, ansi, frame, depth, first, changes);
        }
    }
    return cursor;
}

/* Flattened, so that the cursor stays in registers and truecolor gets a loop of its own. */
__attribute__((flatten)) static diff_cursor put_frame(hx_ansi *ansi, const hx_frame *frame,
                                                      diff_cursor cursor)
{
    assert(frame->columns == ansi->columns && frame->rows == ansi->rows);
    return frame->depth == HX_COLOR_TRUE ? put_changes(ansi, frame, HX_COLOR_TRUE, cursor)
                                         : put_changes(ansi, frame, frame->depth, cursor);
}

void hx_ansi_resume(hx_ansi *ansi, const hx_frame *frame)
{
    ansi->started = frame != NULL;
    if (frame != NULL) {
        memcpy(ansi->shown, frame->cells,
               (size_t)ansi->columns * (size_t)ansi->rows * sizeof *frame->cells);
    }
}

hx_bytes hx_ansi_next(hx_ansi *ansi, const hx_frame *frame)
{
    if (!ansi->started) {
        hx_ansi_resume(ansi, frame);
        return hx_ansi_still(ansi, frame);
    }
    const diff_cursor last =
        put_frame(ansi, frame, (diff_cursor){ansi->bytes, HX_PEN_RESET, 0, frame->rows});
    const uint8_t *end =
        last.row == frame->rows
            ? last.out
            : put_lines_down(HX_PUT_LITERAL(last.out, "\033[0m"), ansi, frame->rows - last.row);
    return (hx_bytes){ansi->bytes, (size_t)(end - ansi->bytes)};
}

hx_bytes hx_ansi_screen(hx_ansi *ansi, const hx_frame *frame)
{
    if (!ansi->started) {
        /* No cell has glyph 0, so all of them differ. */
        memset(ansi->shown, 0, (size_t)ansi->columns * (size_t)ansi->rows * sizeof *ansi->shown);
        ansi->started = true;
    }
    uint8_t *const start = HX_PUT_LITERAL(ansi->bytes, "\033[H");
    uint8_t *const end = put_frame(ansi, frame, (diff_cursor){start, HX_PEN_RESET, 0, 0}).out;
    return (hx_bytes){ansi->bytes,
                      end == start ? 0 : (size_t)(HX_PUT_LITERAL(end, "\033[0m") - ansi->bytes)};
}
