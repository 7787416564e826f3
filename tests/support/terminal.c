#include "tests/support/terminal.h"

#include <string.h>
#include <vterm.h>

#include "render/base/memory.h"
#include "tests/support/test.h"

struct test_terminal {
    VTerm *vterm;
};

test_terminal *terminal_create(int32_t columns, int32_t rows)
{
    test_terminal *terminal = hx_allocate(NULL, 1, sizeof *terminal);
    terminal->vterm = vterm_new(rows, columns);
    assert_non_null(terminal->vterm);
    vterm_set_utf8(terminal->vterm, 1);
    vterm_screen_enable_altscreen(vterm_obtain_screen(terminal->vterm), 1);
    vterm_screen_reset(vterm_obtain_screen(terminal->vterm), 1);
    return terminal;
}

void terminal_destroy(test_terminal *terminal)
{
    if (terminal != NULL) {
        vterm_free(terminal->vterm);
        hx_release(NULL, terminal);
    }
}

void terminal_resize(test_terminal *terminal, int32_t columns, int32_t rows)
{
    vterm_set_size(terminal->vterm, rows, columns);
}

void terminal_feed_raw(test_terminal *terminal, const void *bytes, size_t size)
{
    assert_int_equal(vterm_input_write(terminal->vterm, bytes, size), size);
    for (char answers[256]; vterm_output_read(terminal->vterm, answers, sizeof answers) > 0;) {
    }
}

void terminal_feed(test_terminal *terminal, const void *bytes, size_t size)
{
    const char *text = bytes;
    size_t start = 0;
    for (size_t i = 0; i < size; i++) {
        if (text[i] == '\n') {
            terminal_feed_raw(terminal, text + start, i - start);
            terminal_feed_raw(terminal, "\r", 1);
            start = i;
        }
    }
    terminal_feed_raw(terminal, text + start, size - start);
}

hx_cell_color xterm_color(uint32_t index)
{
    static const hx_rgb named[16] = {0x000000, 0xCD0000, 0x00CD00, 0xCDCD00, 0x0000EE, 0xCD00CD,
                                     0x00CDCD, 0xE5E5E5, 0x7F7F7F, 0xFF0000, 0x00FF00, 0xFFFF00,
                                     0x5C5CFF, 0xFF00FF, 0x00FFFF, 0xFFFFFF};
    static const hx_rgb levels[6] = {0, 95, 135, 175, 215, 255};
    if (index < 16) {
        return index << 24 | named[index];
    }
    if (index >= 232) {
        return index << 24 | (8 + 10 * (index - 232)) * 0x010101;
    }
    const uint32_t cube = index - 16;
    return index << 24 | levels[cube / 36] << 16 | levels[cube / 6 % 6] << 8 | levels[cube % 6];
}

static hx_cell_color cell_color(const VTermColor *color)
{
    if (VTERM_COLOR_IS_DEFAULT_FG(color)) {
        return HX_PLAIN_FG;
    }
    if (VTERM_COLOR_IS_DEFAULT_BG(color)) {
        return HX_PLAIN_BG;
    }
    if (VTERM_COLOR_IS_INDEXED(color)) {
        return xterm_color(color->indexed.idx);
    }
    return (hx_rgb)(color->rgb.red << 16 | color->rgb.green << 8 | color->rgb.blue);
}

hx_cell terminal_cell(const test_terminal *terminal, int32_t column, int32_t row)
{
    VTermScreenCell cell = {0};
    assert_true(vterm_screen_get_cell(vterm_obtain_screen(terminal->vterm),
                                      (VTermPos){.row = row, .col = column}, &cell));
    assert_in_range(cell.chars[0], 0, UINT16_MAX);
    assert_false(cell.attrs.reverse || cell.attrs.underline || cell.attrs.blink);
    return (hx_cell){cell_color(&cell.fg), cell_color(&cell.bg),
                     cell.chars[0] == 0 ? ' ' : (uint16_t)cell.chars[0], cell.attrs.bold};
}

void terminal_read_frame(const test_terminal *terminal, hx_frame *frame)
{
    for (int32_t i = 0; i < frame->columns * frame->rows; i++) {
        frame->cells[i] = terminal_cell(terminal, i % frame->columns, i / frame->columns);
    }
}

bool terminal_cursor_is_at(const test_terminal *terminal, int32_t column, int32_t row)
{
    VTermPos cursor;
    vterm_state_get_cursorpos(vterm_obtain_state(terminal->vterm), &cursor);
    return cursor.col == column && cursor.row == row;
}

/* Bold blocks are left alone, as some terminals brighten a bold foreground. */
static hx_cell plainest_equivalent(hx_cell cell)
{
    if (cell.glyph == ' ') {
        return (hx_cell){cell.bg, cell.bg, ' ', 0};
    }
    if (cell.glyph == u'█' && !cell.bold) {
        return (hx_cell){cell.fg, cell.fg, ' ', 0};
    }
    if (cell.glyph == u'▄' && !cell.bold) {
        return (hx_cell){cell.bg, cell.fg, u'▀', 0};
    }
    return cell;
}

bool cells_look_alike(hx_cell first, hx_cell second)
{
    const hx_cell plain[] = {plainest_equivalent(first), plainest_equivalent(second)};
    return memcmp(&plain[0], &plain[1], sizeof plain[0]) == 0;
}

void assert_terminal_shows(const test_terminal *terminal, int32_t top_row, const hx_frame *frame)
{
    for (int32_t i = 0; i < frame->columns * frame->rows; i++) {
        const int32_t column = i % frame->columns, row = i / frame->columns;
        const hx_cell shown = terminal_cell(terminal, column, top_row + row);
        const hx_cell wanted = frame->cells[i];
        if (!cells_look_alike(shown, wanted)) {
            fail_msg(
                "cell %d,%d shows U+%04X %08X on %08X bold %d, not U+%04X %08X on %08X bold %d",
                column, row, shown.glyph, shown.fg, shown.bg, shown.bold, wanted.glyph, wanted.fg,
                wanted.bg, wanted.bold);
        }
    }
}
