/* The column tracer, for grids. It works on the voxel walk's own times, and so gives exactly the
 * samples that the walk would give for the same view. */
#ifndef HX_TRACER_COLUMN_COLUMN_H
#define HX_TRACER_COLUMN_COLUMN_H

#include "render/tracer/band.h"
#include "render/tracer/column/stacks.h"

/* Every ray of a row crosses the level plane z at `base + z * delta`. */
typedef struct hx_row_crossings {
    int64_t base;
    int32_t delta;
    int32_t size; /* of the direction's z, as the walk holds it */
} hx_row_crossings;

/* What all the bands of a view share. */
typedef struct hx_column_trace {
    hx_space space;
    const hx_stacks *stacks; /* they cover the view */
    hx_row_crossings rows[HX_MOST_SAMPLE_ROWS];
    int32_t rising_rows;
    int32_t rows_a_slope;
} hx_column_trace;

/* What starts at each sample of a band, row by row. */
typedef struct hx_span_starts {
    /* A wall's time or, where the low bits say that the axis is z, a level plane above those. */
    int32_t *surfaces;
    int32_t *materials; /* plus one; 0 where no span starts */
} hx_span_starts;

/* `view` is upright. */
void hx_column_trace_aim(hx_column_trace *trace, const hx_view *view);

/* Casts a ray for each of the band's columns, and finds its spans in `scratch`, which is as the
 * voxel tracer's. A layer is left with only its material, its thickness, and its time as its depth.
 */
hx_span_starts hx_column_cast(const hx_column_trace *trace, const hx_band *band, int32_t *scratch,
                              hx_stopwatch *watch);

typedef void hx_column_fill(const hx_column_trace *trace, const hx_band *band,
                            hx_span_starts starts);
hx_column_fill hx_column_fill_baseline, hx_column_fill_avx2;

#endif
