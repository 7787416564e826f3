/* The voxel tracer: fills a tile of the sample buffer. */
#ifndef HX_TRACER_TRACER_H
#define HX_TRACER_TRACER_H

#include "render/query/space.h"
#include "render/query/tree.h"
#include "render/query/view.h"

/* A ray keeps this many of its nearest stretches through boxes. Those past its layers are spares,
 * for when two turn out to be one. */
enum { HX_MOST_STRETCHES = HX_MAX_LAYERS + 1 };

/* One thread's working space, in words for each ray of a tile. The column tracer needs most. */
enum { HX_TRACER_WORDS_A_RAY = 33 };

typedef struct hx_trace {
    hx_space space;
    const hx_view *view;
    const hx_node *tree; /* NULL walks every ray */
    hx_samples *samples;
} hx_trace;

/* `scratch` is aligned to a cache line, and holds HX_TRACER_WORDS_A_RAY words for each ray. */
typedef void hx_cast_tile(const hx_trace *trace, hx_tile tile, int32_t *scratch);
hx_cast_tile hx_cast_tile_baseline, hx_cast_tile_avx2;

#endif
