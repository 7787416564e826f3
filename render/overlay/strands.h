/* Straight lines through the world, one cell thick and unbroken. */
#ifndef HX_OVERLAY_STRANDS_H
#define HX_OVERLAY_STRANDS_H

#include "render/overlay/pen.h"

typedef struct hx_strand {
    hx_vec3 from, to; /* voxels */
    hx_rgb color;
    hx_owner owner;
    /* Thicker bands, this many voxels apart and the first at `band_start`; 0 for none. */
    hx_fixed band_pitch, band_start;
} hx_strand;

void hx_strand_draw(const hx_pen *pen, const hx_strand *strand);

#endif
