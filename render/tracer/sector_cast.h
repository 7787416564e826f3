/* Casting a sector world a ray at a time, which suits any view. */
#ifndef HX_TRACER_SECTOR_CAST_H
#define HX_TRACER_SECTOR_CAST_H

#include "render/query/sector_ray.h"
#include "render/tracer/tracer.h"

void hx_cast_sectors(const hx_trace *trace, hx_tile tile);

/* Writes all but the light of one sample. */
void hx_store_sector_hit(const hx_world *world, hx_ray ray, const hx_sector_hit *hit,
                         const hx_surfaces *surfaces, int32_t sample);

#endif
