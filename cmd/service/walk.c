/* /walk: one step of the walker. Nothing is remembered, so any view that is reached this way can be
 * put on a command line. */
#include "cmd/commands/play/play.h"
#include "cmd/service/call.h"
#include "cmd/service/json.h"
#include "render/probe.h"

enum { LONGEST_FALL_STEPS = 60 * HX_STEPS_A_SECOND, LIVES = 8 };

static double degrees_of(int64_t angle)
{
    return hx_real_of((hx_fixed)((angle * 360 + HX_ONE / 2) >> 16));
}

static hx_status give_pose(hx_call *call, hx_pose pose, bool blocked, json_t *events, hx_error *err)
{
    return hx_call_give_json(
        call,
        json_pack("{s:o?, s:f, s:f, s:s, s:f, s:b, s:O}", "at",
                  (pose.given & HX_POSE_AT) != 0 ? hx_json_place(pose.at) : NULL, "yaw",
                  degrees_of(pose.yaw), "pitch", degrees_of((int32_t)pose.pitch), "camera",
                  hx_camera_names[pose.camera], "eye",
                  hx_real_of(hx_scene_settings(call->scene)->eye_m), "blocked", blocked, "events",
                  events),
        err);
}

static hx_status note_events(const hx_call *call, const hx_step *step, json_t *events,
                             hx_error *err)
{
    static const char *const names[] = {
        [HX_OPENED] = "opened", [HX_UNLOCKED] = "unlocked",   [HX_LOCKED_OUT] = "locked-out",
        [HX_TOOK] = "took",     [HX_KILLED_BY] = "killed-by", [HX_LEFT_BY] = "left-by"};
    for (size_t i = 0; i < step->happening_count; i++) {
        const hx_happening *happening = &step->happenings[i];
        if (json_array_append_new(events,
                                  json_pack("{s:s, s:o}", "event", names[happening->kind], "thing",
                                            hx_json_thing(call->scene, happening->thing))) != 0) {
            return hx_fail_memory(err);
        }
    }
    return HX_OK;
}

/* One step, and any fall that follows it. */
static hx_status move(hx_call *call, hx_walker *walker, json_t *events, bool *blocked,
                      hx_error *err)
{
    const hx_step *step = hx_walker_last_step(walker);
    hx_intent intent = {(hx_fixed)call->pair[0], (hx_fixed)call->pair[1], step->pose.yaw,
                        step->pose.pitch, .leave = false};
    for (int i = 0; i == 0 || (i < LONGEST_FALL_STEPS && step->falling); i++) {
        HX_TRY(hx_walker_step(walker, &intent, err));
        step = hx_walker_last_step(walker);
        HX_TRY(note_events(call, step, events, err));
        *blocked = *blocked || step->blocked;
        intent.east_m = intent.north_m = 0;
    }
    return HX_OK;
}

static hx_status remove_killers(hx_call *call, const hx_step *step, hx_error *err)
{
    hx_scene *before = call->scene, *after = NULL;
    HX_TRY(hx_scene_derive(before, 0, &after, err));
    call->scene = after;
    hx_scene_destroy(before);
    for (size_t i = 0; i < step->happening_count; i++) {
        if (step->happenings[i].kind == HX_KILLED_BY) {
            const hx_change removal = {.kind = HX_CHANGE_REMOVE,
                                       .thing = *step->happenings[i].thing};
            HX_TRY(hx_scene_add_change(after, &removal, err));
        }
    }
    return hx_scene_finish(after, err);
}

/* A death is told of, and the step is taken again without the killer: no threat bars a designer. */
static hx_status walk(hx_call *call, json_t *events, int lives, hx_error *err)
{
    hx_walker *walker = NULL;
    hx_camera camera = HX_CAMERA_FIRST;
    bool blocked = false;
    HX_TRY(hx_play_start_walker(&call->options, call->scene, &walker, &camera, err));
    hx_status status = move(call, walker, events, &blocked, err);
    const hx_step *step = hx_walker_last_step(walker);
    const bool tries_again = step->fate == HX_DIED && lives > 0;
    hx_pose pose = step->pose;
    pose.camera = camera;
    if (status == HX_OK) {
        status = tries_again ? remove_killers(call, step, err)
                             : give_pose(call, pose, blocked, events, err);
    }
    hx_walker_destroy(walker);
    return status == HX_OK && tries_again ? walk(call, events, lives - 1, err) : status;
}

static hx_status stand(hx_call *call, json_t *events, hx_error *err)
{
    HX_TRY(hx_call_plan(call, err));
    const hx_pose pose = hx_aim_shot(&call->showing.request.aim, (hx_time){0, 1}).pose;
    const bool is_framed = (pose.given & HX_POSE_AT) == 0;
    return give_pose(call, is_framed ? hx_pose_overlay(hx_framing_pose(call->scene), pose) : pose,
                     false, events, err);
}

hx_status hx_serve_walk(hx_call *call, hx_error *err)
{
    json_t *events = json_array();
    const hx_status status =
        call->has_pair ? walk(call, events, LIVES, err) : stand(call, events, err);
    json_decref(events);
    return status;
}
