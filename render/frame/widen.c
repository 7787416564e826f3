#include "render/frame/widen.h"

#include "render/base/fixed.h"

#include <string.h>

/* From right to left, so that a row can be spread in place. With `kept` a constant, each ten
 * are a shuffle. */
static inline void spread_by(int32_t *to, const int32_t *from, int32_t count, int32_t kept)
{
    for (int32_t x = count - 1; x >= count / 10 * 10; x--) {
        to[x] = from[x * kept / 10];
    }
    for (ptrdiff_t ten = count / 10 - 1; ten >= 0; ten--) {
        int32_t spread[10];
#pragma GCC unroll 10
        for (int32_t i = 0; i < 10; i++) {
            spread[i] = from[ten * kept + i * kept / 10];
        }
        memcpy(&to[ten * 10], spread, sizeof spread);
    }
}

__attribute__((flatten)) static void spread(int32_t *to, const int32_t *from, int32_t count,
                                            int32_t kept)
{
    _Static_assert(HX_MAX_THINNING == 5, "each amount has a case");
    switch (kept) {
    case 9:
        spread_by(to, from, count, 9);
        break;
    case 8:
        spread_by(to, from, count, 8);
        break;
    case 7:
        spread_by(to, from, count, 7);
        break;
    case 6:
        spread_by(to, from, count, 6);
        break;
    default:
        spread_by(to, from, count, 5);
    }
}

static void spread_surfaces(const hx_surfaces *to, const hx_surfaces *from, int32_t first,
                            int32_t count, int32_t kept)
{
    spread(&to->depth[first], &from->depth[first], count, kept);
    spread(&to->material[first], &from->material[first], count, kept);
    spread(&to->identity[first], &from->identity[first], count, kept);
    for (int i = 0; i < 3; i++) {
        spread(&to->position[i][first], &from->position[i][first], count, kept);
        spread(&to->light[i][first], &from->light[i][first], count, kept);
    }
}

void hx_widen_samples(hx_samples *samples, hx_samples *thin, int32_t y, int32_t kept)
{
    const int32_t count = samples->stride, first = y * count;
    const int32_t *groups = &thin->group_layers[first / HX_ROW_ALIGNMENT];
    int32_t most_layers = 0;
    for (int32_t x = 0; x < count; x += HX_ROW_ALIGNMENT) {
        const int32_t layers =
            hx_max(groups[x * kept / 10 / HX_ROW_ALIGNMENT],
                   groups[(x + HX_ROW_ALIGNMENT - 1) * kept / 10 / HX_ROW_ALIGNMENT]);
        samples->group_layers[(first + x) / HX_ROW_ALIGNMENT] = layers;
        most_layers = hx_max(most_layers, layers);
    }
    spread_surfaces(&samples->opaque, &thin->opaque, first, count, kept);
    const int32_t end = first + hx_thin_width(samples, kept);
    for (int32_t layer = 0; layer < most_layers; layer++) {
        const hx_surfaces *to = &samples->layers[layer], *from = &thin->layers[layer];
        for (int32_t sample = first; sample < end; sample++) {
            from->material[sample] = hx_samples_layer_material(thin, layer, sample);
        }
        spread_surfaces(to, from, first, count, kept);
        spread(&to->thickness[first], &from->thickness[first], count, kept);
    }
}

void hx_widen_tones(hx_tones *tones, int32_t y, int32_t kept)
{
    const int32_t first = y * tones->stride;
    spread(&tones->color[first], &tones->color[first], tones->stride, kept);
    spread(&tones->grain[first], &tones->grain[first], tones->stride, kept);
}
