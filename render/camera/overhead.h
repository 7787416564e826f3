/* Views straight down, north up, whose cells are fixed to the world. Lengths are in voxels. */
#ifndef HX_CAMERA_OVERHEAD_H
#define HX_CAMERA_OVERHEAD_H

#include "render/camera/lens.h"

/* The whole of a level, as large as fits, from the height `slice`. */
hx_view hx_overhead_whole(hx_film film, hx_box level, hx_fixed slice);
/* Keeps a place in view, and scrolls only as far as there is more of the level to show. */
hx_view hx_overhead_following(hx_film film, hx_box level, hx_fixed unit_m, hx_vec3 centre);

#endif
