/* The guide's state, and the parts that carry out and answer an order. */
#ifndef HX_LEVEL_NARRATE_GUIDE_H
#define HX_LEVEL_NARRATE_GUIDE_H

#include "render/guide.h"
#include "render/level/narrate/ground.h"
#include "render/level/narrate/narrator.h"

/* Why an order came to an end before it was done. */
typedef enum hx_halt {
    HX_NO_HALT,
    HX_HALT_BARRED,
    HX_HALT_THREAT,
    HX_HALT_DEADLY, /* a warning, as is the next */
    HX_HALT_LEDGE,
    HX_HALT_TELEPORT,
    HX_HALT_FATE,
} hx_halt;

typedef struct hx_deed {
    hx_happening_kind kind;
    uint32_t thing;
    bool is_nameless; /* the game hides it */
} hx_deed;

typedef struct hx_warning {
    hx_halt halt;
    hx_vec3 goal_m;  /* of the move that was not made */
    uint32_t killer; /* if it is deadly */
    hx_fixed drop_m; /* if it is a ledge */
} hx_warning;

typedef struct hx_way {
    const hx_entrance *entrance;
    hx_fixed distance_m;
} hx_way;

struct hx_guide {
    const hx_allocator *allocator;
    hx_rooms *rooms;
    hx_walker *walker;
    hx_narrator *narrator;
    hx_step_watcher watcher;
    hx_micros observed_time;
    hx_vec3 start_m;
    uint32_t facing; /* quarter turns from north */

    int32_t *room_numbers; /* for each room, 0 until it is visited; then its number, or -1 for a
                              passage */
    bool *known_rooms, *described_rooms;
    int32_t rooms_numbered, room;
    HX_ARRAY(hx_way) ways;
    HX_ARRAY(uint32_t) items;

    /* As last told. */
    hx_ground sides[4];
    int32_t told_room, told_exit;
    hx_warning warning;

    /* The order in hand. */
    hx_listener listener;
    hx_error *err;
    hx_halt halt;
    hx_warning waived; /* the warning that the order before it was given */
    hx_fixed walked_m;
    HX_ARRAY(hx_deed) deeds;
};

static inline const hx_step *hx_guide_now(const hx_guide *guide)
{
    return hx_walker_last_step(guide->walker);
}

/* ---- moves.c. Each ends early, or does nothing, once `halt` is set. ---- */

/* Lets the narrator take in the last step, unless it has. */
hx_status hx_guide_observe(hx_guide *guide);
/* Straight to a place that is about a metre away at most. */
hx_status hx_guide_advance(hx_guide *guide, hx_vec3 goal_m);
/* To the last point of a route that leaps. */
hx_status hx_guide_leap(hx_guide *guide, hx_vec3 goal_m);
/* One step of time without moving. */
hx_status hx_guide_stand(hx_guide *guide, bool leave);
/* One metre, or else opens the door that is there. */
hx_status hx_guide_pace(hx_guide *guide, uint32_t quarter);

/* ---- travel.c. Each sets `refusal` if it does not set out. ---- */

hx_status hx_guide_go(hx_guide *guide, const char *target, const char **refusal);
hx_status hx_guide_explore(hx_guide *guide, const char **refusal);
/* Fills `ways`, nearest first, with the entrances that lead out of the player's room or, for
 * `unexplored`, out of any visited room into one that is not. */
hx_status hx_guide_list_ways(hx_guide *guide, bool unexplored);

/* ---- answers.c ---- */

/* Fills in the time. */
hx_status hx_guide_say(hx_guide *guide, hx_remark remark);
hx_status hx_guide_say_plainly(hx_guide *guide, const char *event, const char *lead);
hx_status hx_guide_tell_warning(hx_guide *guide);
hx_status hx_guide_tell_deeds(hx_guide *guide);
hx_status hx_guide_tell_exit(hx_guide *guide);
hx_status hx_guide_tell_items(hx_guide *guide);

/* ---- surroundings.c ---- */

hx_status hx_guide_tell_facing(hx_guide *guide);
/* What is different around the player since it was last told. */
hx_status hx_guide_tell_changes(hx_guide *guide, uint32_t heading);
hx_status hx_guide_tell_barrier(hx_guide *guide, uint32_t quarter);
/* How far it is that way to the first thing that is not open floor. */
hx_status hx_guide_tell_range(hx_guide *guide, uint32_t quarter);
hx_status hx_guide_tell_room(hx_guide *guide, bool in_full);
hx_status hx_guide_tell_ways(hx_guide *guide, bool all, size_t *count);
hx_status hx_guide_tell_position(hx_guide *guide);

#endif
