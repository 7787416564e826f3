#include "render/frame/samples.h"

#include "render/base/memory.h"

enum { ARRAYS_A_SURFACE = 14 };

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
    surfaces->sector = hx_planes_take(planes);
    surfaces->normal = hx_planes_take(planes);
    surfaces->u = hx_planes_take(planes);
    surfaces->v = hx_planes_take(planes);
}

bool hx_samples_init(hx_samples *samples, const hx_allocator *allocator, int32_t width,
                     int32_t height)
{
    const int32_t stride = (width + HX_ROW_ALIGNMENT - 1) / HX_ROW_ALIGNMENT * HX_ROW_ALIGNMENT;
    hx_planes planes;
    *samples = (hx_samples){.width = width, .height = height, .stride = stride};
    samples->memory =
        hx_planes_allocate(&planes, allocator, ARRAYS_A_SURFACE * (1 + HX_MAX_LAYERS) + 2,
                           (size_t)stride * (size_t)height);
    if (samples->memory == NULL) {
        return false;
    }
    samples->column_depths = hx_planes_take(&planes);
    samples->group_layers = hx_planes_take(&planes);
    lay_out(&samples->opaque, &planes);
    for (int layer = 0; layer < HX_MAX_LAYERS; layer++) {
        lay_out(&samples->layers[layer], &planes);
    }
    return true;
}
