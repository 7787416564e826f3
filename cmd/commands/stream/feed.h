/* Reading a game's messages from a descriptor into its story, here or on a thread of its own. */
#ifndef HX_CMD_COMMANDS_STREAM_FEED_H
#define HX_CMD_COMMANDS_STREAM_FEED_H

#include "cmd/commands/stream/story.h"
#include "cmd/live/triple.h"
#include "formats/stream.h"

#include <pthread.h>

/* Start the story and the splitter, set the descriptor, and zero the rest, to start. */
typedef struct hx_feed {
    int descriptor;
    hx_splitter splitter;
    hx_story story;
    bool is_drained; /* no more bytes will come */
    bool is_over;    /* nor any more messages */
} hx_feed;

/* Takes one message, or complains of it, or waits a tenth of a second at most for more bytes. */
void hx_feed_step(hx_feed *feed);
void hx_feed_release(hx_feed *feed);

/* The feed as it last stood. */
typedef struct hx_bulletin {
    hx_page page;
    size_t bad_messages;
    hx_error complaint; /* of the last of them */
    bool is_over;
} hx_bulletin;

/* A thread that reads a feed as fast as the game writes, whatever its reader is doing. */
typedef struct hx_relay {
    hx_feed *feed;
    pthread_t thread;
    atomic_bool must_stop;
    hx_triple triple;
    hx_bulletin slots[HX_TRIPLE_SLOTS];
} hx_relay;

/* The feed is the relay's until it is stopped. Stop it only if this succeeds. */
hx_status hx_relay_start(hx_relay *relay, hx_feed *feed, hx_error *err);
/* Never waits. The bulletin lasts until the next call. */
const hx_bulletin *hx_relay_latest(hx_relay *relay);
void hx_relay_stop(hx_relay *relay);
/* Whether the game has ended, and its last tick is on show at the scene's time `time`. */
bool hx_bulletin_is_spent(const hx_bulletin *bulletin, hx_micros time);

#endif
