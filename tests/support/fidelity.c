#include "tests/support/fidelity.h"

#include "render/base/fixed.h"

static hx_rgb color_of(hx_cell cell, bool upper)
{
    const hx_fixed ink = cell.glyph == u'▀'   ? upper * HX_ONE
                         : cell.glyph == u'▄' ? !upper * HX_ONE
                                              : hx_glyph_ink(cell.glyph, cell.bold != 0);
    const hx_linear fg = hx_linear_from_rgb(HX_CELL_RGB(cell.fg));
    hx_linear mixed = hx_linear_from_rgb(HX_CELL_RGB(cell.bg));
    for (int i = 0; i < 3; i++) {
        mixed.channel[i] = hx_lerp(mixed.channel[i], fg.channel[i], ink);
    }
    return hx_rgb_from_linear(mixed);
}

static double error_of(hx_cell shown, hx_cell wanted)
{
    double sum = 0;
    for (int half = 0; half < 2; half++) {
        const hx_rgb one = color_of(shown, half == 0), other = color_of(wanted, half == 0);
        for (int shift = 0; shift < 24; shift += 8) {
            const double difference = (double)(one >> shift & 255) - (other >> shift & 255);
            sum += difference * difference;
        }
    }
    return sum;
}

void fidelity_add(fidelity *sums, const test_terminal *terminal, const hx_frame *frame)
{
    for (int32_t row = 0; row < frame->rows; row++) {
        const hx_cell *cells = &frame->cells[row * frame->columns];
        for (int32_t column = 0; column < frame->columns; column++) {
            sums->shown += error_of(terminal_cell(terminal, column, row), cells[column]);
            sums->halved += error_of(cells[column & ~1], cells[column]);
            sums->count += 6;
        }
    }
}
