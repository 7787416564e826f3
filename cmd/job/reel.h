/* Consecutive frames of one scene, drawn and encoded on one thread for another to write. */
#ifndef HX_CMD_JOB_REEL_H
#define HX_CMD_JOB_REEL_H

#include "cmd/job/job.h"

/* Zero it to start. An output that follows on needs the frame before the reel's first, which
 * another thread draws. So the reel keeps the cells at its two ends, and the writer joins them. */
typedef struct hx_reel {
    int64_t first, count;
    hx_buffer pieces; /* for each frame, for each output: a size_t, and so many bytes */
    hx_frame ends[2]; /* nothing but their size, depth, cells and pixels */
    bool eye_moved;
} hx_reel;

/* What a thread makes reels with. Zero it to start. */
typedef struct hx_studio {
    hx_easel easel;
    hx_encoder encoders[HX_OUTPUT_COUNT];
} hx_studio;

/* Makes frames `first` to `last`. After a failure the reel holds those that came before it. */
hx_status hx_reel_make(hx_reel *reel, hx_studio *studio, const hx_job *job,
                       const hx_request *request, int64_t first, int64_t last, hx_error *err);
/* Hands the frames to the job's outputs, which have had all the earlier ones of `scene`. */
hx_status hx_reel_write(const hx_reel *reel, hx_job *job, const char *scene, hx_error *err);
void hx_reel_release(hx_reel *reel);
void hx_studio_release(hx_studio *studio);

#endif
