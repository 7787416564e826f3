/* A game's messages, one after another: snapshots and ticks, as JSON Lines or binary. */
#ifndef HX_FORMATS_STREAM_H
#define HX_FORMATS_STREAM_H

#include "formats/buffer.h"
#include "formats/import.h"

enum { HX_MAX_MESSAGE_MIB = 64 };

/* Cuts bytes into messages, however they arrive. Zero it, and set the label, to start. */
typedef struct hx_splitter {
    const char *label;
    hx_buffer buffer;
    size_t start, searched; /* of the next message; how much of it is known to hold no newline */
    uint64_t to_skip;       /* of a binary message that is too long */
    bool is_lost;           /* it is looking for the start of any message */
    int64_t line;           /* a binary message counts as one */
    char place[64];         /* the label and the line */
} hx_splitter;

hx_status hx_splitter_add(hx_splitter *splitter, hx_bytes bytes, hx_error *err);
/* Gives the next message, named by its place, or no bytes if more must be added first. It lasts
 * until the splitter's next call. After a failure, go on asking: what was bad has been dropped. */
hx_status hx_splitter_next(hx_splitter *splitter, bool is_at_end, hx_file *message, hx_error *err);
void hx_splitter_release(hx_splitter *splitter);

/* Takes one change, whose strings last only for the call. */
typedef struct hx_change_sink {
    hx_status (*take)(void *context, const hx_change *change, hx_error *err);
    void *context;
} hx_change_sink;

typedef struct hx_tick_terms {
    const hx_scene *scene; /* that it changes; NULL if no snapshot has come */
    const hx_pardon *pardon;
    hx_change_sink sink; /* gets at least one change, and all have the tick's time */
} hx_tick_terms;

/* Reads a tick. A snapshot is only recognised, and left for hx_read_scene. */
hx_status hx_read_message(const hx_file *message, const hx_tick_terms *terms, bool *is_snapshot,
                          hx_error *err);

#endif
