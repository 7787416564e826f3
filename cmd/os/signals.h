/* Leaving no temporary file, hidden cursor or mute terminal behind when a signal comes. */
#ifndef HX_CMD_OS_SIGNALS_H
#define HX_CMD_OS_SIGNALS_H

#include "render/hexrender.h"

#include <pthread.h>

/* Turns a closed pipe and a file-size limit into failed writes. */
void hx_signals_ignore_write_failures(void);

/* Delays signals between the two calls. A thread started meanwhile never receives one, which the
 * rest of this file relies on. */
void hx_signals_hold(void);
void hx_signals_release(void);
/* Starts a thread in that way. */
hx_status hx_thread_start(pthread_t *thread, void *(*run)(void *), void *context, hx_error *err);

/* A file for a fatal signal to remove. Hold signals while creating or renaming it. */
typedef struct hx_temporary {
    const char *path;
    struct hx_temporary *next;
} hx_temporary;

void hx_signals_add_temporary(hx_temporary *temporary);
void hx_signals_forget_temporary(hx_temporary *temporary);

/* Neither echoes keys. A raw terminal also passes every byte as it is, but for those that signal.
 */
typedef enum hx_terminal_use { HX_TERMINAL_MUTE, HX_TERMINAL_RAW } hx_terminal_use;

/* Changes a terminal's modes until it is returned, or a signal ends or suspends the program. */
void hx_signals_borrow_terminal(int terminal, hx_terminal_use use);
/* Such a signal also sends `farewell`, a string constant, to the borrowed terminal. */
void hx_signals_set_farewell(const char *farewell);
void hx_signals_return_terminal(void);
/* Whether the program was suspended since the terminal was last borrowed. */
bool hx_signals_were_suspended(void);

typedef enum hx_signal_news {
    HX_NEWS_NONE,
    HX_NEWS_REDRAW, /* the window may have another size, or something else on it */
    HX_NEWS_SUSPEND,
    HX_NEWS_END,
} hx_signal_news;

/* From now on signals are only news, for a loop to act on in good order. A crash is not put off,
 * and nor is a signal to end that is repeated seconds later. */
void hx_signals_defer(void);
hx_signal_news hx_signals_take_news(void);
/* Stops until the job is in the foreground again, or is asked to end. */
void hx_signals_suspend(void);
/* The program dies here if a signal asked it to end. */
void hx_signals_stop_deferring(void);

#endif
