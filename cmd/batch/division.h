/* How a job's frames are shared among threads. It changes the speed and never the output. */
#ifndef HX_CMD_BATCH_DIVISION_H
#define HX_CMD_BATCH_DIVISION_H

#include "cmd/job/job.h"

typedef struct hx_division {
    int32_t easels;        /* frames that are drawn at once */
    int32_t extra_threads; /* that share in each of them */
    int64_t reel_frames;   /* a scene's last reel may have fewer */
    size_t reels_a_scene;
} hx_division;

/* `in_real_time`: a terminal plays the frames, each as it falls due. */
hx_division hx_division_of(const hx_job *job, bool in_real_time);

#endif
