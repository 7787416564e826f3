#include "render/marks/figure.h"

#include "render/base/fixed.h"

enum { LEAST_SPAN = 7 }; /* pixels; a full stop does not grow into a boulder */

/* A stroke for each run of pixels, thick enough to join those above and below. */
hx_figure hx_figure_of_glyph(uint32_t glyph, hx_part parts[HX_MOST_PARTS])
{
    const uint16_t *rows = hx_glyph_bitmap(glyph, false);
    int32_t top = HX_FONT_HEIGHT, bottom = 0;
    for (int32_t y = 0; y < HX_FONT_HEIGHT; y++) {
        top = rows[y] != 0 ? hx_min(top, y) : top;
        bottom = rows[y] != 0 ? y : bottom;
    }
    const int32_t span = hx_max(bottom - top + 1, LEAST_SPAN);
    const int8_t radius = (int8_t)(85 / span);
    const int32_t tall = 100 - 2 * radius, wide = tall * 3 / 4;
    hx_figure figure = {.glyph = glyph, .parts = parts, .beat = 12};
    figure.pivots[HX_TRUNK].y = (int8_t)(radius + (bottom - top) * tall / (span - 1) / 2);
    for (int32_t y = top; y <= bottom; y++) {
        const int8_t up = (int8_t)(radius + (bottom - y) * tall / (span - 1));
        for (unsigned left = rows[y]; left != 0;) {
            const int32_t low = __builtin_ctz(left);
            const int32_t high = low + __builtin_ctz(~(left >> low)) - 1;
            left &= ~0u << (high + 1);
            parts[figure.part_count++] = (hx_part){
                .from = {(int8_t)((HX_FONT_WIDTH / 2 - high) * wide / (span - 1)), up, radius},
                .to = {(int8_t)((HX_FONT_WIDTH / 2 - low) * wide / (span - 1)), up, radius},
                .dye = HX_DYE_OWN};
        }
    }
    return figure;
}
