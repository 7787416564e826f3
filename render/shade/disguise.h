/* Secret doors pass for the walls that they are in. */
#ifndef HX_SHADE_DISGUISE_H
#define HX_SHADE_DISGUISE_H

#include "render/query/space.h"
#include "render/scene/moment.h"

/* Whether a secret door is shut, and the scene has not given such doors a look of their own. */
bool hx_has_disguises(const hx_moment *moment);
/* Gives each sample of a secret door the material of the wall beside it, if there is one. */
void hx_disguise_tile(const hx_space *space, hx_samples *samples, hx_tile tile);

#endif
