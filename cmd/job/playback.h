/* Playing a sequence on a terminal: in real time, with no cursor and no echo until it ends. */
#ifndef HX_CMD_JOB_PLAYBACK_H
#define HX_CMD_JOB_PLAYBACK_H

#include "cmd/job/encoder.h"
#include "cmd/os/output.h"

/* Zero it to start. */
typedef struct hx_playback {
    hx_output *output; /* NULL unless it is playing */
    hx_micros origin;  /* the clock's reading when no time had elapsed */
    hx_micros shown_at;
    hx_frame *view; /* as much of the last frame as the window had room for */
} hx_playback;

/* The frame that should be on the screen by now; the first unless it is playing. */
int64_t hx_playback_frame_due(const hx_playback *playback, const hx_timeline *timeline);
/* Shows a frame when it is due, unless it is too late to be worth sending. The last never is. */
hx_status hx_playback_play(hx_playback *playback, hx_output *output, hx_encoder *encoder,
                           const hx_encoding *encoding, const hx_drawn_frame *drawn, hx_error *err);
/* Gives the cursor and the echo back. Harmless if nothing is playing. */
void hx_playback_stop(hx_playback *playback);

#endif
