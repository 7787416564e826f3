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

void hx_band_open_layer(const hx_band *band, int32_t layer, int32_t sample)
{
    int32_t *count = &band->samples->group_layers[sample / HX_ROW_ALIGNMENT];
    if (*count > layer) {
        return;
    }
    *count = layer + 1;
    const hx_surfaces *surfaces = &band->samples->layers[layer];
    int32_t *const fields[] = {surfaces->depth, surfaces->material, surfaces->thickness};
    for (size_t i = 0; i < HX_COUNT(fields); i++) {
        memset(&fields[i][sample & -HX_ROW_ALIGNMENT], 0, HX_ROW_ALIGNMENT * sizeof(int32_t));
    }
}
