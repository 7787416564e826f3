/* The one judgement of whether an actor, loot or an exit is seen. It needs no frame. */
#ifndef HX_SENSE_SIGHT_H
#define HX_SENSE_SIGHT_H

#include "render/light/lighting.h"

enum {
    HX_DARKNESS_LEVEL = 2, /* nothing is seen in less light than this, unless the game says so */
    HX_AMPLE_LEVEL = 8,    /* more light than this makes nothing plainer */
};

typedef struct hx_observer {
    const hx_scene *scene;
    const hx_lighting *lighting;
    hx_vec3 eye;      /* voxels */
    bool disembodied; /* there is no player, so nothing is out of the line of sight */
} hx_observer;

/* The room that a thing takes up, in voxels. */
typedef struct hx_bulk {
    hx_vec3 middle;
    hx_fixed rise;   /* from its feet to its middle, and from there to its top */
    hx_fixed length; /* its height when it stands up */
} hx_bulk;

typedef struct hx_glimpse {
    bool seen;
    int32_t level; /* of the light on it, up to HX_AMPLE_LEVEL; 0 if it is out of sight */
} hx_glimpse;

hx_role hx_role_of(const hx_scene *scene, const hx_thing *thing);
/* Of an actor, loot or an exit. */
uint32_t hx_glyph_of(const hx_scene *scene, const hx_thing *thing);
/* For the player too. `feet` is in voxels. */
hx_bulk hx_bulk_of(const hx_scene *scene, const hx_thing *thing, hx_vec3 feet);
/* Where the light on it is measured. */
hx_vec3 hx_bulk_heart(const hx_scene *scene, const hx_bulk *bulk);
/* Up to HX_AMPLE_LEVEL. Whatever burns lights itself. */
int32_t hx_light_level_on(const hx_observer *observer, const hx_thing *thing, const hx_bulk *bulk);

/* False if what blocks sight hides all of its middle, top, foot and sides. */
bool hx_is_in_line(const hx_observer *observer, const hx_bulk *bulk);
/* The game's verdict if it gave one. Otherwise a thing is seen when it is in line and out of the
 * darkness. Where the observer faces plays no part, but for the lantern's aim. */
hx_glimpse hx_glimpse_of(const hx_observer *observer, const hx_thing *thing, const hx_bulk *bulk);

/* A plan shows every wall, and so also the loot, exits and doors that are neither secret nor
 * hidden. */
static inline bool hx_is_charted(const hx_thing *thing)
{
    return thing->kind >= HX_THING_LOOT && thing->kind <= HX_THING_DOOR && !thing->secret &&
           thing->visibility != HX_HIDDEN;
}

#endif
