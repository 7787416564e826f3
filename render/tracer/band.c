#include "render/tracer/band.h"

void hx_band_clear_layers(const hx_band *band)
{
    const hx_samples *samples = band->samples;
    const int32_t groups = samples->stride / HX_ROW_ALIGNMENT;
    for (int32_t x = band->left; x < band->left + band->width; x += HX_ROW_ALIGNMENT) {
        for (int32_t y = 0; y < band->view->height; y++) {
            samples->group_layers[y * groups + x / HX_ROW_ALIGNMENT] = 0;
        }
    }
}

void hx_band_add_layers(const hx_band *band, int32_t layer, int32_t sample)
{
    const int32_t first = sample & -HX_ROW_ALIGNMENT;
    for (int32_t *count = &band->samples->group_layers[sample / HX_ROW_ALIGNMENT]; *count <= layer;
         ++*count) {
        const hx_surfaces *made = &band->samples->layers[*count];
        int32_t *const zeroed[] = {made->depth,       made->material,    made->thickness,
                                   made->normal,      made->u,           made->v,
                                   made->position[0], made->position[1], made->position[2]};
        for (size_t i = 0; i < HX_COUNT(zeroed); i++) {
            memset(&zeroed[i][first], 0, HX_ROW_ALIGNMENT * sizeof(int32_t));
        }
        for (int32_t i = first; i < first + HX_ROW_ALIGNMENT; i++) {
            made->identity[i] = HX_NO_SURFACE;
            made->sector[i] = HX_NO_SECTOR;
        }
    }
}
