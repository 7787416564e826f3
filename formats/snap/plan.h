/* Building from a map: a grid's, or one layer's of a voxel world. */
#ifndef HX_SNAP_PLAN_H
#define HX_SNAP_PLAN_H

#include "formats/snap/legend.h"
#include "formats/snap/rows.h"

/* What the maps of one snapshot share. */
typedef struct hx_maps {
    hx_legend legend;
    bool has_start;
    hx_thing start; /* the player, held back so that the `player` key can add to it */
} hx_maps;

typedef struct hx_plan {
    hx_rows rows;
    hx_ivec3 corner; /* the last row's first character, just above the floor */
    int32_t height;  /* in voxels */
    int32_t wall;
    int32_t floor, ceiling; /* or HX_NO_MATERIAL */
} hx_plan;

/* Fills the plan's part of the scene's world and adds its things. */
hx_status hx_build_plan(hx_reader *reader, const hx_plan *plan, hx_maps *maps);

#endif
