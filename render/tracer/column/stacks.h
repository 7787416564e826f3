/* A grid as the column tracer sees it: for each cell, a stack of runs of one material. Cells that
 * are alike share a stack, so a ray passes over them with one comparison each. */
#ifndef HX_TRACER_COLUMN_STACKS_H
#define HX_TRACER_COLUMN_STACKS_H

#include "render/query/space.h"

/* Heights that no ray reaches. */
enum { HX_STACK_BOTTOM = INT16_MIN, HX_STACK_TOP = INT16_MAX };

/* A stack's runs go from the top down, and the last ends at HX_STACK_BOTTOM. */
typedef struct hx_stack_run {
    int16_t top, bottom;
    hx_material_id material;
} hx_stack_run;

/* The cells over one chunk's ground. */
typedef struct hx_plot {
    uint32_t first_runs[HX_CHUNK_ROWS];
    hx_stack_run runs[];
} hx_plot;

/* Zero it, and set the allocator, to start. */
typedef struct hx_stacks {
    const hx_allocator *allocator;
    hx_plot **plots; /* x runs fastest; NULL until a view wants it */
    size_t plot_count;
    hx_stack_run outside;
    HX_ARRAY(hx_stack_run) spare;
} hx_stacks;

/* Builds the plots that a box of voxels touches. */
hx_status hx_stacks_cover(hx_stacks *stacks, const hx_world *world, hx_box wanted, hx_error *err);
void hx_stacks_forget(hx_stacks *stacks, const hx_world *world, hx_box changed);
/* Leaves it ready for another world. */
void hx_stacks_release(hx_stacks *stacks);

#endif
