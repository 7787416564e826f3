#include "render/pixels/vic.h"

#include <string.h>

#include "render/color/srgb.h"

enum { TILE_PIXELS = HX_VIC_TILE_WIDTH * HX_VIC_TILE_HEIGHT, OWN_COLORS = 3, BACKGROUND = 1 << 0 };

enum { MOST_LIFT = 24, GREY_DEPTH = 12, PALE_DEPTH = 44, DEPTH_RELIEF = 6 };

/* Where a tile has too many colours, the world gives way to what is drawn over it. */
static const int32_t weights[] = {[HX_PIGMENT_WORLD] = 1,
                                  [HX_PIGMENT_CONTOUR] = 1,
                                  [HX_PIGMENT_FIGURE] = 6,
                                  [HX_PIGMENT_FLAT] = 12};

/* The palette has few dark colours and no pale ones. So shadows drop to black, what is left is
 * brightened, and every hue is deepened. Factors are out of 256. */
typedef struct grading {
    int32_t black, gain, saturation;
} grading;

typedef struct tile_work {
    hx_swatch swatches[TILE_PIXELS];
    hx_blend_pair pairs[TILE_PIXELS];
    uint8_t pigments[TILE_PIXELS];
    int32_t votes[HX_MOST_PIXEL_COLORS];
} tile_work;

static hx_swatch graded(hx_rgb color, grading grade)
{
    const int32_t luma = hx_rgb_luma(color);
    const int32_t blue = hx_rgb_channel(color, 2) - luma, red = hx_rgb_channel(color, 0) - luma;
    const int32_t value = hx_max(hx_rgb_value(color) - grade.black, 0);
    const int32_t lifted = hx_min(value * grade.gain >> 8, value + MOST_LIFT);
    /* What is nearly grey stays grey. A hue that is deep already is left as it is, or every shade
     * of it would be one colour. */
    const int32_t depth = hx_max(hx_abs(blue), hx_abs(red)), excess = hx_max(depth - PALE_DEPTH, 0);
    const int32_t deepened =
        hx_max(grade.saturation - DEPTH_RELIEF * excess, hx_min(grade.saturation, 256));
    const int32_t saturation =
        deepened * hx_min(lifted, 32) / 32 * hx_min(depth, GREY_DEPTH) / GREY_DEPTH;
    return hx_swatch_of(lifted, blue * saturation / 256, red * saturation / 256);
}

static hx_swatch swatch_at(const hx_plate *plate, int32_t sample, bool daylight)
{
    static const grading worlds[2] = {{16, 360, 580}, {10, 280, 440}};
    static const grading lines[2] = {{40, 230, 300}, {60, 200, 240}};
    static const grading figure = {0, 290, 460}, plain = {0, 256, 256};
    const hx_rgb color = (hx_rgb)plate->tones->color[sample];
    switch (plate->pigments[sample]) {
    case HX_PIGMENT_WORLD:
        return graded(color, worlds[daylight]);
    case HX_PIGMENT_CONTOUR:
        return graded(color, lines[daylight]);
    case HX_PIGMENT_FIGURE:
        return graded(color, figure);
    default:
        return graded(color, plain);
    }
}

static bool may_chequer(uint8_t pigment)
{
    return pigment == HX_PIGMENT_WORLD;
}

static int32_t color_at(hx_blend_pair pair, int32_t pixel)
{
    return pair >> 4 * ((pixel ^ pixel / HX_VIC_TILE_WIDTH) & 1) & 15;
}

/* The colour that would be missed least: few want it, or another is much like it. */
static int32_t least_missed(const tile_work *work, unsigned colors, int32_t *heir)
{
    int64_t least = INT64_MAX;
    int32_t found = 0;
    for (unsigned own = colors & ~(unsigned)BACKGROUND; own != 0; own &= own - 1) {
        const int32_t color = __builtin_ctz(own);
        for (unsigned rest = colors & ~(1u << color); rest != 0; rest &= rest - 1) {
            const int64_t loss =
                (int64_t)work->votes[color] * hx_mixer_distance(color, __builtin_ctz(rest));
            if (loss < least) {
                least = loss;
                found = color;
                *heir = __builtin_ctz(rest);
            }
        }
    }
    return found;
}

