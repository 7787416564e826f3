/* The pattern is fixed to the screen, and a pixel depends on its own tone alone: nothing crawls,
 * and nothing changes where the world does not. */
#include "render/pixels/dither.h"

#include "render/color/srgb.h"

enum {
    WHITE_LEVEL = 16,
    STOPS = 8,
    DIMMEST_LINE = 20, /* a luma; what is darker is darkness, and shows no shape */
    DIMMEST_FLAT = 40,
    DARK_LEVEL = 1, /* on this or less, a line is white */
};

static const uint8_t thresholds[4][4] = {
    {0, 8, 2, 10}, {12, 4, 14, 6}, {3, 11, 1, 9}, {15, 7, 13, 5}};

/* The levels whose patterns are regular, and the luma at which each starts. */
static const uint8_t levels[STOPS] = {1, 2, 4, 6, 8, 12, 14, WHITE_LEVEL};
static const uint8_t indoors[STOPS] = {28, 38, 49, 61, 73, 92, 112, 135};
static const uint8_t outdoors[STOPS] = {30, 45, 62, 82, 100, 128, 156, 184};
static const uint8_t figures[STOPS] = {34, 34, 44, 62, 62, 88, 120, 120};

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

static int32_t level_of(const uint8_t world[256], const uint8_t figure[256], hx_pigment pigment,
                        hx_rgb color, int32_t grain)
{
    const int32_t luma = hx_rgb_luma(color);
    switch (pigment) {
    case HX_PIGMENT_WORLD:
        return (grain & HX_GRAIN_JOINT) != 0 ? 0 : world[luma];
    case HX_PIGMENT_CONTOUR:
        return world[luma] <= DARK_LEVEL && luma >= DIMMEST_LINE ? WHITE_LEVEL : 0;
    case HX_PIGMENT_FIGURE:
        return figure[luma];
    default:
        return luma >= DIMMEST_FLAT ? WHITE_LEVEL : 0;
    }
}

void hx_dither(const hx_plate *plate, bool daylight, const hx_bitmap *screen, hx_site corner)
{
    uint8_t world[256], figure[256];
    fill_curve(world, daylight ? outdoors : indoors);
    fill_curve(figure, figures);
    const hx_lattice lattice = plate->lattice;
    const hx_tones tones = *plate->tones;
    const uint8_t *pigments = plate->pigments;
    for (int32_t row = 0; row < tones.height; row++) {
        const int32_t y = hx_lattice_y(lattice, row);
        uint8_t *pixels = &screen->pixels[(corner.row + y) * screen->width + corner.column];
        for (int32_t column = 0; column < tones.width; column++) {
            const int32_t sample = row * tones.stride + column, x = hx_lattice_x(lattice, column);
            const int32_t level = level_of(world, figure, (hx_pigment)pigments[sample],
                                           (hx_rgb)tones.color[sample], tones.grain[sample]);
            pixels[x] = pixels[x + lattice.wide] =
                level > thresholds[y & 3][(x >> lattice.wide) & 3];
        }
    }
}
