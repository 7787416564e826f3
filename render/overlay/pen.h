/* What every overlay draws with: the frame's measures, and glyphs laid on the world. */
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
    bool hazy;       /* glyphs veil the world in their own colour, and cast no shade on it */
    bool from_above; /* the camera is the tactical one */
    hx_fixed metre;  /* in voxels */
    hx_fixed spacing, spread; /* a sample's width in voxels, and 256 times its growth with depth */
    hx_fixed shear;           /* the length of the view's */
    hx_vec3 right, down;      /* the screen's axes */
} hx_pen;

/* A point along the screen's axes and the view's, from the middle of the picture, in voxels. */
typedef struct hx_view_spot {
    int64_t right, down, depth;
} hx_view_spot;

/* A glyph to be laid on the world. */
typedef struct hx_dab {
    char16_t glyph;
    hx_rgb color;
    hx_fixed strength; /* 0 leaves it the colour of the world behind it */
    bool bold;
    hx_owner owner;
} hx_dab;

hx_pen hx_pen_for(hx_canvas *canvas);

/* A plan also shows what is above its slice, unless a ceiling comes between: only that leaves a
 * spot with a depth below zero. */
hx_view_spot hx_pen_spot(const hx_pen *pen, hx_vec3 point);

/* The width of a sample at a depth that is not below zero, in 256ths of a spot's measure. */
static inline int64_t hx_pen_footprint(const hx_pen *pen, int64_t depth)
{
    return ((int64_t)pen->spacing << HX_STEP_BITS) + ((pen->spread * depth) >> 16) + 1;
}

/* Where a spot that is not behind the eye falls, in 256ths of a cell; perhaps far outside. */
typedef struct hx_screen_place {
    int32_t column, row;
} hx_screen_place;

hx_screen_place hx_pen_place(const hx_pen *pen, hx_view_spot spot);
/* Whether any of a ball may be in the picture. */
bool hx_pen_may_see(const hx_pen *pen, hx_view_spot centre, hx_fixed radius);

/* A glyph in an ink on a ground, as the style shows it: a space if it cannot. */
hx_cell hx_pen_cell(const hx_canvas *canvas, char16_t glyph, hx_rgb ink, hx_rgb ground, bool bold);
/* Draws in a cell, if it shows at that depth. */
void hx_pen_dab(const hx_pen *pen, int32_t column, int32_t row, hx_fixed depth, hx_dab dab);
/* Draws at a point in voxels, if it shows. */
void hx_pen_dab_at(const hx_pen *pen, hx_vec3 point, hx_dab dab);
/* The same for a point that may lie on a surface, whose samples could be nearer than it is. */
void hx_pen_dab_on(const hx_pen *pen, hx_vec3 point, hx_dab dab);
/* How a thin thing of some colour looks at a point in voxels. */
hx_rgb hx_pen_lit(const hx_pen *pen, hx_rgb color, hx_vec3 point);

#endif
