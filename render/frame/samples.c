#include "render/frame/samples.h"

#include "render/base/fixed.h"
#include "render/base/memory.h"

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

/* From right to left, since no sample's source is to its right. */
static void gather(int32_t *plane, const int32_t *sources, int32_t first, int32_t count)
{
#pragma GCC unroll 8
    for (int32_t i = count - 1; i >= 0; i--) {
        plane[first + i] = plane[sources[i]];
    }
}

static void gather_surfaces(const hx_surfaces *surfaces, const int32_t *sources, int32_t first,
                            int32_t count)
{
    gather(surfaces->depth, sources, first, count);
    gather(surfaces->material, sources, first, count);
    gather(surfaces->identity, sources, first, count);
    for (int i = 0; i < 3; i++) {
        gather(surfaces->position[i], sources, first, count);
        gather(surfaces->light[i], sources, first, count);
    }
}

static void widen_layers(hx_samples *samples, const int32_t *sources, int32_t first)
{
    const int32_t count =
        hx_max(samples->group_layers[sources[0] / HX_ROW_ALIGNMENT],
               samples->group_layers[sources[HX_ROW_ALIGNMENT - 1] / HX_ROW_ALIGNMENT]);
    for (int32_t layer = 0; layer < count; layer++) {
        const hx_surfaces *surfaces = &samples->layers[layer];
        gather_surfaces(surfaces, sources, first, HX_ROW_ALIGNMENT);
        gather(surfaces->thickness, sources, first, HX_ROW_ALIGNMENT);
        for (int32_t i = 0; i < HX_ROW_ALIGNMENT; i++) {
            if (layer >= samples->group_layers[sources[i] / HX_ROW_ALIGNMENT]) {
                surfaces->material[first + i] = HX_AIR;
            }
        }
    }
    samples->group_layers[first / HX_ROW_ALIGNMENT] = count;
}

void hx_samples_widen(hx_samples *samples, int32_t y, int32_t traced)
{
    int32_t sources[HX_MAX_COLUMNS + HX_ROW_ALIGNMENT] = {0};
    const int32_t first = y * samples->stride;
    const int32_t step = traced * HX_ONE / samples->width;
    for (int32_t x = 0; x < samples->stride; x++) {
        sources[x] = first + hx_min((x * step + step / 2) >> 16, traced - 1);
    }
    gather_surfaces(&samples->opaque, sources, first, samples->stride);
    for (int32_t x = samples->stride - HX_ROW_ALIGNMENT; x >= 0; x -= HX_ROW_ALIGNMENT) {
        widen_layers(samples, &sources[x], first + x);
    }
}
