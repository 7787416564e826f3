/* The narrator's state, for its two halves and for the guide. */
#ifndef HX_LEVEL_NARRATE_NARRATOR_H
#define HX_LEVEL_NARRATE_NARRATOR_H

#include "render/level/narrate/notebook.h"
#include "render/overlay/overlays.h"

/* A note in line to be told. */
typedef struct hx_turn {
    hx_note *note;
    hx_fixed distance_m;
} hx_turn;

struct hx_narrator {
    hx_renderer *senses; /* it prepares shots, and never casts a picture's ray */
    hx_notebook book;
    bool leaves_facing_unsaid;
    hx_micros now;
    hx_pose player;

    const char *facing; /* the lead for the player's yaw, which has held since `facing_time` */
    hx_micros facing_time;
    hx_micros busy_until; /* how far the speaker's allowance has been spent */
    HX_ARRAY(hx_turn) line;
    hx_names tells; /* those that have been told, in `tell_texts` */
    hx_arena tell_texts;

    uint64_t sounding[HX_MOST_SOUNDS]; /* what tells apart the sounds of the last moment */
    hx_cue cues[HX_MOST_SOUNDS];
    size_t sounding_count, cue_count, drowning, drowned;
};

/* Whether an actor, loot, exit or door has been found, and is not known to be gone. */
static inline bool hx_note_is_landmark(const hx_note *note)
{
    return note->awareness != HX_ABSENT && note->percept.kind >= HX_THING_ACTOR &&
           note->percept.kind <= HX_THING_DOOR;
}

hx_status hx_narrator_tell_threats(hx_narrator *narrator, hx_listener listener, hx_error *err);
/* Says, news or not, each note that `picks` picks; `count` becomes how many. */
hx_status hx_narrator_list(hx_narrator *narrator, hx_note_test *picks, hx_listener listener,
                           size_t *count, hx_error *err);

#endif
