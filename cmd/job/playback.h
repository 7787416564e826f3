/* Playing a sequence on a terminal: in real time, with no cursor and no echo until it ends. */
#ifndef HX_CMD_JOB_PLAYBACK_H
#define HX_CMD_JOB_PLAYBACK_H

#include "cmd/job/timeline.h"
#include "cmd/os/output.h"

/* Zero it to start. */
typedef struct hx_playback {
    hx_output *output; /* NULL unless it is playing */
    hx_micros origin;  /* the clock's reading when no time had elapsed */
    hx_micros shown_at;
} hx_playback;

/* The frame that should be on the screen by now; the first unless it is playing. */
int64_t hx_playback_frame_due(const hx_playback *playback, const hx_timeline *timeline);
/* Whether a frame that has been drawn is too late to be worth sending. The last never is. */
bool hx_playback_skips(const hx_playback *playback, const hx_timeline *timeline, int64_t frame);

/* Waits until a frame is due. False if the program was suspended meanwhile: the shell has then
 * written below the picture, and the next frame must be a whole one. */
bool hx_playback_wait(hx_playback *playback, hx_time elapsed);
hx_status hx_playback_show(hx_playback *playback, hx_output *output, hx_time elapsed,
                           hx_bytes frame, hx_error *err);
/* Gives the cursor and the echo back. Harmless if nothing is playing. */
void hx_playback_stop(hx_playback *playback);

#endif
