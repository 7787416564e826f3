/* The chase camera's boom, which gives way to walls and ceilings. */
#ifndef HX_CAMERA_BOOM_H
#define HX_CAMERA_BOOM_H

#include "render/camera/lens.h"
#include "render/query/space.h"

typedef struct hx_boom {
    hx_vec3 end; /* always in plain sight of the eye */
    hx_angle pitch;
} hx_boom;

/* Swings a boom of at most `length` voxels out behind and above an eye. */
hx_boom hx_boom_swing(const hx_space *space, hx_vec3 eye, hx_angle yaw, hx_angle pitch,
                      hx_fixed length);

#endif
