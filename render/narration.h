/* A scene by ear: what is new in it, as remarks for a speech engine and cues for headphones. No
 * frame is drawn, and the same moments always give the same remarks. docs/narration.md has the
 * rules. */
#ifndef HX_NARRATION_H
#define HX_NARRATION_H

#include "render/hexrender.h"

typedef enum hx_priority {
    HX_PRIORITY_THREAT,
    HX_PRIORITY_EXIT,
    HX_PRIORITY_LOOT,
    HX_PRIORITY_FLAVOR,
} hx_priority;

enum { HX_SAY_DIRECTION = 1, HX_SAY_DISTANCE = 2, HX_SAY_PLACE = 3 };

/* Where something is from the player's feet. Only the parts named in `given` are worth saying. */
typedef struct hx_whither {
    unsigned given;
    hx_angle bearing, facing; /* on the compass: towards it, and the way that the player looks */
    hx_fixed distance_m;      /* on the level */
    hx_fixed rise_m;
} hx_whither;

hx_whither hx_whither_of(hx_pose player, hx_vec3 at_m);

enum { HX_MOST_DETAILS = 6 };

/* One thing to say. Text that it lacks is NULL. */
typedef struct hx_remark {
    hx_micros time;
    hx_priority priority;
    const char *event; /* one word, for programs */
    const char *lead;  /* its first words, for people */
    /* The scene's own text. */
    const char *id, *name, *mimics, *tell, *key;
    hx_whither place;
    const char *details[HX_MOST_DETAILS]; /* up to the first NULL */
    size_t others;                        /* like it, but farther off */
    const char *advice;                   /* a closing sentence */
} hx_remark;

/* A remark's text lasts only for the call. */
typedef struct hx_listener {
    hx_status (*hear)(void *context, const hx_remark *remark, hx_error *err);
    void *context;
} hx_listener;

/* A sound, when it first reaches the ear. */
typedef struct hx_cue {
    hx_micros time;
    hx_angle turn;     /* clockwise from straight ahead */
    hx_fixed loudness; /* what is left at the ear, up to 100 */
    bool muffled;      /* it came round a corner or through a grate */
    uint32_t timbre;   /* the same for the same caption */
} hx_cue;

/* It knows things by their ids, so it may be given one scene after another. */
typedef struct hx_narrator hx_narrator;

hx_status hx_narrator_create(const hx_allocator *allocator, hx_narrator **narrator, hx_error *err);
void hx_narrator_destroy(hx_narrator *narrator);

/* Takes in a moment, all round the player. Moments come in order of time, and at most 0.4 s apart
 * if no sound is to be missed. After a failure the narrator can only be destroyed. */
hx_status hx_narrator_observe(hx_narrator *narrator, const hx_scene *scene, const hx_shot *shot,
                              hx_error *err);
/* Says what is due, most urgent first: all news of threats, and the rest at a speaker's pace. */
hx_status hx_narrator_speak(hx_narrator *narrator, hx_listener listener, hx_error *err);
/* Says everything that is waiting. */
hx_status hx_narrator_catch_up(hx_narrator *narrator, hx_listener listener, hx_error *err);
bool hx_narrator_has_news(const hx_narrator *narrator);
/* Past this time, a player who has stood still in the scene since `still_from` notices nothing. */
hx_micros hx_time_of_last_news(const hx_scene *scene, hx_micros still_from);

/* The sounds that were first heard in the last moment. */
const hx_cue *hx_narrator_cues(const hx_narrator *narrator, size_t *count);
/* How many sounds so far were drowned by eight louder ones. */
size_t hx_narrator_drowned_sounds(const hx_narrator *narrator);

#endif
