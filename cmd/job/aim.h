/* Where the camera is: the scene's pose, under --view, under the other options, under the path. */
#ifndef HX_CMD_JOB_AIM_H
#define HX_CMD_JOB_AIM_H

#include "cmd/options/options.h"

typedef struct hx_aim {
    const hx_scene *scene;
    const hx_path *path; /* or NULL */
    hx_shot shot;        /* its pose is what the view and the options give */
} hx_aim;

/* `label` names the scene in a message. */
hx_status hx_aim_plan(const hx_options *options, const hx_scene *scene, const char *label,
                      const hx_path *path, hx_aim *aim, hx_error *err);
hx_shot hx_aim_shot(const hx_aim *aim, hx_time time);
/* Warns of each option that the path leaves without any effect. */
void hx_aim_warn_of_overrides(const hx_aim *aim, const hx_options *options);
/* For a frame whose `eye_moved` is set. */
void hx_warn_of_moved_eye(const char *label);

#endif
