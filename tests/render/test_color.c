/* sRGB and WCAG 2.2 arithmetic, and xterm's palette. */
#include "tests/render/fixture.h"

#include "render/color/terminal.h"
#include "render/display/ink.h"
#include "tests/support/terminal.h"

static hx_rgb grey(uint32_t byte)
{
    return byte * 0x010101u;
}

static hx_linear linear_grey(double value)
{
    const hx_fixed fixed = (hx_fixed)lround(value * HX_ONE);
    return (hx_linear){{fixed, fixed, fixed}};
}

static void srgb_is_decoded_and_encoded(void **state)
{
    (void)state;
    static const struct {
        uint32_t byte;
        double linear;
    } decoded[] = {{1, 0.000304},  {10, 0.003035},  {11, 0.003347},
                   {64, 0.051269}, {128, 0.215861}, {188, 0.502886}},
      encoded[] = {{0, -1},     {3, 0.001},  {25, 0.01}, {89, 0.1},
                   {118, 0.18}, {137, 0.25}, {188, 0.5}, {255, 9}};
    for (size_t i = 0; i < HX_COUNT(decoded); i++) {
        assert_near(hx_linear_from_rgb(grey(decoded[i].byte)).g, decoded[i].linear * HX_ONE, 0.54);
    }
    for (size_t i = 0; i < HX_COUNT(encoded); i++) {
        assert_int_equal(hx_rgb_from_linear(linear_grey(encoded[i].linear)), grey(encoded[i].byte));
    }
    for (int32_t byte = 0; byte < 256; byte++) {
        const hx_rgb color = hx_rgb_pack(byte, 255 - byte, byte ^ 85);
        assert_int_equal(hx_rgb_from_linear(hx_linear_from_rgb(color)), color);
    }
}

static void luminance_and_contrast_follow_wcag(void **state)
{
    (void)state;
    static const struct {
        hx_rgb fg, bg;
        double luminance, contrast;
    } cases[] = {
        {0xFFFFFF, 0x000000, 1.000000, 21.0000}, {0xFF0000, 0x000000, 0.212600, 5.2520},
        {0x767676, 0xFFFFFF, 0.181164, 4.5422},  {0x0000FF, 0x000000, 0.072200, 2.4440},
        {0x777777, 0xFFFFFF, 0.184475, 4.4781},  {0xFFD700, 0x000000, 0.698609, 14.9722},
        {0x595959, 0x000000, 0.099899, 2.9980},  {0x5A5A5A, 0x000000, 0.102242, 3.0448},
    };
    for (size_t i = 0; i < HX_COUNT(cases); i++) {
        assert_near(hx_luminance(cases[i].fg) / (double)HX_WHITE_LUMINANCE, cases[i].luminance,
                    1e-6);
        assert_near(hx_contrast(cases[i].fg, cases[i].bg) / 65536.0, cases[i].contrast, 1e-4);
    }
    for (uint32_t i = 0; i < 20000; i++) {
        const hx_rgb a = hx_mix(i) >> 8, b = hx_mix(~i) >> 8;
        assert_near(hx_luminance(a), wcag_luminance(a) * HX_WHITE_LUMINANCE, 1);
        assert_near(hx_contrast(a, b) / 65536.0, wcag_contrast(a, b), 5e-5);
    }
}

static hx_measures measure(hx_cell cell)
{
    return hx_frame_measure(&(hx_frame){.columns = 1, .rows = 1, .cells = &cell});
}

static void the_floor_is_met_from_the_right_byte_on(void **state)
{
    (void)state;
    for (uint32_t byte = 0; byte < 256; byte++) {
        const hx_rgb partner = hx_dark_partner(hx_linear_from_rgb(grey(byte)));
        assert_int_equal(partner, grey((uint32_t)lround(255 * wcag_luminance(grey(byte)) / 4)));
        assert_int_equal(measure((hx_cell){grey(byte), partner, '#', 0}).floor_cells, byte >= 0x5C);
        assert_int_equal(measure((hx_cell){grey(byte), 0, '#', 0}).floor_cells, byte >= 0x5A);
        assert_int_equal(measure((hx_cell){byte << 16, 0, '#', 0}).floor_cells, byte >= 183);
        assert_int_equal(measure((hx_cell){byte, 0, '#', 0}).floor_cells, 0);
        assert_int_equal(measure((hx_cell){grey(byte), 0, ' ', 0}).floor_cells, 0);
    }
    assert_int_equal(hx_dark_partner(linear_grey(0.18)), grey(11));
    assert_near(hx_contrast(grey(118), grey(11)) / 65536.0, 4.333, 1e-3);
}

static void mean_luminance_is_weighed_by_ink(void **state)
{
    (void)state;
    assert_int_equal(measure((hx_cell){0xFFFFFF, 0, u'█', 0}).mean_luminance, HX_WHITE_LUMINANCE);
    assert_int_equal(measure((hx_cell){0, 0xFFFFFF, u'▀', 0}).mean_luminance,
                     HX_WHITE_LUMINANCE / 2);
    assert_in_range(measure((hx_cell){0xFFFFFF, 0, '.', 0}).mean_luminance, 1,
                    HX_WHITE_LUMINANCE / 20);
}

static void palette_colors_are_xterms(void **state)
{
    (void)state;
    static const struct {
        hx_rgb color;
        uint32_t index;
    } cases[] = {{0x282629, 235}, {0xFF8700, 208}, {0xEEEEEE, 255},
                 {0x808080, 244}, {0x05060F, 232}, {0x1A120B, 233}};
    for (size_t i = 0; i < HX_COUNT(cases); i++) {
        assert_int_equal(hx_terminal_color(HX_COLOR_256, cases[i].color),
                         xterm_color(cases[i].index));
    }
    for (uint32_t index = 0; index < 256; index++) {
        const hx_cell_color entry = xterm_color(index);
        assert_int_equal(
            hx_terminal_color(index < 16 ? HX_COLOR_16 : HX_COLOR_256, HX_CELL_RGB(entry)), entry);
    }
    for (uint32_t i = 0; i < 5000; i++) {
        const hx_cell_color shown = hx_terminal_color(HX_COLOR_256, hx_mix(i) >> 8);
        assert_in_range(HX_CELL_INDEX(shown), 16, 255);
        assert_int_equal(shown, xterm_color(HX_CELL_INDEX(shown)));
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(srgb_is_decoded_and_encoded),
        cmocka_unit_test(luminance_and_contrast_follow_wcag),
        cmocka_unit_test(the_floor_is_met_from_the_right_byte_on),
        cmocka_unit_test(mean_luminance_is_weighed_by_ink),
        cmocka_unit_test(palette_colors_are_xterms),
    };
    return cmocka_run_group_tests_name("color", tests, NULL, NULL);
}
