/* A band: some whole columns of an upright view. A tracer that works by columns says only where
 * each span of a column starts, and what it shows. The band is then filled row by row, so that
 * every sample is written once. */
#ifndef HX_TRACER_BAND_H
#define HX_TRACER_BAND_H

#include "render/base/stopwatch.h"
#include "render/query/view.h"

enum { HX_BAND_WIDTH = 32, HX_MOST_SAMPLE_ROWS = 2 * HX_MAX_ROWS };

typedef struct hx_band {
    const hx_view *view;
    hx_samples *samples;
    int32_t left, width; /* in whole groups, and so perhaps past the view's right edge */
} hx_band;

/* How many rows a direction's z takes to fall by one. */
static inline int32_t hx_band_rows_a_slope(const hx_view *view)
{
    return (HX_ONE << HX_STEP_BITS) / -view->down.direction.z;
}

/* Takes all see-through layers out of the band. */
void hx_band_clear_layers(const hx_band *band);
/* Gives a sample's group empty layers, up to and including this one. */
void hx_band_add_layers(const hx_band *band, int32_t layer, int32_t sample);

/* Readies a layer of a sample to be written, and its nearer ones. */
static inline void hx_band_open_layer(const hx_band *band, int32_t layer, int32_t sample)
{
    if (band->samples->group_layers[(uint32_t)sample / HX_ROW_ALIGNMENT] <= layer) {
        hx_band_add_layers(band, layer, sample);
    }
}

#endif
