/* Playing a scene by ear. The guide takes one order at a time, and answers it in remarks. Time
 * moves only while an order is carried out. */
#ifndef HX_GUIDE_H
#define HX_GUIDE_H

#include "render/level.h"
#include "render/narration.h"

typedef enum hx_verb {
    HX_VERB_STEP, /* so many metres */
    HX_VERB_TURN,
    HX_VERB_WAIT, /* so many seconds */
    HX_VERB_GO,   /* to something that has been found */
    HX_VERB_EXPLORE,
    HX_VERB_LEAVE,
    /* The rest take no time. */
    HX_VERB_LOOK,
    HX_VERB_WHERE,
    HX_VERB_THREATS,
    HX_VERB_EXITS,
    HX_VERB_LOOT,
    HX_VERB_DOORS,
    HX_VERB_ITEMS,
} hx_verb;

enum { HX_MOST_REPEATS = 100 };

typedef struct hx_order {
    hx_verb verb;
    /* Step, turn: quarter turns clockwise from ahead or, by the compass, from north. A step by the
     * compass also turns that way. */
    uint32_t quarters;
    bool by_compass;
    int32_t count;      /* step, wait: from 1 to HX_MOST_REPEATS */
    const char *target; /* go: part of a name, or a kind such as "exit" or "key" */
} hx_order;

/* Is shown the start and every step after it. `see` may be NULL. */
typedef struct hx_step_watcher {
    hx_status (*see)(void *context, const hx_step *step, hx_error *err);
    void *context;
} hx_step_watcher;

typedef struct hx_guide hx_guide;

/* `start` is laid over hx_rooms_start, and its yaw is rounded to a quarter turn. Nothing is said
 * until the first order, which is best a look. */
hx_status hx_guide_create(const hx_scene *scene, hx_pose start, hx_step_watcher watcher,
                          hx_guide **guide, hx_error *err);
void hx_guide_destroy(hx_guide *guide);

/* Every order gets at least one remark, while the player is walking. After a failure the guide can
 * only be destroyed. */
hx_status hx_guide_obey(hx_guide *guide, const hx_order *order, hx_listener listener,
                        hx_error *err);
const hx_step *hx_guide_last_step(const hx_guide *guide);

#endif
