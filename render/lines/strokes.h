/* Laying an edge of the world on the picture's cells. Lengths and points are in voxels. */
#ifndef HX_LINES_STROKES_H
#define HX_LINES_STROKES_H

#include "render/lines/lines.h"

typedef struct hx_etcher {
    hx_lines *lines;
    const hx_stage *stage;
    const hx_space *space;
    const hx_view *view;
    hx_projector projector;
    hx_fixed metre;
    hx_fixed focus; /* samples across for each voxel, at a depth of one */
} hx_etcher;

hx_etcher hx_etcher_for(hx_lines *lines, const hx_stage *stage);

static inline hx_fixed hx_in_voxels(const hx_etcher *etcher, hx_fixed metres)
{
    return hx_mul(etcher->metre, metres);
}

typedef enum hx_stroke_kind { HX_STROKE_FRAME, HX_STROKE_LIP, HX_STROKE_RIM } hx_stroke_kind;

typedef struct hx_stroke {
    hx_stroke_kind kind;
    hx_vec3 ends[2];
    /* From each end, a level way along the surface that the line is to lie on, or zero. It is moved
     * half a cell that way, so ends that share a point and a way meet in a corner. */
    hx_vec3 asides[2];
    int32_t raise;   /* half cells upward */
    hx_fixed pivot;  /* the height of the middle of the uprights that it belongs with */
    hx_fixed detail; /* the size of the smallest thing that the line explains */
    hx_fixed weight; /* HX_ONE leaves it as strong as its size and slant allow */
    int32_t surface; /* the identity of the surface that it lies on */
} hx_stroke;

/* The depth past which a stroke with this much detail has faded away. */
hx_fixed hx_stroke_reach(const hx_etcher *etcher, hx_stroke_kind kind, hx_fixed detail);
void hx_stroke_lay(const hx_etcher *etcher, const hx_stroke *stroke);

/* 0 at `from` and HX_ONE at `to`, which is the greater. */
static inline hx_fixed hx_ramp_between(hx_fixed value, hx_fixed from, hx_fixed to)
{
    return hx_div(hx_clamp(value, from, to) - from, hx_max(to - from, 1));
}

#endif
