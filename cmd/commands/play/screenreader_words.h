/* Typed commands, as orders for the guide. */
#ifndef HX_CMD_COMMANDS_PLAY_SCREENREADER_WORDS_H
#define HX_CMD_COMMANDS_PLAY_SCREENREADER_WORDS_H

#include "render/guide.h"

enum { HX_LONGEST_COMMAND = 200 }; /* bytes */

typedef enum hx_typed_kind {
    HX_TYPED_NOTHING,
    HX_TYPED_ORDER,
    HX_TYPED_AGAIN,  /* the last order */
    HX_TYPED_REPEAT, /* the last answer */
    HX_TYPED_HELP,
    HX_TYPED_QUIT,
    HX_TYPED_MISTAKE,
} hx_typed_kind;

typedef struct hx_typed {
    hx_typed_kind kind;
    hx_order order;                    /* without its target */
    char text[HX_LONGEST_COMMAND + 1]; /* the target, or what is wrong */
} hx_typed;

hx_typed hx_understand(const char *line);

/* A line each, ending in NULL. */
extern const char *const hx_command_help[];

#endif
