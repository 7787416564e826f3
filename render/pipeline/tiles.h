/* The tiles that the stages work on. Their edges depend only on the picture's size. */
#ifndef HX_PIPELINE_TILES_H
#define HX_PIPELINE_TILES_H

#include "render/frame/widen.h"
#include "render/pipeline/renderer.h"

static inline int32_t hx_tiles_across(const hx_samples *samples)
{
    return (samples->stride + HX_TILE_WIDTH - 1) / HX_TILE_WIDTH;
}

/* The tree is swept once for each tile, so taller ones are quicker; but threads need a few to
 * share. */
static inline int32_t hx_tile_height(const hx_samples *samples)
{
    return samples->height > 2 * HX_TILE_HEIGHT ? HX_TILE_HEIGHT : HX_SHORT_TILE_HEIGHT;
}

static inline hx_tile hx_tile_at(const hx_samples *samples, int32_t index)
{
    const int32_t x = index % hx_tiles_across(samples) * HX_TILE_WIDTH;
    const int32_t y = index / hx_tiles_across(samples) * hx_tile_height(samples);
    return (hx_tile){x, y, hx_min(HX_TILE_WIDTH, samples->stride - x),
                     hx_min(hx_tile_height(samples), samples->height - y)};
}

static inline int32_t hx_tile_count(const hx_samples *samples)
{
    return ((samples->height - 1) / hx_tile_height(samples) + 1) * hx_tiles_across(samples);
}

/* Thinning leaves the tiles on the right narrower, or with no width at all. */
static inline hx_tile hx_traced_tile(const hx_renderer *renderer, int32_t index)
{
    hx_tile tile = hx_tile_at(&renderer->samples, index);
    tile.width = hx_min(tile.width, hx_thin_width(&renderer->samples, renderer->kept) - tile.x);
    return tile;
}

static inline void hx_for_each_tile(hx_renderer *renderer, hx_task *task, void *context)
{
    hx_workers_run(renderer->workers, task, context, hx_tile_count(&renderer->samples));
}

#endif
