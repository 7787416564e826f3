/* A scene at one time. Any moment can be asked for, in any order. */
#ifndef HX_SCENE_MOMENT_H
#define HX_SCENE_MOMENT_H

#include "render/base/locator.h"
#include "render/scene/scene.h"

/* A thing at a moment. `at`, `yaw` and `pitch` are interpolated, and replace those of `state`. */
typedef struct hx_presence {
    const hx_thing *state; /* NULL if it is not in the scene then */
    uint32_t thing;        /* its index in the scene */
    hx_vec3 at;
    hx_angle yaw, pitch;
} hx_presence;

hx_presence hx_scene_presence(const hx_scene *scene, size_t thing, hx_micros now);

enum { HX_MOST_CHANGED_BOXES = 16 };

typedef HX_ARRAY(uint32_t) hx_index_list;

/* What lets a moment touch only the things that ticks change; see roster.h. */
typedef struct hx_roster {
    HX_ARRAY(int32_t) places;    /* for each of the scene's things, in the moment's; or -1 */
    hx_index_list ticked, spare; /* into the scene's things */
    size_t ticked_lights;
    size_t shared_things, shared_cues; /* those that no derived scene added */
    hx_locator homes;
    HX_ARRAY(uint64_t) chosen; /* a bit for each place, clear between searches */
} hx_roster;

typedef struct hx_moment {
    hx_scene *scene;
    hx_time time;
    hx_micros now;
    bool paused;
    int32_t played; /* sixtieths of a second that have passed unpaused */
    const hx_world *world;
    const hx_world *given_light;  /* or NULL */
    HX_ARRAY(hx_presence) things; /* those present, in the scene's order */
    /* Places in `things`, in order. */
    hx_index_list cues; /* all but actors, loot, exits, lights, and doors that start as no secret */
    hx_index_list roamers; /* those that ticks change */
    hx_index_list near;    /* see hx_roster_find_near */
    hx_roster roster;
    /* What the last hx_moment_seek changed: everything, or the voxels within some boxes. */
    bool scene_changed;
    bool still_lights_changed; /* perhaps, among those that are not roamers */
    hx_box changed[HX_MOST_CHANGED_BOXES];
    int32_t changed_count;

    hx_world edited; /* the scene's world after `applied_edits`, once there are any */
    size_t applied_edits;
    /* A paged scene's worlds, as read through the moment's own lease. It holds what has been read
     * since the last seek. */
    hx_lease *lease;
    hx_world leased, leased_light;
} hx_moment;

/* Zero a moment to start. It keeps the scene alive until the next one or its release. Going forward
 * in the same scene plays only the new edits, and going to one of the same line (see
 * hx_scene_derive) that is lit and coloured alike changes only the voxels that differ. */
hx_status hx_moment_seek(hx_moment *moment, const hx_scene *scene, hx_time time, hx_error *err);
void hx_moment_release(hx_moment *moment);

#endif
