/* Placing the camera for a shot. */
#ifndef HX_CAMERA_CAMERA_H
#define HX_CAMERA_CAMERA_H

#include "render/camera/framing.h"
#include "render/scene/atmosphere.h"

/* A slice is kept this far above a voxel's underside, so that it never lies in a floor's plane. */
enum { HX_SLICE_GAP = HX_ONE / 64 };

typedef struct hx_plan_cut {
    hx_fixed slice_m;
    hx_angle heading;
    bool has_floor; /* a placement's `near` is the depth of the floor that the plan is of */
} hx_plan_cut;

/* In voxels. */
typedef struct hx_placement {
    hx_view view;
    hx_camera camera;
    bool framed; /* the whole world is shown from outside, and there is no player */
    bool eye_moved;
    hx_vec3 feet, eye; /* the player's */
    hx_basis gaze;
    hx_fixed near;       /* the depth at which fog and the density ramp start */
    bool lantern_hidden; /* nothing in the picture could be lit by it */
    hx_plan_cut plan;    /* for the tactical camera */
} hx_placement;

typedef struct hx_rig {
    const hx_scene *scene;
    hx_space space;
    const hx_atmosphere *atmosphere;
    hx_film film;
    bool shears;         /* a pitch of up to HX_MAX_SHEAR_DEGREES leaves the view upright */
    hx_outline *outline; /* kept from shot to shot, and traced when first needed */
    const hx_allocator *allocator;
} hx_rig;

hx_status hx_camera_place(const hx_rig *rig, const hx_shot *shot, hx_placement *placement,
                          hx_error *err);

#endif
