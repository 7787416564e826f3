#include "formats/ansi/slide.h"

#include <string.h>

enum {
    FARTHEST = 24,
    /* Differences, summed over a cell's colours, that cost about as much to put right as these. */
    EMPTY_CELL = 60,
    THE_SLIDE = 300,
};

/* Each cell's colours are its upper half's channels, and then its lower half's. */
enum { TONES_A_CELL = 6 };

static void find_tones(const hx_roots *roots, const hx_cell *cells, int32_t count, uint8_t *tones)
{
    for (int32_t i = 0; i < count; i++) {
        const hx_look look = hx_look_of(roots, cells[i], hx_ink_of(cells[i]));
        for (int channel = 0; channel < 3; channel++) {
            tones[i * TONES_A_CELL + channel] = (uint8_t)look.upper[channel];
            tones[i * TONES_A_CELL + 3 + channel] = (uint8_t)look.lower[channel];
        }
    }
}

static int32_t mismatch(const uint8_t *shown, const uint8_t *wanted, int32_t count, int32_t slide)
{
    shown += hx_max(-slide, 0) * TONES_A_CELL;
    wanted += hx_max(slide, 0) * TONES_A_CELL;
    int32_t sum = 0;
    for (int32_t i = 0; i < (count - hx_abs(slide)) * TONES_A_CELL; i++) {
        sum += __builtin_abs(shown[i] - wanted[i]);
    }
    /* Cells that slide off the end are judged as the rest were. */
    return (int32_t)((int64_t)sum * count / (count - hx_abs(slide))) + hx_abs(slide) * EMPTY_CELL +
           (slide != 0) * THE_SLIDE;
}

int32_t hx_slide_row(const hx_roots *roots, hx_cell *shown, const hx_cell *wanted, int32_t count)
{
    uint8_t tones[2][HX_MAX_COLUMNS * TONES_A_CELL] = {0};
    find_tones(roots, shown, count, tones[0]);
    find_tones(roots, wanted, count, tones[1]);
    const int32_t reach = hx_min(FARTHEST, count / 4);
    int32_t best = 0, least = INT32_MAX;
    for (int32_t slide = -reach; slide <= reach; slide++) {
        const int32_t cost = mismatch(tones[0], tones[1], count, slide);
        best = cost < least ? slide : best;
        least = hx_min(cost, least);
    }
    const int32_t kept = count - hx_abs(best);
    memmove(shown + hx_max(best, 0), shown + hx_max(-best, 0), (size_t)kept * sizeof *shown);
    memset(shown + (best > 0 ? 0 : kept), 0, (size_t)hx_abs(best) * sizeof *shown);
    return best;
}
