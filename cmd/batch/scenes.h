/* Rendering a job's scenes and frames on every core, and writing them in order. */
#ifndef HX_CMD_BATCH_SCENES_H
#define HX_CMD_BATCH_SCENES_H

#include "cmd/job/job.h"

/* Says what is wrong with each bad scene in its turn, counts it in `bad_scenes` and goes on. A
 * failed write ends the run, and is the caller's to report. */
hx_status hx_batch_render(hx_job *job, size_t *bad_scenes, hx_error *err);

#endif
