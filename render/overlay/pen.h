/* What every overlay draws with: the frame's clocks and measures, and glyphs laid on the world. */
#ifndef HX_OVERLAY_PEN_H
#define HX_OVERLAY_PEN_H

#include <uchar.h>

#include "render/base/hash.h"
#include "render/canvas/canvas.h"
#include "render/color/srgb.h"

typedef struct hx_pen {
    hx_canvas *canvas;
    const hx_scene *scene;
    const hx_view *view;
    hx_space space;
    hx_micros now;
    int32_t clock; /* sixtieths, for ambient animation: 0 when motion is reduced */
    int32_t blink; /* the same, for whatever twinkles: 0 also when nothing may flicker */
    hx_fixed unit_m;
    hx_fixed metre;           /* in voxels */
    hx_fixed spacing, spread; /* a sample's width in voxels, and 256 times its growth with depth */
} hx_pen;

/* A glyph to be laid on the world. */
typedef struct hx_dab {
    char16_t glyph;
    hx_rgb color;
    hx_fixed strength; /* 0 leaves it the colour of the world behind it */
    bool bold;
    hx_owner owner;
} hx_dab;

hx_pen hx_pen_for(hx_canvas *canvas);

/* The width of a sample at a depth, in voxels; at least 1. */
static inline hx_fixed hx_pen_footprint(const hx_pen *pen, hx_fixed depth)
{
    return pen->spacing + (hx_fixed)(((int64_t)pen->spread * depth) >> (16 + HX_STEP_BITS)) + 1;
}

/* The glyph itself, or what stands for it where only ASCII may be used. */
char16_t hx_pen_glyph(const hx_pen *pen, char16_t glyph);
/* Draws in a cell, if it shows at that depth. */
void hx_pen_dab(const hx_pen *pen, int32_t column, int32_t row, hx_fixed depth, hx_dab dab);
/* Draws at a point in voxels, if it shows. */
void hx_pen_dab_at(const hx_pen *pen, hx_vec3 point, hx_dab dab);
/* How a colour looks in a light, which is in HX_FULL_LIGHT's units. */
hx_rgb hx_lit_color(hx_linear reflectance, hx_linear light);

/* Rises from 0 to HX_ONE and falls again as `phase` goes through each HX_ONE. */
static inline hx_fixed hx_swell(uint32_t phase)
{
    return HX_ONE - hx_abs((int32_t)(phase % HX_ONE) * 2 - HX_ONE);
}

#endif
