#include "render/pixels/mixer.h"

#include "render/color/srgb.h"

enum {
    BLACK,
    WHITE,
    RED,
    CYAN,
    PURPLE,
    GREEN,
    BLUE,
    YELLOW,
    ORANGE,
    BROWN,
    PINK,
    DARK_GREY,
    GREY,
    LIGHT_GREEN,
    LIGHT_BLUE,
    LIGHT_GREY
};

/* Brightness, and how far blue and red are from it. */
typedef struct tint {
    int32_t luma, blue, red;
} tint;

/* The chequers that an artist would use: each is a step on some ramp of one hue. Two colours of
 * opposite hues would average to a grey, and look like dirt. The darker comes first. */
static const uint8_t chequers[][2] = {
    {BLACK, BLUE},        {BLACK, BROWN},       {BLACK, DARK_GREY},       {BLACK, RED},
    {BLUE, DARK_GREY},    {BLUE, PURPLE},       {BLUE, LIGHT_BLUE},       {BROWN, RED},
    {BROWN, DARK_GREY},   {BROWN, ORANGE},      {BROWN, GREEN},           {DARK_GREY, GREY},
    {DARK_GREY, ORANGE},  {DARK_GREY, GREEN},   {DARK_GREY, PURPLE},      {RED, ORANGE},
    {RED, PINK},          {ORANGE, PINK},       {ORANGE, GREY},           {PURPLE, LIGHT_BLUE},
    {PURPLE, PINK},       {GREY, LIGHT_BLUE},   {GREY, LIGHT_GREY},       {GREY, GREEN},
    {GREY, CYAN},         {LIGHT_BLUE, CYAN},   {LIGHT_BLUE, LIGHT_GREY}, {PINK, YELLOW},
    {GREEN, CYAN},        {GREEN, LIGHT_GREEN}, {GREEN, YELLOW},          {LIGHT_GREY, CYAN},
    {LIGHT_GREY, YELLOW}, {LIGHT_GREY, WHITE},  {CYAN, LIGHT_GREEN},      {CYAN, WHITE},
    {YELLOW, WHITE},      {LIGHT_GREEN, WHITE}, {ORANGE, YELLOW},         {BLUE, CYAN},
};

enum { LUMA_WEIGHT = 4, HUE_WEIGHT = 2, FAINT_HUE = 100, CHEQUER_COST = 500, CONTRAST_SHARE = 48 };

static tint tint_of(hx_rgb color)
{
    const int32_t luma = hx_rgb_luma(color);
    return (tint){luma, (hx_rgb_channel(color, 2) - luma) * 3 / 4, hx_rgb_channel(color, 0) - luma};
}

static int32_t distance(tint one, tint other)
{
    const tint apart = {one.luma - other.luma, one.blue - other.blue, one.red - other.red};
    return LUMA_WEIGHT * apart.luma * apart.luma + apart.blue * apart.blue + apart.red * apart.red;
}

/* A wrong hue is worse than a weak or a strong one: tan must not turn pink, nor steel green. */
static int32_t error_of(tint goal, tint shown)
{
    const int64_t turn = goal.blue * shown.red - goal.red * shown.blue;
    const int32_t strength = goal.blue * goal.blue + goal.red * goal.red;
    const int32_t own = shown.blue * shown.blue + shown.red * shown.red;
    return distance(goal, shown) + (int32_t)(HUE_WEIGHT * turn * turn / (strength + FAINT_HUE)) +
           hx_max(own - 2 * strength, 0) / 4;
}

int32_t hx_mixer_distance(int32_t one, int32_t other)
{
    const hx_rgb *palette = hx_display_bitmap(HX_DISPLAY_C64).colors;
    return distance(tint_of(palette[one]), tint_of(palette[other]));
}

hx_blend_pair hx_mixer_search(hx_swatch wanted, unsigned colors, bool may_chequer)
{
    const hx_rgb *palette = hx_display_bitmap(HX_DISPLAY_C64).colors;
    const tint goal = {(wanted >> 10) * 255 / 31, (wanted >> 5 & 31) * 8 - 128,
                       (wanted & 31) * 8 - 128};
    tint tints[HX_MOST_PIXEL_COLORS];
    int32_t least = INT32_MAX, best = 0;
    for (unsigned left = colors; left != 0; left &= left - 1) {
        const int32_t color = __builtin_ctz(left);
        tints[color] = tint_of(palette[color]);
        const int32_t cost = error_of(goal, tints[color]);
        best = cost < least ? color << 4 | color : best;
        least = hx_min(least, cost);
    }
    for (size_t i = 0; may_chequer && i < sizeof chequers / sizeof chequers[0]; i++) {
        const int32_t dark = chequers[i][0], light = chequers[i][1];
        if ((colors >> dark & colors >> light & 1) != 0) {
            const tint one = tints[dark], other = tints[light];
            const tint mean = {(one.luma + other.luma) / 2, (one.blue + other.blue) / 2,
                               (one.red + other.red) / 2};
            const int32_t cost =
                error_of(goal, mean) + CHEQUER_COST + distance(one, other) / CONTRAST_SHARE;
            best = cost < least ? light << 4 | dark : best;
            least = hx_min(least, cost);
        }
    }
    return (hx_blend_pair)best;
}
