/* Where a body can stand. Everything here is in voxels. */
#ifndef HX_QUERY_FOOTING_H
#define HX_QUERY_FOOTING_H

#include "render/query/space.h"

/* An upright box, square from above, that can climb `step`. */
typedef struct hx_build {
    hx_fixed radius, height, step;
} hx_build;

/* Open space over the whole of a body's footprint. */
typedef struct hx_footing {
    hx_fixed floor;   /* the highest ground under any of it */
    hx_fixed water;   /* the surface of the water that lies on the floor, or the floor */
    hx_fixed ceiling; /* one that is too high for the body to meet may be given as lower */
} hx_footing;

/* Finds the lowest room for a body whose feet are at `feet`, or up to `rise` higher. False if there
 * is none, or there is no floor anywhere under it. */
bool hx_space_footing(const hx_space *space, const hx_build *build, hx_vec3 feet, hx_fixed rise,
                      hx_footing *footing);
/* Raises `feet` on to the first thing, at or above them, that stops a body. False if none does. */
bool hx_space_next_ground(const hx_space *space, const hx_build *build, hx_vec3 *feet);
/* What is left of a level move that a slanting wall stops, once it is turned along that wall. False
 * if no such wall is in the way, as among voxels it never is. */
bool hx_space_deflect(const hx_space *space, const hx_build *build, hx_vec3 feet, hx_vec3 *move);

#endif
