/* The pattern is fixed to the screen, and a pixel depends on its own tone alone: nothing crawls,
 * and nothing changes where the world does not. */
#include "render/pixels/dither.h"

#include "render/base/lanes.h"

enum {
    WHITE_LEVEL = 16,
    STOPS = 7,
    PERIOD = 16,       /* samples after which a row's patterns repeat */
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

HX_INLINE hx_lanes load_bytes(const uint8_t *from)
{
    typedef uint8_t byte_lanes __attribute__((vector_size(HX_LANES), may_alias, aligned(1)));
    return __builtin_convertvector(*(const byte_lanes *)from, hx_lanes);
}

/* As hx_rgb_value. */
HX_INLINE hx_lanes luma_of(hx_lanes color)
{
    const hx_lanes red = color >> 16 & 255, green = color >> 8 & 255, blue = color & 255;
    return hx_greater((77 * red + 150 * green + 29 * blue + 128) >> 8,
                      (hx_greater(red, blue) * 3) >> 3);
}

HX_INLINE hx_lanes level_of(const uint8_t starts[STOPS], hx_lanes pigment, hx_lanes luma,
                            hx_lanes grain)
{
    hx_lanes world = {0};
    HX_UNROLLED
    for (int stop = 0; stop < STOPS; stop++) {
        world = hx_greater(world, (luma >= starts[stop]) & levels[stop]);
    }
    const hx_lanes is_white = ((pigment == HX_PIGMENT_GLINT) & (luma >= DIMMEST_LINE)) |
                              ((pigment == HX_PIGMENT_FLAT) & (luma >= DIMMEST_FLAT));
    return (world & (pigment == HX_PIGMENT_WORLD) & ((grain & HX_GRAIN_JOINT) == 0)) |
           ((((luma + 1) * WHITE_LEVEL) >> 8) & (pigment == HX_PIGMENT_FIGURE)) |
           (is_white & WHITE_LEVEL);
}

static void dither_row(const hx_plate *plate, const uint8_t starts[STOPS], int32_t row,
                       uint8_t *pixels)
{
    const hx_lattice lattice = plate->lattice;
    const hx_tones *tones = plate->tones;
    const int32_t y = hx_lattice_y(lattice, row), first = row * tones->stride, width = tones->width;
    int32_t dots[PERIOD], dashes[PERIOD], whites[HX_MOST_PIXEL_COLUMNS + HX_LANES];
    for (int32_t column = 0; column < PERIOD; column++) {
        const int32_t x = hx_lattice_x(lattice, column);
        dots[column] = thresholds[y & 3][x >> lattice.wide & 3];
        dashes[column] = ripples[y & 3][(x / 4 + y / 4 * 3) & 3];
    }
    for (int32_t column = 0; column < width; column += HX_LANES) {
        const hx_lanes grain = hx_load(&tones->grain[first + column]);
        const hx_lanes pigment = load_bytes(&plate->pigments[first + column]);
        const hx_lanes level =
            level_of(starts, pigment, luma_of(hx_load(&tones->color[first + column])), grain);
        const hx_lanes is_water =
            (pigment == HX_PIGMENT_WORLD) &
            ((grain >> HX_GRAIN_RAMP_SHIFT & HX_GRAIN_RAMP_MASK) == HX_CLASS_WATER);
        hx_store(&whites[column], -(level > hx_select(is_water, hx_load(&dashes[column % PERIOD]),
                                                      hx_load(&dots[column % PERIOD]))));
    }
    for (int32_t column = 0, x = lattice.x; column < width; column++, x += lattice.step_x) {
        pixels[x] = pixels[x + lattice.wide] = (uint8_t)whites[column];
    }
}

void HX_FOR_CPU(hx_dither)(const hx_plate *plate, bool daylight, const hx_bitmap *screen,
                           hx_site corner)
{
    for (int32_t row = 0; row < plate->tones->height; row++) {
        const int32_t y = corner.row + hx_lattice_y(plate->lattice, row);
        dither_row(plate, daylight ? outdoors : indoors, row,
                   &screen->pixels[y * screen->width + corner.column]);
    }
}
