/* The things of a moment, kept so that a frame pays for those near it and not for a whole level. */
#ifndef HX_SCENE_ROSTER_H
#define HX_SCENE_ROSTER_H

#include "render/scene/moment.h"

/* Brings the moment's things up to its scene and time. False if memory is short. */
bool hx_roster_update(hx_moment *moment);
void hx_roster_release(hx_moment *moment);

/* Fills `near` with all that is over or under a box of whole metres, and some other things. */
void hx_roster_find_near(hx_moment *moment, hx_box metres);

#endif
