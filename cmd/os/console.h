/* A terminal that is taken over whole: its alternate screen, its keys and its mouse. Only leaving
 * it can wait for it, and that has a deadline. */
#ifndef HX_CMD_OS_CONSOLE_H
#define HX_CMD_OS_CONSOLE_H

#include "cmd/os/keys.h"
#include "cmd/os/terminal.h"
#include "formats/buffer.h"

/* Any terminal's answer to this shows that it has taken in all that was sent before. */
#define HX_ASK_CURSOR "\033[6n"

typedef struct hx_console {
    int terminal;
    bool is_entered;
    bool is_gone; /* it has hung up */
    hx_buffer output;
    size_t written;
    uint8_t input[4 * HX_LONGEST_SEQUENCE];
    size_t input_size;
    bool told_of_escape;
    bool reports_releases;

    hx_answers answers;
    hx_micros probed_at;
    hx_micros round_trip; /* the probe's; 0 until its first answer */
    bool is_probed;       /* all the probe's answers are in */
    int32_t open_queries; /* for the terminal's attributes, which end each batch */
} hx_console;

/* The terminal on standard output. Close it only if this succeeds. */
hx_status hx_console_open(hx_console *console, hx_error *err);
void hx_console_close(hx_console *console);

/* Waits for the foreground, and takes the terminal over. */
hx_status hx_console_enter(hx_console *console, hx_error *err);
/* Asks what it can do. The answers fill in as they are heard, however late. */
hx_status hx_console_probe(hx_console *console, bool may_use_unicode, hx_error *err);
/* Puts everything back, and swallows the answers that were still on their way. */
void hx_console_leave(hx_console *console);

/* Adds to what hx_console_wait will send. */
hx_status hx_console_send(hx_console *console, const char *text, hx_error *err);
bool hx_console_is_drained(const hx_console *console);
/* Sends and reads what it can. Returns at `until`, on a signal or input, or once all is sent. */
void hx_console_wait(hx_console *console, hx_micros until);
/* False when nothing more has come. */
bool hx_console_hear(hx_console *console, hx_heard *heard);

#endif
