/* Leaving no temporary file, hidden cursor or mute terminal behind when a signal comes. */
#ifndef HX_CMD_OS_SIGNALS_H
#define HX_CMD_OS_SIGNALS_H

#include <stdbool.h>

/* Turns a closed pipe and a file-size limit into failed writes. */
void hx_signals_ignore_write_failures(void);

/* Delays signals between the two calls. A thread started meanwhile never receives one, which the
 * rest of this file relies on. */
void hx_signals_hold(void);
void hx_signals_release(void);

/* A file for a fatal signal to remove. Hold signals while creating or renaming it. */
typedef struct hx_temporary {
    const char *path;
    struct hx_temporary *next;
} hx_temporary;

void hx_signals_add_temporary(hx_temporary *temporary);
void hx_signals_forget_temporary(hx_temporary *temporary);

/* Stops a terminal echoing keys until it is returned, or a signal ends or suspends the program. */
void hx_signals_borrow_terminal(int terminal);
/* Such a signal also sends `farewell`, a string constant, to the borrowed terminal. */
void hx_signals_set_farewell(const char *farewell);
void hx_signals_return_terminal(void);
/* Whether the program was suspended since the terminal was last borrowed. */
bool hx_signals_were_suspended(void);

#endif
