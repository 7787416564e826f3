/* Feeling the way, as with a cane: what the next metre holds. */
#ifndef HX_LEVEL_NARRATE_GROUND_H
#define HX_LEVEL_NARRATE_GROUND_H

#include "render/level/walk/walker.h"

/* A secret door is a wall. */
typedef enum hx_ground {
    HX_GROUND_OPEN,
    HX_GROUND_LEDGE, /* a drop that is too high to climb back */
    HX_GROUND_WALL,
    HX_GROUND_DOOR,
    HX_GROUND_LOCKED_DOOR,
    HX_GROUND_BARS,
    HX_GROUND_GLASS,
    HX_GROUND_EDGE, /* of the world */
} hx_ground;

typedef struct hx_pace {
    hx_ground ground;
    /* Unless it is barred: a sidestep that lines the body up with the way, and the pace's end. */
    hx_stand via, to;
} hx_pace;

static inline bool hx_ground_bars(hx_ground ground)
{
    return ground > HX_GROUND_LEDGE;
}

/* One metre north, east, south or west, for quarters 0 to 3. */
hx_vec3 hx_metre_toward(uint32_t quarter);
hx_pace hx_feel_pace(const hx_walker *walker, const hx_stand *from, uint32_t quarter);

#endif
