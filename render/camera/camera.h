/* Placing the camera for a shot. */
#ifndef HX_CAMERA_CAMERA_H
#define HX_CAMERA_CAMERA_H

#include "render/camera/framing.h"
#include "render/scene/atmosphere.h"

/* In voxels. */
typedef struct hx_placement {
    hx_view view;
    hx_camera camera;
    bool framed; /* the whole world is shown from outside, and there is no player */
    bool eye_moved;
    hx_vec3 feet, eye; /* the player's */
    hx_basis gaze;
    hx_fixed near; /* the depth at which fog and the density ramp start */
} hx_placement;

typedef struct hx_rig {
    const hx_scene *scene;
    hx_space space;
    const hx_atmosphere *atmosphere;
    hx_film film;
    hx_outline *outline; /* kept from shot to shot, and traced when first needed */
    const hx_allocator *allocator;
} hx_rig;

hx_status hx_camera_place(const hx_rig *rig, const hx_shot *shot, hx_placement *placement,
                          hx_error *err);

#endif
