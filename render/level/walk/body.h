/* How the player's body moves and what it touches: the rules that the walker and the room finder
 * share. Everything here is in voxels. */
#ifndef HX_LEVEL_WALK_BODY_H
#define HX_LEVEL_WALK_BODY_H

#include "render/query/footing.h"
#include "render/scene/door.h"

typedef struct hx_body {
    hx_build build;
    hx_fixed draught; /* how far under the surface a swimmer's feet are */
    hx_fixed grasp;   /* how far away loot and exits can be touched */
    hx_fixed danger;  /* and how far away an actor can touch it */
} hx_body;

typedef struct hx_stand {
    hx_vec3 feet; /* at rest: on the floor, or afloat */
    hx_footing footing;
} hx_stand;

hx_body hx_body_of(const hx_scene *scene);
hx_vec3 hx_in_metres(const hx_scene *scene, hx_vec3 voxels);

/* Where a body comes to rest from `feet`, or from up to `rise` above. */
bool hx_body_rest(const hx_body *body, const hx_space *space, hx_vec3 feet, hx_fixed rise,
                  hx_stand *stand);
/* The same, at the nearest place within a few body widths that has room. */
bool hx_body_settle(const hx_body *body, const hx_space *space, hx_vec3 feet, hx_stand *stand);
/* Where it comes to rest after moving to (x, y), up a step or down any drop. No wall may fit
 * between the two places. */
bool hx_body_shift(const hx_body *body, const hx_space *space, const hx_stand *from, hx_fixed x,
                   hx_fixed y, hx_stand *to);

/* Where it arrives, if going between two places takes it through a teleport that has room. */
bool hx_body_teleport(const hx_body *body, const hx_space *space, hx_vec3 from, hx_vec3 to,
                      hx_stand *arrival);

/* Whether a thing, `height` tall with its feet at `at`, is within `range` on the level, no higher
 * than an outstretched arm, and behind nothing that stops a body. */
bool hx_body_touches(const hx_body *body, const hx_space *space, hx_vec3 feet, hx_vec3 at,
                     hx_fixed height, hx_fixed range);
/* The voxels that it is in. */
hx_box hx_body_box(const hx_body *body, hx_vec3 feet);
/* Whether some of it is where a door's leaf goes. */
bool hx_body_is_in_doorway(const hx_body *body, const hx_scene *scene, hx_vec3 feet,
                           const hx_doorway *way);

/* On the level. Saturates. */
static inline hx_fixed hx_level_distance(hx_vec3 from, hx_vec3 to)
{
    to.z = from.z;
    return hx_vec3_length(hx_vec3_subtract(to, from));
}

#endif
