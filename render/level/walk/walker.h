/* The walker's state, and the working out of one step. */
#ifndef HX_LEVEL_WALK_WALKER_H
#define HX_LEVEL_WALK_WALKER_H

#include "render/level.h"
#include "render/level/walk/body.h"
#include "render/scene/moment.h"

/* In voxels. */
typedef struct hx_motion {
    hx_stand stand;
    hx_fixed z;          /* of the feet, which are above `stand` in a fall */
    hx_fixed fall_speed; /* a step */
} hx_motion;

struct hx_walker {
    hx_body body;
    hx_motion motion;
    hx_step last;
    hx_moment moment; /* the scene, at the end of the last step */
    hx_scene *before; /* the scene that `last` points into */
    hx_names keys;
    hx_arena key_names;
};

/* Fills in `step`, and gives the motion that it ends with. */
hx_motion hx_walker_plan(const hx_walker *walker, const hx_intent *intent, hx_step *step);
/* The step that ends the fall which `intent` starts, with the whole drop; or else its own. */
void hx_walker_foresee_landing(const hx_walker *walker, const hx_intent *intent, hx_step *step);
/* Adds the player's place to a step that has its time, yaw and pitch. */
void hx_walker_describe(const hx_scene *scene, const hx_motion *motion, hx_step *step);

#endif
