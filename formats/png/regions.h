/* Gathers changed pixels into clusters: those in touching tiles of 16 by 16 belong together. */
#ifndef HX_FORMATS_PNG_REGIONS_H
#define HX_FORMATS_PNG_REGIONS_H

#include "formats/pictures.h"

typedef struct hx_region_map {
    int32_t columns, rows;
    hx_pixel_region *tiles;
    int32_t *pending;
} hx_region_map;

/* Release the map whether or not this succeeds. */
hx_status hx_region_map_start(hx_region_map *map, hx_picture_size size, hx_error *err);
void hx_region_map_release(hx_region_map *map);
void hx_region_map_add(hx_region_map *map, int32_t x, int32_t y);
/* Empties the map into the diff's `changed` and `regions`. */
void hx_region_map_gather(hx_region_map *map, hx_picture_diff *diff);

#endif
