/* A seat at a terminal that the real program controls: it answers queries as its manner says, at
 * the far end of a link. Waiting is always for something to be shown, and a hang fails the test. */
#ifndef HX_TESTS_SEAT_H
#define HX_TESTS_SEAT_H

#include "render/base/memory.h"
#include "tests/support/program.h"
#include "tests/support/terminal.h"

#include <termios.h>

/* Zeroes give a plain, prompt terminal like xterm. */
typedef struct seat_manner {
    const char *attributes; /* its answer to DA1, if not the usual one */
    bool withholds;         /* its answers, until this is cleared */
    bool wide_blocks, truecolor, synchronized, key_protocol, lacks_mouse;
    bool is_blind; /* nothing is put on its screen, which saves time */
    int64_t bytes_a_second;
    hx_micros round_trip;
} seat_manner;

typedef struct seat_message {
    hx_micros due;
    char text[64];
} seat_message;

typedef struct seat {
    hx_scratch *scratch;
    test_terminal *terminal;
    seat_manner manner;
    int32_t columns, rows;
    struct termios modes; /* before the program */
    size_t delivered;     /* of the scratch's output */
    hx_micros delivered_at;
    bool has_ended;
    HX_ARRAY(seat_message) answers, keys;
    size_t cursor_queries;
} seat;

seat *seat_create(void);
void seat_destroy(seat *self);

/* Runs a line of the shell as hx_scratch_run does, in a UTF-8 locale on an xterm-256color. */
void seat_start(seat *self, const char *command, int32_t columns, int32_t rows, seat_manner manner);
/* Reads to the end, checks that the terminal's modes are as they were, and gives the status. */
int seat_finish(seat *self);
bool seat_modes_are_restored(const seat *self);

void seat_type(seat *self, const char *keys);
void seat_resize(seat *self, int32_t columns, int32_t rows);
/* Lets bytes move both ways for a moment. */
void seat_pump(seat *self);

typedef bool (*seat_condition)(seat *self, const void *context);
void seat_await(seat *self, seat_condition condition, const void *context, const char *what);
/* `text` is ASCII, within one row. */
bool seat_shows(seat *self, const void *text);
void seat_await_text(seat *self, const char *text);
void seat_await_no_text(seat *self, const char *text);
/* Waits for `bytes` to be delivered at or after `from`, and gives the offset just past them. */
size_t seat_await_bytes(seat *self, size_t from, const char *bytes);

#endif
