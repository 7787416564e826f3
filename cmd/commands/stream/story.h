/* The scene that a game's messages add up to. It reads no stream and no clock. */
#ifndef HX_CMD_COMMANDS_STREAM_STORY_H
#define HX_CMD_COMMANDS_STREAM_STORY_H

#include "cmd/commands/stream/complaints.h"
#include "cmd/job/aim.h"
#include "cmd/load/claims.h"

/* One state of the story, with all that drawing it takes. Zero it to start. */
typedef struct hx_page {
    hx_scene *scene; /* NULL until a snapshot has come */
    hx_aim aim;
    hx_micros opening; /* the snapshot's time */
    hx_micros since;   /* the earliest that it can be drawn at */
    hx_micros settled; /* no later tick can change a frame up to this time */
    hx_micros origin;  /* live: the clock's reading at the scene's time 0 */
    uint32_t snapshots;
    uint32_t cuts; /* snapshots that set the time afresh, and did not go on from the one before */
} hx_page;

/* Makes `page` a copy of `other` that holds on to the scene. */
void hx_page_assign(hx_page *page, const hx_page *other);
void hx_page_release(hx_page *page);
/* The scene's time at that reading of the clock. */
hx_micros hx_page_time(const hx_page *page, hx_micros now);

/* Set the fields down to `longest_gap`, and zero the rest, to start. */
typedef struct hx_story {
    const hx_options *options;
    const hx_path *path; /* or NULL */
    hx_claims *claims;
    bool is_drawn;         /* and not only heard */
    bool is_live;          /* ticks are moved from the game's times to when they arrive */
    hx_micros longest_gap; /* between messages; 0 for any */

    hx_page page;
    hx_micros told; /* the game's own time in its last message */
    hx_complaints complaints;
} hx_story;

/* `now` is the clock's reading, which only a live story uses. A failure changes nothing. */
hx_status hx_story_take(hx_story *story, const hx_file *message, hx_micros now, hx_error *err);
/* Starts from a scene's file. */
hx_status hx_story_load(hx_story *story, const char *name, hx_micros now, hx_error *err);
void hx_story_release(hx_story *story);

#endif
