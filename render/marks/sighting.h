/* A thing that is seen and in the picture. */
#ifndef HX_MARKS_SIGHTING_H
#define HX_MARKS_SIGHTING_H

#include "render/canvas/canvas.h"
#include "render/marks/extent.h"
#include "render/marks/figure.h"
#include "render/sense/sight.h"

/* No body reaches farther to either side than this many times its height. */
enum { HX_WIDEST_REACH = 2 };

typedef struct hx_sighting {
    const hx_thing *state;
    const hx_species *species; /* NULL unless it is an actor */
    hx_owner owner;
    hx_role role;
    uint32_t glyph;
    hx_rgb color;
    uint32_t seed;  /* from its id, so that no other thing's coming or going changes it */
    int32_t level;  /* of the light on it */
    hx_linear cast; /* the light's hue, as a share for each channel */
    hx_bulk bulk;
    int32_t x, y;     /* its feet are at the top of this sample, in the middle */
    hx_fixed size;    /* its standing height in samples; 0 on a plan */
    hx_fixed span;    /* the same, in its posture */
    hx_fixed depth;   /* of its front, in voxels */
    hx_fixed opacity; /* of its body, which fades where it would be a speck or fill the view */
    bool strides, faces_left;
} hx_sighting;

#endif
