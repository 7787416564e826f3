/* A tile's rays, a vector at a time, as the parts of the tracer share them. */
#ifndef HX_TRACER_RAYS_H
#define HX_TRACER_RAYS_H

#include "render/tracer/crossings_lanes.h"
#include "render/tracer/stretches_lanes.h"

typedef struct hx_tile_rays {
    const hx_trace *trace;
    hx_tile tile;
    int32_t row_vectors;
    hx_crossings rises[HX_TILE_HEIGHT]; /* for each row, along z: a view never rolls */
    /* The rest run row by row through the tile. */
    hx_crossings (*crossings)[2];
    hx_lanes *times;     /* of the nearest opaque voxel so far */
    hx_lanes *materials; /* there, or HX_MIXED_BOX if that is not known */
    hx_stretches *stretches;
    bool has_stretches; /* until it does, they hold nothing that means anything */
} hx_tile_rays;

/* Most tiles see through nothing, and so never touch their stretches. */
HX_INLINE void hx_begin_stretches(hx_tile_rays *rays)
{
    for (int32_t i = 0; !rays->has_stretches && i < rays->row_vectors * rays->tile.height; i++) {
        rays->stretches[i].count = 0;
    }
    rays->has_stretches = true;
}

/* Finds `times`, `materials` and `stretches` from the trace's tree. */
void HX_FOR_CPU(hx_sweep_tree)(hx_tile_rays *rays);

#endif
