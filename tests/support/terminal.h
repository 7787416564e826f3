/* A terminal that we did not write (libvterm), for reading back what an ANSI stream shows. Its
 * functions fail the running test rather than return an error. */
#ifndef HX_TESTS_TERMINAL_H
#define HX_TESTS_TERMINAL_H

#include "render/hexrender.h"

typedef struct test_terminal test_terminal;

/* A picture needs one row more than its own, for the cursor to rest on. */
test_terminal *terminal_create(int32_t columns, int32_t rows);
void terminal_destroy(test_terminal *terminal);
void terminal_resize(test_terminal *terminal, int32_t columns, int32_t rows);

/* As through a terminal driver, which turns LF into CRLF. Feed whole characters. */
void terminal_feed(test_terminal *terminal, const void *bytes, size_t size);
/* As through one in raw mode. */
void terminal_feed_raw(test_terminal *terminal, const void *bytes, size_t size);

/* Indexed colours come with their index and xterm's sRGB, the default ones as HX_PLAIN_FG and
 * HX_PLAIN_BG, and a cell that was never written as a space. */
hx_cell terminal_cell(const test_terminal *terminal, int32_t column, int32_t row);
/* Fills the frame's cells from the terminal's top left. */
void terminal_read_frame(const test_terminal *terminal, hx_frame *frame);
bool terminal_cursor_is_at(const test_terminal *terminal, int32_t column, int32_t row);

/* A palette entry as a cell holds it. */
hx_cell_color xterm_color(uint32_t index);
/* Equal but for a hidden colour, a space in place of a full block, or swapped half blocks. */
bool cells_look_alike(hx_cell first, hx_cell second);
/* Fails the test, naming the cell, unless the rows from `top_row` on look like the frame. */
void assert_terminal_shows(const test_terminal *terminal, int32_t top_row, const hx_frame *frame);

#endif
