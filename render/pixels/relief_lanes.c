#include "render/pixels/relief.h"

#include "render/base/lanes.h"

/* Gains are out of 256. */
enum { IMAGE_GAIN = 300, MOST_IMAGE_GAIN = 440, USUAL_ROOT = 400 };

static int32_t image_gain(const hx_paint *paint)
{
    const int32_t root = hx_paint_channel(paint->color, 1);
    return hx_clamp(IMAGE_GAIN + (USUAL_ROOT - root) * 5 / 8, 256, MOST_IMAGE_GAIN);
}

static int32_t gain_of(const hx_stage *stage, const hx_paint *paints, int32_t grain)
{
    /* By hx_face. The sun gives relief enough, and an image has no light of its own. */
    static const int32_t indoors[HX_FACE_MASK + 1] = {226, 226, 282, 282, 226, 256, 256, 256};
    static const int32_t imaged[HX_FACE_MASK + 1] = {236, 236, 316, 316, 180, 256, 256, 256};
    const int32_t material = hx_grain_material(grain);
    const int32_t face = grain >> HX_GRAIN_FACE_SHIFT & HX_FACE_MASK;
    if (stage->lighting->space.materials[material].image != 0) {
        return imaged[face] * image_gain(&paints[material]) >> 8;
    }
    return material == HX_AIR || stage->lighting->atmosphere->daylight ? 256 : indoors[face];
}

void HX_FOR_CPU(hx_relief)(const hx_stage *stage, const hx_paint *paints, hx_tones *tones,
                           hx_tile tile)
{
    int32_t surface = -1, gain = 0;
    for (int32_t y = tile.y; y < tile.y + tile.height; y++) {
        const int32_t *grains = &tones->grain[y * tones->stride + tile.x];
        int32_t *colors = &tones->color[y * tones->stride + tile.x];
        for (int32_t x = 0; x < tile.width; x += HX_LANES) {
            hx_lanes gains = hx_splat(gain);
            if (hx_any(hx_load(&grains[x]) >> HX_GRAIN_FACE_SHIFT != surface)) {
                for (int lane = 0; lane < HX_LANES; lane++) {
                    gains[lane] = gain = gain_of(stage, paints, grains[x + lane]);
                }
                surface = grains[x + HX_LANES - 1] >> HX_GRAIN_FACE_SHIFT;
            }
            const hx_lanes tone = hx_load(&colors[x]);
            hx_lanes color = {0};
            HX_UNROLLED
            for (int shift = 0; shift < 24; shift += 8) {
                color |= hx_at_most(((tone >> shift & 255) * gains) >> 8, 255) << shift;
            }
            hx_store(&colors[x], color);
        }
    }
}
