/* Playing a sequence on a terminal: in real time, with the cursor hidden until it ends. */
#ifndef HX_CMD_JOB_PLAYBACK_H
#define HX_CMD_JOB_PLAYBACK_H

#include "cmd/os/output.h"

/* Zero it to start. */
typedef struct hx_playback {
    hx_output *output; /* NULL unless it is playing */
    hx_micros origin;  /* the clock's reading when no time had elapsed */
} hx_playback;

/* Waits until a frame is due. False if the program was suspended meanwhile: the shell has then
 * written below the picture, and the next frame must be a whole one. */
bool hx_playback_wait(hx_playback *playback, hx_time elapsed);
hx_status hx_playback_show(hx_playback *playback, hx_output *output, hx_time elapsed,
                           hx_bytes frame, hx_error *err);
/* Gives the cursor back. Harmless if nothing is playing. */
void hx_playback_stop(hx_playback *playback);

#endif
