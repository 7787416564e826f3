#include "render/pixels/relief.h"

/* Gains are out of 256. */
enum { IMAGE_GAIN = 300, MOST_IMAGE_GAIN = 440, USUAL_ROOT = 400 };

static int32_t image_gain(const hx_paint *paint)
{
    const int32_t root = hx_paint_channel(paint->color, 1);
    return hx_clamp(IMAGE_GAIN + (USUAL_ROOT - root) * 5 / 8, 256, MOST_IMAGE_GAIN);
}

void hx_relief_apply(const hx_stage *stage, const hx_paint *paints, hx_tones *tones, hx_tile tile)
{
    /* By hx_face. The sun gives relief enough, and an image has no light of its own. */
    static const int32_t gains[3][HX_FACE_MASK + 1] = {{256, 256, 256, 256, 256, 256, 256, 256},
                                                       {226, 226, 282, 282, 226, 256, 256, 256},
                                                       {236, 236, 316, 316, 180, 256, 256, 256}};
    const int32_t *plain = gains[!stage->lighting->atmosphere->daylight];
    const hx_material *materials = stage->lighting->space.materials;
    for (int32_t y = tile.y; y < tile.y + tile.height; y++) {
        const int32_t first = y * tones->stride + tile.x;
        for (int32_t sample = first; sample < first + tile.width; sample++) {
            const int32_t grain = tones->grain[sample], material = hx_grain_material(grain);
            const int32_t face = grain >> HX_GRAIN_FACE_SHIFT & HX_FACE_MASK;
            const int32_t gain = materials[material].image != 0
                                     ? gains[2][face] * image_gain(&paints[material]) >> 8
                                 : material != HX_AIR ? plain[face]
                                                      : 256;
            int32_t color = 0;
            for (int shift = 0; shift < 24; shift += 8) {
                color |= hx_min((tones->color[sample] >> shift & 255) * gain >> 8, 255) << shift;
            }
            tones->color[sample] = color;
        }
    }
}
