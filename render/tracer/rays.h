/* A tile's rays, a vector at a time, as the parts of the tracer share them. */
#ifndef HX_TRACER_RAYS_H
#define HX_TRACER_RAYS_H

#include "render/tracer/crossings_lanes.h"
#include "render/tracer/tracer.h"

typedef struct hx_tile_rays {
    const hx_trace *trace;
    hx_tile tile;
    int32_t row_vectors;
    /* The rest run row by row through the tile. */
    hx_crossings (*crossings)[3];
    hx_lanes *times; /* of the nearest opaque voxel so far */
    hx_lanes *stretch_counts;
    hx_stretch (*stretches)[HX_MOST_STRETCHES]; /* for each ray, in no order */
    bool has_stretches;
} hx_tile_rays;

/* Finds `times` and `stretches` from the trace's tree. */
void HX_FOR_CPU(hx_sweep_tree)(hx_tile_rays *rays);

#endif
