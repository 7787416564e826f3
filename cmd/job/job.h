/* One request at work: it loads a scene, draws each frame once and hands it to every output. */
#ifndef HX_CMD_JOB_JOB_H
#define HX_CMD_JOB_JOB_H

#include "cmd/load/scene_list.h"

typedef struct hx_job hx_job;

/* Checks the whole request, and claims its outputs, before anything is written. The arguments must
 * outlast the job; the list has at least one scene. */
hx_status hx_job_create(const hx_options *options, const hx_scene_list *list, hx_claims *claims,
                        hx_job **job, hx_error *err);
void hx_job_destroy(hx_job *job);

/* Renders one scene of the list. On failure the files that it had not finished are dropped. */
hx_status hx_job_run(hx_job *job, const char *name, hx_error *err);
/* False once an output that all the scenes share has failed. */
bool hx_job_can_continue(const hx_job *job);
/* Ends the outputs that all the scenes share. */
hx_status hx_job_finish(hx_job *job, hx_error *err);

#endif
