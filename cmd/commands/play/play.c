#include "cmd/commands/play/play.h"

#include "cmd/job/aim.h"
#include "cmd/job/ear.h"
#include "cmd/os/input.h"

hx_status hx_play_start_walker(const hx_options *options, const hx_scene *scene, hx_walker **walker,
                               hx_camera *camera, hx_error *err)
{
    const char *label = hx_input_label(options->operands.items[0].text);
    hx_aim aim;
    HX_TRY(hx_aim_plan(options, scene, label, NULL, &aim, err));
    hx_pose start = hx_aim_shot(&aim, (hx_time){0, 1}).pose;
    *camera = start.camera;
    if ((start.given & HX_POSE_AT) != 0) {
        return hx_walker_create(scene, aim.shot.pose, walker, err);
    }
    hx_pose found;
    HX_TRY(hx_located(hx_find_start(scene, &found, err), (hx_source){.file = label}, err));
    start = hx_pose_overlay(found, start);
    if ((start.given & HX_POSE_AT) == 0) {
        return hx_fail(err, HX_ERROR_INVALID,
                       "%s has no player, and no floor with room for one to stand", label);
    }
    return hx_walker_create(scene, start, walker, err);
}

hx_exit hx_command_play(hx_options *options)
{
    if (options->operands.count != 1) {
        hx_say("play takes one scene, not %zu; see hexrender play --help", options->operands.count);
        return HX_EXIT_ERROR;
    }
    const bool by_ear = options->given[HX_OPTION_SCREENREADER];
    hx_warn_of_idle_diction(options, HX_OPTION_SCREENREADER);
    return by_ear ? hx_play_by_ear(options) : hx_play_by_eye(options);
}
