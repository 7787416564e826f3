/* Downshifts. Each is shown over the picture for a while, and logged once. */
#ifndef HX_CMD_LIVE_NOTES_H
#define HX_CMD_LIVE_NOTES_H

#include "cmd/job/fit.h"

enum { HX_MOST_NOTES = 12 };

/* Zero it to start. */
typedef struct hx_notes {
    hx_downshifts items[HX_MOST_NOTES];
    size_t count, logged, shown;
    hx_micros shown_until;
} hx_notes;

/* Does nothing if the text is empty, or has been added before. */
void hx_notes_add(hx_notes *notes, const char *text);
/* The one to show now, or NULL. */
const char *hx_notes_current(hx_notes *notes, hx_micros now);
/* Those meant for a terminal wait for this, once the picture has left it. */
void hx_notes_log(hx_notes *notes);

#endif
