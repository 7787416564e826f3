/* Leaving no temporary file and no hidden cursor behind when a signal ends the program. */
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

/* A signal that ends or suspends the program first sends `farewell`, a string constant, to this
 * terminal. NULL sends nothing. */
void hx_signals_set_farewell(int terminal, const char *farewell);
/* Whether the program was suspended since the last call. */
bool hx_signals_take_suspension(void);

#endif
