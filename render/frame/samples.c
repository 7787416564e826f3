#include "render/frame/samples.h"

#include "render/base/fixed.h"
#include "render/base/memory.h"

#include <string.h>

enum { ARRAYS_A_SURFACE = 10 };

static void lay_out(hx_surfaces *surfaces, hx_planes *planes)
{
    surfaces->depth = hx_planes_take(planes);
    surfaces->material = hx_planes_take(planes);
    surfaces->identity = hx_planes_take(planes);
    for (int i = 0; i < 3; i++) {
        surfaces->position[i] = hx_planes_take(planes);
        surfaces->light[i] = hx_planes_take(planes);
    }
    surfaces->thickness = hx_planes_take(planes);
}

bool hx_samples_init(hx_samples *samples, const hx_allocator *allocator, int32_t width,
                     int32_t height)
{
    const int32_t stride = (width + HX_ROW_ALIGNMENT - 1) / HX_ROW_ALIGNMENT * HX_ROW_ALIGNMENT;
    hx_planes planes;
    *samples = (hx_samples){.width = width, .height = height, .stride = stride};
    samples->memory =
        hx_planes_allocate(&planes, allocator, ARRAYS_A_SURFACE * (1 + HX_MAX_LAYERS) + 1,
                           (size_t)stride * (size_t)height);
    if (samples->memory == NULL) {
        return false;
    }
    samples->group_layers = hx_planes_take(&planes);
    lay_out(&samples->opaque, &planes);
    for (int layer = 0; layer < HX_MAX_LAYERS; layer++) {
        lay_out(&samples->layers[layer], &planes);
    }
    return true;
}

/* From right to left, since no sample's source is to its right. With `kept` a constant, each ten
 * are a shuffle. */
static inline void spread_by(int32_t *row, int32_t count, int32_t kept)
{
    for (int32_t x = count - 1; x >= count / 10 * 10; x--) {
        row[x] = row[x * kept / 10];
    }
    for (ptrdiff_t ten = count / 10 - 1; ten >= 0; ten--) {
        int32_t spread[10];
#pragma GCC unroll 10
        for (int32_t i = 0; i < 10; i++) {
            spread[i] = row[ten * kept + i * kept / 10];
        }
        memcpy(&row[ten * 10], spread, sizeof spread);
    }
}

__attribute__((flatten)) static void spread(int32_t *row, int32_t count, int32_t kept)
{
    _Static_assert(HX_MAX_THINNING == 5, "each amount has a case");
    switch (kept) {
    case 9:
        spread_by(row, count, 9);
        break;
    case 8:
        spread_by(row, count, 8);
        break;
    case 7:
        spread_by(row, count, 7);
        break;
    case 6:
        spread_by(row, count, 6);
        break;
    default:
        spread_by(row, count, 5);
    }
}

static void spread_surfaces(const hx_surfaces *surfaces, int32_t first, int32_t count, int32_t kept)
{
    spread(&surfaces->depth[first], count, kept);
    spread(&surfaces->material[first], count, kept);
    spread(&surfaces->identity[first], count, kept);
    for (int i = 0; i < 3; i++) {
        spread(&surfaces->position[i][first], count, kept);
        spread(&surfaces->light[i][first], count, kept);
    }
}

void hx_samples_widen(hx_samples *samples, int32_t y, int32_t kept)
{
    const int32_t first = y * samples->stride;
    int32_t *groups = &samples->group_layers[first / HX_ROW_ALIGNMENT];
    const int32_t traced = hx_samples_traced(samples, kept);
    int32_t layer_count = 0;
    for (int32_t x = 0; x < traced; x += HX_ROW_ALIGNMENT) {
        layer_count = hx_max(layer_count, groups[x / HX_ROW_ALIGNMENT]);
    }
    spread_surfaces(&samples->opaque, first, samples->stride, kept);
    for (int32_t layer = 0; layer < layer_count; layer++) {
        const hx_surfaces *surfaces = &samples->layers[layer];
        for (int32_t sample = first; sample < first + traced; sample++) {
            surfaces->material[sample] = hx_samples_layer_material(samples, layer, sample);
        }
        spread_surfaces(surfaces, first, samples->stride, kept);
        spread(&surfaces->thickness[first], samples->stride, kept);
    }
    for (int32_t x = samples->stride - HX_ROW_ALIGNMENT; x >= 0; x -= HX_ROW_ALIGNMENT) {
        groups[x / HX_ROW_ALIGNMENT] =
            hx_max(groups[x * kept / 10 / HX_ROW_ALIGNMENT],
                   groups[(x + HX_ROW_ALIGNMENT - 1) * kept / 10 / HX_ROW_ALIGNMENT]);
    }
}
