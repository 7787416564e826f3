/* The player's lantern. It moves every frame, so it stays out of the light cache. */
#ifndef HX_LIGHT_LANTERN_H
#define HX_LIGHT_LANTERN_H

#include "render/query/space.h"

/* Shadows are kept for the sectors of a level square round the lantern: its east, west, north and
 * south sides in turn, each from its low end. */
enum {
    HX_SECTORS_A_SIDE = 64,
    HX_SECTORS = 4 * HX_SECTORS_A_SIDE,
    HX_CLEARANCE_BITS = 15,
    HX_ALL_CLEAR = (1 << HX_CLEARANCE_BITS) - 1
};

typedef struct hx_lantern {
    hx_vec3 at, forward; /* voxels; a unit vector */
    hx_linear power;     /* all zero for none */
    bool casts_shadows;
    int32_t clearance_shift; /* from a length in voxels to a clearance */
    /* For surfaces below the lantern, then above it: how far light gets towards a sector's side
     * and, in the next bits, along it. */
    int32_t clearances[2 * HX_SECTORS];
} hx_lantern;

/* `off_eye` says that the picture is taken from elsewhere, and so could show the lantern's shadows.
 */
void hx_lantern_aim(hx_lantern *lantern, const hx_space *space, hx_fixed unit_m, hx_ray beam,
                    hx_linear power, bool off_eye);

#endif
