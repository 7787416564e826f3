/* What a body can do only in a Doom map. Everything here is in voxels. */
#ifndef HX_LEVEL_WALK_DOOM_H
#define HX_LEVEL_WALK_DOOM_H

#include "render/level/walk/body.h"

/* 36 of Doom's units and a little more, since the floor's spots keep clear of walls. */
#define HX_DOOM_PICKUP_M HX_FIXED(1.375)
enum { HX_LONGEST_JUMP_M = 14 };

/* How far a running body has fallen, that many metres past a ledge. */
hx_fixed hx_doom_fall(const hx_scene *scene, hx_fixed flown_m);
/* Whether loot is no higher than Doom's player can take from feet at `z`, with its floor lowered if
 * that can be. */
bool hx_doom_reaches_up(const hx_body *body, const hx_scene *scene, hx_fixed z, hx_vec3 at);
/* Doom's player takes loot through walls. */
bool hx_doom_takes(const hx_body *body, const hx_scene *scene, hx_vec3 feet, hx_vec3 at);
/* Runs to (x, y), over gaps and edging through narrows. False if something stops it, or it would
 * cross a teleporter; otherwise `to` is where it comes down. */
bool hx_doom_run(const hx_body *body, const hx_scene *scene, const hx_space *space,
                 const hx_stand *from, hx_fixed x, hx_fixed y, hx_stand *to);

#endif
