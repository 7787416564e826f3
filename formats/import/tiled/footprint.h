/* An object's shape, laid over a grid of cells. */
#ifndef HX_IMPORT_TILED_FOOTPRINT_H
#define HX_IMPORT_TILED_FOOTPRINT_H

#include "formats/import/tiled/map.h"

/* Zero it to start. It can be traced again and again. */
typedef struct hx_footprint {
    HX_ARRAY(hx_tiled_point) points; /* Q16 cells */
    HX_ARRAY(int64_t) crossings;
    hx_tiled_point least, most;
    bool is_open; /* a line or a point */
} hx_footprint;

/* `origin` is where the object's own zero lies, and `cell` a cell's size, both in Q16 pixels. A
 * rectangle thinner than a cell is widened to one, so that no wall falls between cells. */
hx_status hx_footprint_trace(hx_footprint *outline, hx_tiled_map *map,
                             const hx_tiled_object *object, hx_tiled_point origin,
                             hx_tiled_point cell);
/* Visits the cells of `area` whose centres it holds, or that its line passes through. */
typedef hx_status hx_cell_visitor(void *context, int32_t x, int32_t y);
hx_status hx_footprint_fill(hx_footprint *outline, hx_tiled_map *map, hx_element blamed,
                            hx_tile_area area, hx_cell_visitor *visit, void *context);
void hx_footprint_release(hx_footprint *outline);

#endif
