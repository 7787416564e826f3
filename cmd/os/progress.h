/* A line on standard error that counts long work, for someone who watches a terminal. Messages and
 * outputs erase it before they write there. */
#ifndef HX_CMD_OS_PROGRESS_H
#define HX_CMD_OS_PROGRESS_H

#include "render/hexrender.h"

typedef struct hx_progress {
    const char *noun; /* NULL if nothing is to be shown */
    size_t total;
    hx_micros due;
} hx_progress;

hx_progress hx_progress_begin(const char *noun, size_t total);
/* Shows nothing until the work has taken a noticeable time, and then a few lines a second. */
void hx_progress_update(hx_progress *progress, size_t done);
/* Harmless if no line is shown. */
void hx_progress_erase(void);
/* Erases the line before `size` bytes go to the terminal, and keeps it away if they leave a line
 * of their own unfinished. */
void hx_progress_make_way(const void *data, size_t size);

#endif
