/* What a moment asks to be shown over the picture. */
#ifndef HX_POST_CUES_H
#define HX_POST_CUES_H

#include "render/post/ribbon.h"

/* Of each kind of event only the latest counts, so none add up. */
typedef struct hx_cues {
    const hx_thing *events[HX_EVENT_TITLE + 1];
    hx_ribbon ribbon;
} hx_cues;

hx_cues hx_cues_of(const hx_moment *moment);

/* `event` may be NULL, and is then long over. */
static inline hx_micros hx_event_age(const hx_thing *event, const hx_moment *moment)
{
    return event != NULL ? moment->now - event->time : INT64_MAX;
}

#endif
