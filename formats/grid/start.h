/* Where the player of a grid world starts, for a map that does not say. */
#ifndef HX_GRID_START_H
#define HX_GRID_START_H

#include "render/hexrender.h"

/* Puts the player in the largest open area, with a good view and clear of threats. `found` is false
 * if there is no floor to stand on. The scene has its other things, and is not finished. */
hx_status hx_choose_start(const hx_scene *scene, hx_thing *player, bool *found, hx_error *err);
/* Turns a player who has a place towards the best view from it. */
hx_status hx_choose_facing(const hx_scene *scene, hx_thing *player, hx_error *err);

#endif
