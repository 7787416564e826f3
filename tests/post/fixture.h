/* A room to put screen effects in, and ways to read them back. */
#ifndef HX_TESTS_POST_FIXTURE_H
#define HX_TESTS_POST_FIXTURE_H

#include <uchar.h>

#include "tests/render/fixture.h"

#include "tests/support/terminal.h"

enum { COLUMNS = 120, ROWS = 36, CELLS = COLUMNS * ROWS };

#define BARE_HALL \
    MAP "    #########\n" \
        "    #*.....*#\n" \
        "    #.......#\n" \
        "    #.......#\n" \
        "    #.......#\n" \
        "    #.......#\n" \
        "    #.......#\n" \
        "    #...@...#\n" \
        "    #########\n"

/* A threat, loot and an exit stand side by side, clear of the middle of the picture. */
#define TRIO \
    "actors: [{id: rat, species: cable-rat, at: [3.5, 6.5, 0]}]\n" \
    "loot: [{id: gold, at: [5.5, 6.5, 0]}]\n" \
    "exits: [{id: stairs, at: [6.5, 6.5, 0]}]\n"
#define HALL BARE_HALL TRIO

/* Each depth of colour with each set of glyphs. */
enum { DISPLAY_COUNT = 8 };

static inline void choose_display(hx_style *style, int32_t display)
{
    style->depth = (hx_color_depth)(display / 2);
    style->glyphs = (hx_glyph_set)(display % 2);
}

static inline uint64_t draw_sixtieth(studio *made, const hx_scene *scene, int32_t sixtieth)
{
    return studio_draw(made, scene, shot_at((hx_time){sixtieth, 60}));
}

static inline hx_cell cell_at(const hx_frame *frame, int32_t column, int32_t row)
{
    return frame->cells[row * frame->columns + column];
}

static inline bool same_cell(hx_cell a, hx_cell b)
{
    return a.fg == b.fg && a.bg == b.bg && a.glyph == b.glyph && a.bold == b.bold;
}

/* The column at which a row spells `text`, or -1. */
static inline int32_t find_text(const hx_frame *frame, int32_t row, const char16_t *text)
{
    for (int32_t column = 0; column < frame->columns; column++) {
        int32_t length = 0;
        while (text[length] != 0 && column + length < frame->columns &&
               cell_at(frame, column + length, row).glyph == text[length]) {
            length++;
        }
        if (text[length] == 0) {
            return column;
        }
    }
    return -1;
}

static inline double cell_contrast(hx_cell cell)
{
    return wcag_contrast(HX_CELL_RGB(cell.fg), HX_CELL_RGB(cell.bg));
}

/* What any frame must be, whatever was drawn on it. */
static inline void assert_well_formed(const studio *made)
{
    const hx_frame *frame = made->frame;
    for (int32_t i = 0; i < frame->columns * frame->rows; i++) {
        const hx_cell cell = frame->cells[i];
        assert_true(hx_glyph_is_narrow(cell.glyph));
        assert_true(made->style.glyphs != HX_GLYPHS_ASCII || cell.glyph < 127);
        assert_true(cell.bold <= (cell.glyph != ' '));
        if (frame->depth == HX_COLOR_NONE) {
            assert_true(cell.fg == HX_PLAIN_FG && cell.bg == HX_PLAIN_BG);
            continue;
        }
        assert_true(cell.glyph != ' ' || cell.fg == cell.bg);
        const hx_cell_color colors[] = {cell.fg, cell.bg};
        for (size_t side = 0; side < HX_COUNT(colors); side++) {
            const uint32_t index = HX_CELL_INDEX(colors[side]);
            assert_true((index >= 16) == (frame->depth == HX_COLOR_256));
            assert_true(frame->depth == HX_COLOR_TRUE ? index == 0
                                                      : colors[side] == xterm_color(index));
        }
    }
    for (const hx_mark *mark = frame->marks; mark < frame->marks + frame->mark_count; mark++) {
        assert_int_equal(frame->owners[mark->row * frame->columns + mark->column],
                         HX_OWNER(HX_OWNER_THING, mark->thing));
    }
}

#endif
