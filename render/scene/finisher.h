/* The state of hx_scene_finish, which a derived scene starts from its parent's. */
#ifndef HX_SCENE_FINISHER_H
#define HX_SCENE_FINISHER_H

#include "render/scene/door.h"

typedef struct hx_track {
    const hx_thing *state; /* the latest; NULL once removed */
    hx_doorway door;
    hx_micros teleport;
    bool taken_over; /* a derived scene's changes replace its parent's ticks */
} hx_track;

typedef struct hx_finisher {
    hx_scene *scene;
    hx_names reserved;
    HX_ARRAY(hx_track) tracks;
    HX_ARRAY(hx_keyframe) keyframes; /* each thing's are in order of time */
    hx_micros tick, previous_tick;
    int64_t door_voxels; /* of every leaf hung so far */
} hx_finisher;

/* Before a derived scene's changes are played: takes the parent's things and their keyframes, and
 * opens a track for each thing that a change names. */
hx_status hx_inherit_things(hx_finisher *work, hx_error *err);
/* After: settles the parent's past edits, and merges the rest with the new ones. */
hx_status hx_inherit_edits(hx_finisher *work, hx_error *err);

/* For a sequel. How many of the things that are over, but have names, it must forget. */
size_t hx_sequel_excess(const hx_scene *scene);
/* Asked of each of the parent's added things in order, with `excess` counting down. */
bool hx_sequel_forgets(const hx_scene *scene, size_t thing, size_t *excess);
/* Once the keyframes are inherited: opens every track, and counts made ids, where they left off. */
hx_status hx_sequel_take_up(hx_finisher *work, hx_error *err);
/* Fails if the world cannot take the edits, which would otherwise show only in drawing. */
hx_status hx_sequel_try_edits(const hx_scene *scene, hx_error *err);

#endif
