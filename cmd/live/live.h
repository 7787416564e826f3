/* The live loop: shows a changing scene on the terminal, as fast and as well as the processor and
 * the link allow. */
#ifndef HX_CMD_LIVE_LIVE_H
#define HX_CMD_LIVE_LIVE_H

#include "cmd/live/panel.h"
#include "cmd/options/options.h"
#include "cmd/os/keys.h"

/* What to show. Its pointers last until the source's next call. */
typedef struct hx_live_view {
    const hx_scene *scene;
    hx_shot shot;
    const char *panels[HX_PANEL_KINDS]; /* or NULL */
    bool is_still;                      /* only input is likely to change it */
    bool rings;                         /* the bell, once */
    bool is_last;                       /* the loop ends after it */
} hx_live_view;

/* Neither call may wait. */
typedef struct hx_live_source {
    void *context;
    /* Takes a key or a move of the mouse, on a screen so many columns wide. False ends the loop. */
    bool (*hear)(void *context, const hx_heard *heard, int32_t columns);
    /* `now` is the clock's reading. */
    hx_status (*view)(void *context, hx_micros now, hx_live_view *view, hx_error *err);
} hx_live_source;

/* Whether standard output is a terminal that the loop can use. */
bool hx_live_is_possible(void);

/* Runs until the source ends it, a signal asks it to or the terminal hangs up, and leaves the
 * terminal as it was. Signals stay deferred: save what needs saving, then call
 * hx_signals_stop_deferring. `label` names the scene in messages. */
hx_status hx_live_run(const hx_options *options, const char *label, hx_live_source source,
                      hx_error *err);

#endif
