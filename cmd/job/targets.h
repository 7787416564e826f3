/* The files that an output option stands for, once {name} and {frame} are filled in. */
#ifndef HX_CMD_JOB_TARGETS_H
#define HX_CMD_JOB_TARGETS_H

#include "cmd/job/timeline.h"
#include "cmd/load/scene_list.h"

bool hx_target_is_per_scene(const char *pattern);
bool hx_target_is_per_frame(const char *pattern);
hx_status hx_target_name(const char *pattern, const char *scene, const hx_timeline *timeline,
                         int64_t frame, hx_file_name *name, hx_error *err);

/* Claims every file that the run will write, so that a clash is found before anything is. */
hx_status hx_targets_claim(const hx_options *options, const hx_scene_list *list,
                           const hx_timeline *timeline, hx_claims *claims, hx_error *err);

#endif
