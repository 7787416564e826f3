/* Casting a sector world with its own ray query, which suits any view. */
#ifndef HX_TRACER_SECTOR_CAST_H
#define HX_TRACER_SECTOR_CAST_H

#include "render/query/sector_ray.h"
#include "render/tracer/tracer.h"

void hx_cast_sectors(const hx_trace *trace, hx_tile tile);

#endif
