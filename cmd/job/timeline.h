/* Which frames a request asks for, and when each one is. */
#ifndef HX_CMD_JOB_TIMELINE_H
#define HX_CMD_JOB_TIMELINE_H

#include "cmd/options/options.h"

typedef struct hx_timeline {
    bool is_sequence;    /* otherwise it is one frame, numbered 0, at `moment` */
    int64_t first, last; /* the frames to draw, both included */
    int64_t end;         /* the last frame of the whole sequence */
    hx_time frame_length, moment;
} hx_timeline;

/* `path` may be NULL. */
hx_status hx_timeline_plan(const hx_options *options, const hx_path *path, hx_timeline *timeline,
                           hx_error *err);
int64_t hx_timeline_count(const hx_timeline *timeline);
hx_time hx_timeline_time(const hx_timeline *timeline, int64_t frame);
/* The time since the first frame that is drawn. */
hx_time hx_timeline_elapsed(const hx_timeline *timeline, int64_t frame);
/* The frame that is due when so much time has passed since the first; it may be past the last. */
int64_t hx_timeline_frame_after(const hx_timeline *timeline, hx_micros elapsed);

#endif
