#include "render/display/stark.h"

#include "render/color/srgb.h"

enum { CURVE_STEP = 16, CURVE_POINTS = 256 / CURVE_STEP + 1 };

/* What becomes of every sixteenth luma, on walls and on floors and ceilings. */
static const uint8_t curves[2][CURVE_POINTS] = {
    {0, 4, 72, 112, 138, 158, 174, 188, 200, 210, 219, 227, 234, 240, 246, 251, 255},
    {0, 2, 44, 64, 76, 85, 92, 98, 104, 110, 118, 130, 150, 178, 208, 235, 255},
};

static hx_rgb stark_tone(hx_rgb tone, int32_t grain)
{
    const int32_t ramp = grain >> HX_GRAIN_RAMP_SHIFT & HX_GRAIN_RAMP_MASK;
    const bool level = (grain & HX_GRAIN_LEVEL) != 0;
    const bool is_ground = ramp == HX_CLASS_STONE || ramp == HX_CLASS_EARTH;
    const int32_t luma = hx_rgb_luma(tone);
    const uint8_t *point = &curves[level][luma / CURVE_STEP];
    const int32_t lifted = point[0] + (point[1] - point[0]) * (luma % CURVE_STEP) / CURVE_STEP;
    const int32_t chroma = hx_min(lifted * 256 / hx_max(luma, 1), 320) / (is_ground ? 4 : 1);
    int32_t bytes[3];
    for (int channel = 0; channel < 3; channel++) {
        bytes[channel] =
            hx_clamp(lifted + (hx_rgb_channel(tone, channel) - luma) * chroma / 256, 0, 255);
    }
    return hx_rgb_pack(bytes[0], bytes[1], bytes[2]);
}

void hx_tones_make_stark(hx_tones *tones, hx_tile tile)
{
    int32_t tone = 0, grain = 0, stark = 0; /* the last sample's; most are like it */
    for (int32_t y = tile.y; y < tile.y + tile.height; y++) {
        const int32_t first = y * tones->stride + tile.x;
        for (int32_t sample = first; sample < first + tile.width; sample++) {
            if (tones->color[sample] != tone || tones->grain[sample] != grain) {
                tone = tones->color[sample];
                grain = tones->grain[sample];
                stark = (int32_t)stark_tone((hx_rgb)tone, grain);
            }
            tones->color[sample] = stark;
        }
    }
}
