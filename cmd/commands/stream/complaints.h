/* What there is to say about a game's messages. One thread at a time uses it. */
#ifndef HX_CMD_COMMANDS_STREAM_COMPLAINTS_H
#define HX_CMD_COMMANDS_STREAM_COMPLAINTS_H

#include "formats/import.h"
#include "render/base/memory.h"
#include "render/base/names.h"

enum { HX_MOST_HELD_COMPLAINTS = 20 };

/* Zero it to start. */
typedef struct hx_complaints {
    bool holds; /* a picture has the terminal, so they wait for hx_complaints_finish */
    size_t bad_messages;
    hx_error latest; /* of those */
    hx_arena text;
    const char *held[HX_MOST_HELD_COMPLAINTS];
    size_t held_count, dropped;
    hx_names ignored_keys;
} hx_complaints;

void hx_complain_of_message(hx_complaints *complaints, const hx_error *cause);
/* Says once of each key that it is ignored. */
void hx_complain_of_key(hx_complaints *complaints, const hx_stray_key *key);
/* Says what was held back, and releases it. */
void hx_complaints_finish(hx_complaints *complaints);

#endif
