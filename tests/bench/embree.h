/* Embree casting the same primary rays as the renderer. */
#ifndef HX_BENCH_EMBREE_H
#define HX_BENCH_EMBREE_H

#include <embree3/rtcore.h>

#include "render/hexrender.h"

/* A perspective view in voxels: sample (x, y) looks along corner + x * across + y * down. */
typedef struct embree_view {
    float origin[3], corner[3], across[3], down[3];
    float reach;
    int32_t width, height;
} embree_view;

/* The view of the shot that the renderer has prepared. */
embree_view embree_view_of(const hx_renderer *renderer);

/* Release it with rtcReleaseScene. */
RTCScene embree_build(const hx_scene *scene);

/* Writes a depth for each sample, row by row, unless `depths` is NULL, as it is when timed. */
void embree_cast(RTCScene scene, const embree_view *view, float *depths);
/* The CPU seconds that it takes to cast all the views. */
double embree_time(RTCScene scene, const embree_view *views, int32_t count);

#endif
