/* A band: some whole columns of an upright view. A tracer that works by columns says only where
 * each span of a column starts, and what it shows. The band is then filled row by row, so that
 * every sample is written once. */
#ifndef HX_TRACER_BAND_H
#define HX_TRACER_BAND_H

#include "render/base/stopwatch.h"
#include "render/query/view.h"

enum { HX_BAND_WIDTH = 32 };

typedef struct hx_band {
    const hx_view *view;
    hx_samples *samples;
    int32_t left, width; /* in whole groups, and so perhaps past the view's right edge */
} hx_band;

/* Takes all see-through layers out of the band. */
void hx_band_clear_layers(const hx_band *band);
/* Readies a layer of a sample to be written, after all its nearer ones. */
void hx_band_open_layer(const hx_band *band, int32_t layer, int32_t sample);

#endif
