/* Making views from a place, a heading and a field of view. */
#ifndef HX_CAMERA_LENS_H
#define HX_CAMERA_LENS_H

#include "render/query/view.h"

/* Unit vectors. */
typedef struct hx_basis {
    hx_vec3 right, up, forward;
} hx_basis;

/* The picture's size in samples, which are square. */
typedef struct hx_film {
    int32_t width, height;
} hx_film;

hx_basis hx_basis_facing(hx_angle yaw, hx_angle pitch);

/* The tangent of half the horizontal field of view, narrowed if a tall picture would otherwise
 * take in too much from top to bottom. */
hx_fixed hx_lens_spread(hx_film film, hx_angle fov);

hx_view hx_lens_perspective(hx_film film, hx_vec3 eye, hx_basis basis, hx_fixed spread);
/* `spacing` is the voxels from one sample to the next. */
hx_view hx_lens_parallel(hx_film film, hx_vec3 centre, hx_basis basis, hx_fixed spacing);

#endif
