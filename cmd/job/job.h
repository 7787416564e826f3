/* One command line at work: its path, its frames and its outputs, which take one scene after
 * another. */
#ifndef HX_CMD_JOB_JOB_H
#define HX_CMD_JOB_JOB_H

#include "cmd/job/ear.h"
#include "cmd/load/scene_list.h"

/* Once it is fitted only its writers change, and not their encodings. */
typedef struct hx_job {
    hx_options options; /* a copy that shares the caller's lists */
    const hx_scene_list *list;
    hx_claims *claims;
    hx_path *path;
    hx_timeline timeline;
    hx_writer writers[HX_OUTPUT_COUNT];
    size_t writer_count;
    size_t frame_writers; /* the first so many take frames; the rest are heard */
    bool warned_of_overrides;
} hx_job;

/* Checks the whole request, and claims its outputs, before anything is written. The arguments must
 * outlast the job; the list has at least one scene. Release the job even if this fails. */
hx_status hx_job_plan(hx_job *job, const hx_options *options, const hx_scene_list *list,
                      hx_claims *claims, hx_error *err);
void hx_job_release(hx_job *job);

/* Suits the options to a terminal among the outputs that are open. True if there is one that shows
 * pictures. */
bool hx_job_fit(hx_job *job);
/* Whether nobody wants this frame: its time has passed on a terminal that is the only output. */
bool hx_job_skips(const hx_job *job, int64_t frame);

/* Opens a scene's outputs, unless they are open. It does not read `aim->scene`. */
hx_status hx_job_begin_scene(hx_job *job, const char *name, const hx_aim *aim, hx_error *err);
hx_status hx_job_add_frame(hx_job *job, const char *name, const hx_drawn_frame *drawn,
                           hx_error *err);
hx_status hx_job_add_tape(hx_job *job, const char *label, const hx_tape *tape, hx_error *err);
/* Puts the scene's files in their places. */
hx_status hx_job_commit_scene(hx_job *job, hx_error *err);
/* Readies the outputs for another scene, dropping the files that were not committed. */
void hx_job_end_scene(hx_job *job);
/* Ends the outputs that all the scenes share. */
hx_status hx_job_finish(hx_job *job, hx_error *err);

#endif
