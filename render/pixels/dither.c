/* The pattern is fixed to the screen, and a pixel depends on its own tone alone: nothing crawls,
 * and nothing changes where the world does not. */
#include "render/pixels/dither.h"

#include "render/color/srgb.h"

enum {
    WHITE_LEVEL = 16,
    STOPS = 7,
    DIMMEST_LINE = 20, /* a luma; what is darker is darkness, and shows no shape */
    DIMMEST_FLAT = 40,
};

static const uint8_t thresholds[4][4] = {
    {0, 8, 2, 10}, {12, 4, 14, 6}, {3, 11, 1, 9}, {15, 7, 13, 5}};

/* Water is drawn in dashes, each four pixels long. */
static const uint8_t ripples[4][4] = {{0, 1, 2, 3}, {10, 11, 8, 9}, {6, 7, 4, 5}, {12, 13, 14, 15}};

/* The levels whose patterns are regular, and the luma at which each starts. */
static const uint8_t levels[STOPS] = {1, 2, 4, 8, 12, 14, WHITE_LEVEL};
static const uint8_t indoors[STOPS] = {32, 44, 57, 78, 108, 134, 160};
static const uint8_t outdoors[STOPS] = {30, 45, 62, 90, 128, 156, 184};

static void fill_curve(uint8_t curve[256], const uint8_t starts[STOPS])
{
    int32_t stop = 0;
    for (int32_t luma = 0; luma < 256; luma++) {
        while (stop < STOPS && luma >= starts[stop]) {
            stop++;
        }
        curve[luma] = stop > 0 ? levels[stop - 1] : 0;
    }
}

static int32_t level_of(const uint8_t curve[256], hx_pigment pigment, hx_rgb color, int32_t grain)
{
    const int32_t luma = hx_rgb_value(color);
    switch (pigment) {
    case HX_PIGMENT_WORLD:
        return (grain & HX_GRAIN_JOINT) != 0 ? 0 : curve[luma];
    case HX_PIGMENT_CONTOUR:
        return 0;
    case HX_PIGMENT_GLINT:
        return luma >= DIMMEST_LINE ? WHITE_LEVEL : 0;
    case HX_PIGMENT_FIGURE:
        return (luma + 1) * WHITE_LEVEL / 256;
    default:
        return luma >= DIMMEST_FLAT ? WHITE_LEVEL : 0;
    }
}

static bool is_water(int32_t grain)
{
    return (grain >> HX_GRAIN_RAMP_SHIFT & HX_GRAIN_RAMP_MASK) == HX_CLASS_WATER;
}

/* These two give sixteen pixels of a row, the leftmost in the lowest bit. */
static uint32_t dots_of(int32_t level, int32_t y, bool wide)
{
    uint32_t pattern = 0;
    for (int32_t i = 0; i < 4; i++) {
        pattern |= level <= thresholds[y & 3][i] ? 0 : wide ? 0x0303u << 2 * i : 0x1111u << i;
    }
    return pattern;
}

static uint32_t dashes_of(int32_t level, int32_t y)
{
    uint32_t pattern = 0;
    for (int32_t i = 0; i < 4; i++) {
        pattern |= level > ripples[y & 3][(i + y / 4 * 3) & 3] ? 0xFu << 4 * i : 0;
    }
    return pattern;
}

/* Shading has few steps, so most samples are like the one before. */
static void dither_row(const hx_plate *plate, const uint8_t curve[256], int32_t row,
                       uint8_t *pixels)
{
    const hx_lattice lattice = plate->lattice;
    const int32_t y = hx_lattice_y(lattice, row), first = row * plate->tones->stride;
    const int32_t *colors = &plate->tones->color[first], *grains = &plate->tones->grain[first];
    const uint8_t *pigments = &plate->pigments[first];
    const int32_t width = plate->tones->width;
    uint64_t last = UINT64_MAX;
    uint32_t pattern = 0;
    for (int32_t column = 0, x = lattice.x; column < width; column++, x += lattice.step_x) {
        const uint64_t tone = (uint64_t)grains[column] << 32 | (uint32_t)pigments[column] << 24 |
                              (uint32_t)colors[column];
        if (tone != last) {
            const hx_pigment pigment = (hx_pigment)pigments[column];
            const int32_t level = level_of(curve, pigment, (hx_rgb)colors[column], grains[column]);
            pattern = pigment == HX_PIGMENT_WORLD && is_water(grains[column])
                          ? dashes_of(level, y)
                          : dots_of(level, y, lattice.wide);
            last = tone;
        }
        pixels[x] = pixels[x + lattice.wide] = pattern >> (x & 15) & 1;
    }
}

void hx_dither(const hx_plate *plate, bool daylight, const hx_bitmap *screen, hx_site corner)
{
    uint8_t curve[256];
    fill_curve(curve, daylight ? outdoors : indoors);
    for (int32_t row = 0; row < plate->tones->height; row++) {
        const int32_t y = corner.row + hx_lattice_y(plate->lattice, row);
        dither_row(plate, curve, row, &screen->pixels[y * screen->width + corner.column]);
    }
}
