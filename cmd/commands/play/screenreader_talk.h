/* A game by ear as an exchange of text: a typed line in, and the lines of its answer out. */
#ifndef HX_CMD_COMMANDS_PLAY_SCREENREADER_TALK_H
#define HX_CMD_COMMANDS_PLAY_SCREENREADER_TALK_H

#include "cmd/commands/play/screenreader_words.h"
#include "formats/buffer.h"
#include "formats/narration.h"

/* Set the first two fields, and zero the rest, to start. */
typedef struct hx_talk {
    hx_guide *guide; /* the talk's own, from then on */
    hx_diction diction;
    hx_buffer answer; /* to the last line that had one */
    hx_typed last_order;
    bool is_over;
} hx_talk;

/* The bytes of a reply last until the next one. */
hx_status hx_talk_begin(hx_talk *talk, hx_bytes *reply, hx_error *err);
hx_status hx_talk_reply(hx_talk *talk, const char *line, hx_bytes *reply, hx_error *err);
void hx_talk_release(hx_talk *talk);

#endif
