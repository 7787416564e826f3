/* From which room, and when, each actor, loot and exit ought to be seen. */
#ifndef HX_LEVEL_ROOMS_WATCH_H
#define HX_LEVEL_ROOMS_WATCH_H

#include "render/level.h"

typedef struct hx_watch {
    hx_micros since; /* when it is first a subject or, if it never is, first there */
    uint32_t thing;
    int32_t room;     /* one that has an entrance; -1 for a threat that no such room can see */
    uint32_t quarter; /* where the room is, along a curve that keeps neighbours together */
    bool from_afar;   /* a threat that cannot be walked to, and is seen from that room */
} hx_watch;

/* The subjects, and the actors on which the game has a verdict. Those of one room are together, in
 * order of time, and those of no room come first. */
const hx_watch *hx_rooms_watches(const hx_rooms *rooms, size_t *count);

/* Whether the three-glance rule applies to a thing in this state, which may be NULL. */
bool hx_is_subject(const hx_scene *scene, const hx_thing *state);

#endif
