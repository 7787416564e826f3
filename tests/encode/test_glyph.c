#include <locale.h>
#include <wchar.h>

#include "render/base/memory.h"
#include "tests/support/test.h"

static void blocks_have_their_nominal_ink(void **state)
{
    static const struct {
        uint32_t glyph;
        hx_fixed quarters;
    } cases[] = {{u'█', 4}, {u'▓', 3}, {u'▒', 2}, {u'░', 1}, {u'▀', 2},
                 {u'▄', 2}, {u'▌', 2}, {u'▐', 2}, {' ', 0}};
    (void)state;
    for (size_t i = 0; i < HX_COUNT(cases); i++) {
        assert_int_equal(hx_glyph_ink(cases[i].glyph, false), cases[i].quarters * HX_ONE / 4);
        assert_int_equal(hx_glyph_ink(cases[i].glyph, true), cases[i].quarters * HX_ONE / 4);
    }
}

static void letters_have_the_ink_of_their_pixels(void **state)
{
    (void)state;
    for (uint32_t i = 0; i < 2 * 0x2500; i++) {
        const uint16_t *rows = hx_glyph_bitmap(i / 2, i % 2);
        int pixels = 0;
        for (int row = 0; row < HX_FONT_HEIGHT; row++) {
            assert_in_range(rows[row], 0, (1 << HX_FONT_WIDTH) - 1);
            pixels += __builtin_popcount(rows[row]);
        }
        assert_int_equal(hx_glyph_ink(i / 2, i % 2),
                         pixels * HX_ONE / (HX_FONT_WIDTH * HX_FONT_HEIGHT));
    }
}

static void missing_glyphs_and_weights_fall_back(void **state)
{
    (void)state;
    assert_true(hx_glyph_ink('A', true) > hx_glyph_ink('A', false));
    assert_ptr_equal(hx_glyph_bitmap(u'ᚠ', true), hx_glyph_bitmap(u'ᚠ', false));
    assert_ptr_equal(hx_glyph_bitmap(u'鼠', false), hx_glyph_bitmap(0xFFFD, false));
    assert_ptr_equal(hx_glyph_bitmap(UINT32_MAX, true), hx_glyph_bitmap(0xFFFD, true));
    assert_true(hx_glyph_ink(0xFFFD, false) > 0);
}

static void only_plain_printable_glyphs_are_narrow(void **state)
{
    static const uint16_t narrow[] = u" ~éŁΩЖᚠ†€→≈≋⌂┼▚◆☠♜✦§‖–\uFFFD";
    static const uint32_t others[] = {0,      '\t',   0x1B,   0x7F,   0x9B,   0xA0,    0xAD,
                                      0x301,  0x5D0,  0x627,  0x200B, 0x2028, 0x202E,  0x231A,
                                      0x23F3, 0x2648, 0x2800, 0xD800, 0xFEFF, 0x10041, 0x1F400};
    (void)state;
    for (const uint16_t *glyph = narrow; *glyph != 0; glyph++) {
        assert_true(hx_glyph_is_narrow(*glyph));
    }
    for (size_t i = 0; i < HX_COUNT(others); i++) {
        assert_false(hx_glyph_is_narrow(others[i]));
    }
}

static void the_c_library_agrees_on_widths(void **state)
{
    (void)state;
    assert_non_null(setlocale(LC_CTYPE, "C.UTF-8"));
    for (uint32_t glyph = 0; glyph <= 0xFFFF; glyph++) {
        if (hx_glyph_is_narrow(glyph) && wcwidth((wchar_t)glyph) != 1) {
            fail_msg("U+%04X is %d cells wide", glyph, wcwidth((wchar_t)glyph));
        }
    }
}

enum side { LEFT, RIGHT, TOP, BOTTOM };

static uint32_t edge_pixels(uint32_t glyph, bool bold, enum side side)
{
    const uint16_t *rows = hx_glyph_bitmap(glyph, bold);
    if (side == TOP || side == BOTTOM) {
        return rows[side == TOP ? 0 : HX_FONT_HEIGHT - 1];
    }
    uint32_t pixels = 0;
    for (int row = 0; row < HX_FONT_HEIGHT; row++) {
        pixels = pixels << 1 | (rows[row] >> (side == LEFT ? HX_FONT_WIDTH - 1 : 0) & 1u);
    }
    return pixels;
}

static void box_lines_meet_at_the_cell_edges(void **state)
{
    static const struct {
        uint32_t line;
        enum side side;
        const uint16_t *glyphs;
    } cases[] = {
        {u'─', LEFT, u"─┐┘┤┬┴┼╮╯╴╫"},   {u'─', RIGHT, u"─┌└├┬┴┼╭╰╶╫"}, {u'│', TOP, u"│└┘├┤┴┼╯╰╵╪"},
        {u'│', BOTTOM, u"│┌┐├┤┬┼╭╮╷╪"}, {u'━', LEFT, u"━┓┛┫┳┻╋"},      {u'━', RIGHT, u"━┏┗┣┳┻╋"},
        {u'┃', TOP, u"┃┗┛┣┫┻╋"},        {u'┃', BOTTOM, u"┃┏┓┣┫┳╋"},    {u'═', LEFT, u"═╗╝╣╦╩╬╪"},
        {u'═', RIGHT, u"═╔╚╠╦╩╬╪"},     {u'║', TOP, u"║╚╝╠╣╩╬╫"},      {u'║', BOTTOM, u"║╔╗╠╣╦╬╫"},
    };
    (void)state;
    for (size_t i = 0; i < HX_COUNT(cases); i++) {
        const uint32_t facing = edge_pixels(cases[i].line, false, cases[i].side ^ 1);
        assert_int_not_equal(facing, 0);
        for (const uint16_t *glyph = cases[i].glyphs; *glyph != 0; glyph++) {
            assert_int_equal(edge_pixels(*glyph, false, cases[i].side), facing);
            assert_int_equal(edge_pixels(*glyph, true, cases[i].side), facing);
        }
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(blocks_have_their_nominal_ink),
        cmocka_unit_test(letters_have_the_ink_of_their_pixels),
        cmocka_unit_test(missing_glyphs_and_weights_fall_back),
        cmocka_unit_test(only_plain_printable_glyphs_are_narrow),
        cmocka_unit_test(the_c_library_agrees_on_widths),
        cmocka_unit_test(box_lines_meet_at_the_cell_edges),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
