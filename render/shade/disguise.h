/* Secret doors pass for the wall that they are in. */
#ifndef HX_SHADE_DISGUISE_H
#define HX_SHADE_DISGUISE_H

#include "render/scene/moment.h"

/* The material to draw secret doors in: that of the wall beside the one nearest `eye`, which is in
 * voxels. It is their own if the scene has restyled it, or if there is no such wall. */
hx_material_id hx_disguise_at(const hx_moment *moment, hx_vec3 eye);

#endif
