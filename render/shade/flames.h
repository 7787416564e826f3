/* The flames in view: where each falls on the screen, and its halo. */
#ifndef HX_SHADE_FLAMES_H
#define HX_SHADE_FLAMES_H

#include "render/camera/camera.h"
#include "render/scene/moment.h"

enum { HX_MOST_FLAMES = 64 };

typedef struct hx_flame {
    uint32_t thing;
    hx_fixed x, y;          /* samples */
    hx_fixed depth;         /* voxels */
    hx_fixed hidden_before; /* surfaces nearer than this stand in front of the halo */
    hx_fixed scale;         /* samples to the metre */
    int32_t radius;         /* of the halo, in whole samples */
    int32_t inverse_radius; /* HX_ONE over the exact radius */
    int32_t strength;       /* at the halo's middle, out of 256 */
    hx_rgb color;
} hx_flame;

/* Nearest first. When there are too many, the farthest are dropped. */
typedef struct hx_flames {
    hx_flame items[HX_MOST_FLAMES];
    int32_t count;
    size_t dropped;
} hx_flames;

void hx_flames_find(hx_flames *flames, const hx_moment *moment, const hx_placement *placement);

#endif
