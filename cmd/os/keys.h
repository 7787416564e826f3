/* Reading what a terminal sends: keys, the mouse, and its answers to queries. */
#ifndef HX_CMD_OS_KEYS_H
#define HX_CMD_OS_KEYS_H

#include "formats/io.h"

typedef enum hx_heard_kind {
    HX_HEARD_NOTHING, /* a sequence that means nothing here */
    HX_HEARD_TYPED,   /* a key, from a terminal that will not say when it is let go */
    HX_HEARD_PRESSED, /* a key, from one that will */
    HX_HEARD_REPEATED,
    HX_HEARD_RELEASED,
    HX_HEARD_CLICK,
    HX_HEARD_DRAG,
    HX_HEARD_BLUR, /* the window lost the focus */
    HX_HEARD_CURSOR,
    HX_HEARD_ATTRIBUTES,
    HX_HEARD_MODE,
    HX_HEARD_KEY_PROTOCOL,
    HX_HEARD_TRUECOLOR,
} hx_heard_kind;

/* Any other key is its character, with letters in lower case. */
enum {
    HX_KEY_ENTER = '\r',
    HX_KEY_ESCAPE = 27,
    HX_KEY_UP = 0x110000,
    HX_KEY_DOWN,
    HX_KEY_RIGHT,
    HX_KEY_LEFT,
    HX_KEY_HOME,
    HX_KEY_PAGE_UP,
    HX_KEY_PAGE_DOWN,
    HX_KEY_F1,
    HX_KEY_WHEEL_UP,
    HX_KEY_WHEEL_DOWN,
};

typedef struct hx_heard {
    hx_heard_kind kind;
    int32_t key;
    bool shift, control;
    int32_t column, row; /* of the mouse or the cursor, from 0 */
    int32_t mode;
    bool usable; /* that mode, or truecolor */
} hx_heard;

/* No sequence is read as longer than this. */
enum { HX_LONGEST_SEQUENCE = 256 };

/* The length of the first thing in `bytes`, or 0 if more of it is still to come. */
size_t hx_keys_read(hx_bytes bytes, hx_heard *heard);

#endif
