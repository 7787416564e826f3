#include <string.h>

#include "render/base/fixed.h"
#include "render/base/lanes.h"
#include "render/display/cells.h"

/* A key is a tone under a byte of grain. The ramp's number is stored plus one, so that no key is 0;
 * with no colour the step's place holds whether the surface is level. */
enum { TONE_BITS = 24, TONE_MASK = (1 << TONE_BITS) - 1, FIRST_RAMP = 1 << HX_GRAIN_RAMP_SHIFT };

/* Differences in sRGB bytes. Light alone splits a cell only where it falls by several levels: each
 * gentler contour would change a passing cell twice. */
enum { FAINTEST_EDGE = 14, FINE_THRESHOLD = 44 };

static hx_cell work_out(const hx_inks *inks, uint32_t key)
{
    const int32_t grain = (int32_t)(key >> TONE_BITS) - FIRST_RAMP;
    const bool level = inks->style.depth == HX_COLOR_NONE && (grain & 1) != 0;
    return hx_ink_density(inks, key & TONE_MASK, grain | (level ? HX_GRAIN_LEVEL : 0));
}

HX_INLINE const hx_cell *recall(hx_cell_memo *memo, uint32_t key)
{
    struct hx_remembered_cell *entry = &memo->entries[(key * 0x9E3779B1U) >> (32 - HX_MEMO_BITS)];
    if (__builtin_expect(entry->key != key, 0)) {
        *entry = (struct hx_remembered_cell){key, work_out(&memo->inks, key)};
    }
    return &entry->cell;
}

/* The colour that shows a tone flat: that of a cell of air. */
HX_INLINE hx_cell_color flat_color(hx_cell_memo *memo, int32_t tone)
{
    return recall(memo, (uint32_t)tone | (uint32_t)FIRST_RAMP << TONE_BITS)->bg;
}

/* How far apart, in any channel, a cell's samples must be to be shown as halves. Coarse palettes
 * show halves badly, and keep them for strong edges. */
static int32_t split_threshold(hx_style style)
{
    static const int32_t by_depth[] = {[HX_COLOR_TRUE] = FINE_THRESHOLD,
                                       [HX_COLOR_256] = 64,
                                       [HX_COLOR_16] = 110,
                                       [HX_COLOR_NONE] = 256};
    return style.glyphs == HX_GLYPHS_ASCII ? 256 : by_depth[style.depth];
}

typedef struct pairs {
    hx_lanes split, upper_brighter; /* masks */
    hx_lanes bright, dark;
    hx_lanes keys, owners;
} pairs;

HX_INLINE pairs compare_pairs(const hx_tones *tones, int32_t sample, hx_style style,
                              int32_t threshold)
{
    const hx_lanes upper = hx_load(&tones->color[sample]);
    const hx_lanes lower = hx_load(&tones->color[sample + tones->stride]);
    hx_lanes widest = {0};
    hx_lanes balance = {0};
    HX_UNROLLED
    for (int channel = 0; channel < 3; channel++) {
        const hx_lanes difference = ((upper >> 8 * channel) & 255) - ((lower >> 8 * channel) & 255);
        widest = hx_greater(widest, hx_magnitude(difference));
        balance += difference << (channel == 1 ? 2 : channel / 2);
    }
    /* Where samples are this close a cell shows the lower one: a mean would double the colours, and
     * the changes in motion. */
    const hx_lanes grain = hx_load(&tones->grain[sample + tones->stride]);
    const hx_lanes at_edge = (grain ^ hx_load(&tones->grain[sample])) >= HX_GRAIN_JOINT;
    hx_lanes kind = grain & 255;
    if (style.depth == HX_COLOR_NONE) {
        kind = (kind & ~HX_GRAIN_STEP_MASK) - ((grain & HX_GRAIN_LEVEL) != 0);
    }
    const hx_lanes mean = (upper | lower) - (((upper ^ lower) & 0xFEFEFE) >> 1);
    const hx_lanes material = grain >> HX_GRAIN_MATERIAL_SHIFT;
    return (pairs){
        .split =
            widest > hx_select(at_edge,
                               hx_splat(threshold > FINE_THRESHOLD ? threshold : FAINTEST_EDGE),
                               hx_splat(threshold)),
        .upper_brighter = balance >= 0,
        .bright = hx_select(balance >= 0, upper, lower),
        .dark = hx_select(balance >= 0, lower, upper),
        .keys = (threshold > FINE_THRESHOLD ? mean : lower) |
                (hx_lanes)((hx_unsigned_lanes)(kind + FIRST_RAMP) << TONE_BITS),
        .owners = (material != HX_AIR) & (material | (int32_t)HX_OWNER(HX_OWNER_MATERIAL, 0))};
}

/* Every cell is first written whole: a loop of one length has no branch to mispredict. */
HX_INLINE void write_cells(const pairs *cells, int32_t count, hx_cell_memo *memo, hx_cell *out)
{
    HX_INDICES(keys, cells->keys);
    HX_UNROLLED
    for (int32_t lane = 0; lane < count; lane++) {
        out[lane] = *recall(memo, keys.at[lane]);
    }
    for (unsigned split = hx_bits(cells->split) & ((1U << count) - 1); split != 0;) {
        const int lane = hx_take_lane(&split);
        hx_cell halves = {(hx_cell_color)cells->bright[lane], (hx_cell_color)cells->dark[lane],
                          cells->upper_brighter[lane] != 0 ? u'▀' : u'▄', 0};
        if (memo->inks.style.depth != HX_COLOR_TRUE) {
            halves.fg = flat_color(memo, cells->bright[lane]);
            halves.bg = flat_color(memo, cells->dark[lane]);
        }
        if (halves.fg != halves.bg) {
            out[lane] = halves;
        }
    }
}

void HX_FOR_CPU(hx_display_tile)(const hx_inks *inks, const hx_tones *tones, hx_tile tile,
                                 hx_cell_memo *memo, hx_frame *frame)
{
    if (!hx_inks_agree(&memo->inks, inks)) {
        memset(memo, 0, sizeof *memo);
        memo->inks = *inks;
    }
    const hx_style style = inks->style;
    const int32_t threshold = split_threshold(style);
    const int32_t end = hx_min(tile.x + tile.width, tones->width);
    for (int32_t y = tile.y; y < tile.y + tile.height; y += 2) {
        for (int32_t x = tile.x; x < end; x += HX_LANES) {
            const pairs cells = compare_pairs(tones, y * tones->stride + x, style, threshold);
            const int32_t first = y / 2 * frame->columns + x;
            const int32_t count = hx_min(HX_LANES, end - x);
            if (count == HX_LANES) {
                write_cells(&cells, HX_LANES, memo, frame->cells + first);
                hx_store(frame->owners + first, cells.owners);
            } else {
                write_cells(&cells, count, memo, frame->cells + first);
                memcpy(frame->owners + first, &cells.owners, (size_t)count * sizeof *frame->owners);
            }
        }
    }
}
