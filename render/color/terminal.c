#include "render/color/terminal.h"

enum { FIRST_CUBE_INDEX = 16, FIRST_GREY_INDEX = 232, GREYS = 24 };

static const hx_rgb sixteen[HX_MOST_CANDIDATES] = {
    0x000000, 0xCD0000, 0x00CD00, 0xCDCD00, 0x0000EE, 0xCD00CD, 0x00CDCD, 0xE5E5E5,
    0x7F7F7F, 0xFF0000, 0x00FF00, 0xFFFF00, 0x5C5CFF, 0xFF00FF, 0x00FFFF, 0xFFFFFF};

static int32_t cube_level(int32_t step)
{
    return step > 0 ? 55 + 40 * step : 0;
}

hx_cell_color hx_indexed_color(uint32_t index)
{
    const int32_t step = (int32_t)index - FIRST_CUBE_INDEX;
    const hx_rgb color =
        index < FIRST_CUBE_INDEX ? sixteen[index]
        : index < FIRST_GREY_INDEX
            ? hx_rgb_pack(cube_level(step / 36), cube_level(step / 6 % 6), cube_level(step % 6))
            : (8 + 10 * (index - FIRST_GREY_INDEX)) * 0x010101U;
    return index << 24 | color;
}

int32_t hx_terminal_candidates(hx_color_depth depth, hx_rgb color,
                               hx_cell_color candidates[HX_MOST_CANDIDATES])
{
    if (depth == HX_COLOR_16) {
        for (uint32_t index = 0; index < HX_MOST_CANDIDATES; index++) {
            candidates[index] = index << 24 | sixteen[index];
        }
        return HX_MOST_CANDIDATES;
    }
    int32_t below[3];
    for (int channel = 0; channel < 3; channel++) {
        below[channel] = hx_clamp((hx_rgb_channel(color, channel) - 55) / 40, 0, 4);
    }
    for (int32_t corner = 0; corner < 8; corner++) {
        const int32_t red = below[0] + corner / 4;
        const int32_t green = below[1] + corner / 2 % 2;
        const int32_t blue = below[2] + corner % 2;
        candidates[corner] = (uint32_t)(FIRST_CUBE_INDEX + 36 * red + 6 * green + blue) << 24 |
                             hx_rgb_pack(cube_level(red), cube_level(green), cube_level(blue));
    }
    const int32_t grey = hx_clamp((hx_rgb_luma(color) - 3) / 10, 0, GREYS - 1);
    candidates[8] = (uint32_t)(FIRST_GREY_INDEX + grey) << 24 | (hx_rgb)(8 + 10 * grey) * 0x010101U;
    return 9;
}

typedef struct chroma {
    int32_t red_green, yellow_blue;
} chroma;

static chroma chroma_of(hx_rgb color)
{
    const int32_t red = hx_rgb_channel(color, 0);
    const int32_t green = hx_rgb_channel(color, 1);
    return (chroma){red - green, ((red + green) / 2 - hx_rgb_channel(color, 2)) * 3 / 4};
}

int32_t hx_color_error(hx_rgb wanted, hx_rgb shown)
{
    const chroma a = chroma_of(wanted);
    const chroma b = chroma_of(shown);
    const int32_t lightness = hx_rgb_luma(wanted) - hx_rgb_luma(shown);
    const int32_t red_green = a.red_green - b.red_green;
    const int32_t yellow_blue = a.yellow_blue - b.yellow_blue;
    const int64_t turn = a.red_green * b.yellow_blue - a.yellow_blue * b.red_green;
    const int32_t off_hue =
        (int32_t)(turn * turn / (a.red_green * a.red_green + a.yellow_blue * a.yellow_blue + 64));
    return 3 * lightness * lightness + red_green * red_green + yellow_blue * yellow_blue +
           2 * off_hue;
}

hx_cell_color hx_terminal_color(hx_color_depth depth, hx_rgb color)
{
    if (depth == HX_COLOR_TRUE) {
        return color;
    }
    hx_cell_color candidates[HX_MOST_CANDIDATES];
    const int32_t count = hx_terminal_candidates(depth, color, candidates);
    hx_cell_color best = 0;
    int32_t least_error = INT32_MAX;
    for (int32_t i = 0; i < count; i++) {
        const int32_t error = hx_color_error(color, HX_CELL_RGB(candidates[i]));
        if (error < least_error) {
            least_error = error;
            best = candidates[i];
        }
    }
    return best;
}