static unsigned choose_colors(tile_work *work)
{
    unsigned colors = BACKGROUND;
    for (int32_t pixel = 0; pixel < TILE_PIXELS; pixel++) {
        const int32_t color = color_at(work->pairs[pixel], pixel);
        work->votes[color] += weights[work->pigments[pixel]];
        colors |= 1u << color;
    }
    while (__builtin_popcount(colors) > OWN_COLORS + 1) {
        int32_t heir = 0;
        const int32_t dropped = least_missed(work, colors, &heir);
        work->votes[heir] += work->votes[dropped];
        colors &= ~(1u << dropped);
    }
    return colors;
}

static hx_vic_tile pack(const tile_work *work, unsigned colors)
{
    uint8_t slots[HX_MOST_PIXEL_COLORS] = {0}, own[OWN_COLORS + 1] = {0};
    uint8_t count = 0;
    for (unsigned left = colors; left != 0; left &= left - 1, count++) {
        slots[__builtin_ctz(left)] = count;
        own[count] = (uint8_t)__builtin_ctz(left);
    }
    hx_vic_tile tile = {.screen = (uint8_t)(own[1] << 4 | own[2]), .color = own[3]};
    for (int32_t pixel = 0; pixel < TILE_PIXELS; pixel++) {
        int32_t color = color_at(work->pairs[pixel], pixel);
        if ((colors >> color & 1) == 0) {
            color = color_at(
                hx_mixer_search(work->swatches[pixel], colors, may_chequer(work->pigments[pixel])),
                pixel);
        }
        uint8_t *row = &tile.bitmap[pixel / HX_VIC_TILE_WIDTH];
        *row = (uint8_t)(*row << 2 | slots[color]);
    }
    return tile;
}

static hx_vic_tile make_tile(hx_vic *vic, const hx_plate *plate, int32_t first, bool daylight)
{
    tile_work work = {0};
    int32_t last = -1;
    for (int32_t pixel = 0; pixel < TILE_PIXELS; pixel++) {
        const int32_t sample =
            first + pixel / HX_VIC_TILE_WIDTH * plate->tones->stride + pixel % HX_VIC_TILE_WIDTH;
        work.pigments[pixel] = plate->pigments[sample];
        const int32_t tone = work.pigments[pixel] << 24 | plate->tones->color[sample];
        work.swatches[pixel] =
            tone == last ? work.swatches[pixel - 1] : swatch_at(plate, sample, daylight);
        last = tone;
        work.pairs[pixel] =
            hx_mixer_choose(&vic->mixer, work.swatches[pixel], may_chequer(work.pigments[pixel]));
    }
    return pack(&work, choose_colors(&work));
}

static void show(const hx_vic_tile *tile, uint8_t *pixels, int32_t stride)
{
    const uint8_t colors[] = {0, tile->screen >> 4, tile->screen & 15, tile->color};
    for (int32_t y = 0; y < HX_VIC_TILE_HEIGHT; y++) {
        for (int32_t x = 0; x < HX_VIC_TILE_WIDTH; x++) {
            pixels[y * stride + x] = colors[tile->bitmap[y] >> (6 - 2 * x) & 3];
        }
    }
}

void hx_vic_commit(hx_vic *vic, const hx_plate *plate, bool daylight, const hx_bitmap *screen)
{
    vic->dirty_tiles = 0;
    for (int32_t row = 0; row < HX_VIC_ROWS; row++) {
        for (int32_t column = 0; column < HX_VIC_COLUMNS; column++) {
            const int32_t x = column * HX_VIC_TILE_WIDTH, y = row * HX_VIC_TILE_HEIGHT;
            const hx_vic_tile tile = make_tile(vic, plate, y * plate->tones->stride + x, daylight);
            if (memcmp(&tile, &vic->tiles[row][column], sizeof tile) != 0) {
                vic->tiles[row][column] = tile;
                vic->dirty_tiles++;
                show(&tile, &screen->pixels[y * screen->width + x], screen->width);
            }
        }
    }
}
