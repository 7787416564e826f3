/* The player's lantern. It moves every frame, so it stays out of the light cache. */
#ifndef HX_LIGHT_LANTERN_H
#define HX_LIGHT_LANTERN_H

#include "render/query/space.h"

typedef struct hx_lantern {
    hx_vec3 at, forward; /* voxels; a unit vector */
    hx_linear power;     /* all zero for none */
} hx_lantern;

/* `off_eye` says that the picture is taken from elsewhere, and so could show the lantern's shadows.
 */
void hx_lantern_aim(hx_lantern *lantern, const hx_space *space, hx_fixed unit_m, hx_ray beam,
                    hx_linear power, bool off_eye);

#endif
