/* Building a world from a floor plan. */
#ifndef HX_GRID_PLAN_H
#define HX_GRID_PLAN_H

#include "formats/grid/legend.h"
#include "formats/grid/rows.h"

enum { HX_MAX_GRID_HEIGHT = 256 };

/* What the maps of one scene share. */
typedef struct hx_maps {
    hx_legend legend;
    bool has_start;
    hx_thing start; /* the player, held back so that the caller can add to it */
} hx_maps;

typedef struct hx_plan {
    hx_rows rows;
    /* In place of the rows' items: each cell's position in the legend, from 1, or 0 for outside. */
    const uint16_t *cells;
    hx_ivec3 corner; /* the last row's first character, just above the floor */
    int32_t height;  /* in voxels */
    int32_t wall;
    int32_t floor, ceiling; /* or HX_NO_MATERIAL */
    const char *advice;     /* for an unknown character, where the legend cannot be added to */
    hx_status (*charge)(void *payer, hx_box box); /* may refuse a fill; or NULL */
    void *payer;
} hx_plan;

/* Fills the plan's part of the scene's world and adds its things. */
hx_status hx_build_plan(hx_scene *scene, const hx_plan *plan, hx_maps *maps, hx_error *err);
/* How high a torch hangs in a room. */
hx_fixed hx_torch_height(hx_fixed room_m);

/* A plan that is the whole world. Without a floor or a ceiling it gets the usual one. */
typedef struct hx_grid {
    hx_plan plan;
    hx_fixed unit_m;
    bool sky;
} hx_grid;

/* A unit of 0 is a metre. */
hx_grid hx_grid_defaults(hx_fixed unit_m);
/* The nearest whole number that a height can be. */
int32_t hx_grid_voxels(const hx_grid *grid, hx_fixed length_m);
/* Shapes the scene's world, and builds the plan in it. */
hx_status hx_build_grid(hx_scene *scene, hx_grid grid, hx_maps *maps, hx_error *err);

#endif
