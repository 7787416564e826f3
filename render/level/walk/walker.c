/* The walker's life: each step becomes the changes of a derived scene. */
#include "render/level/walk/walker.h"

#include <string.h>

#include "render/base/error.h"
#include "render/scene/atmosphere.h"

static hx_status finish_step(hx_walker *walker, hx_scene *next, hx_error *err)
{
    /* Steps name things by index, and add none but the player. */
    next->forgets_nothing = true;
    /* A bare model is shown by day, and stays so once there is a player in it. */
    if (next->player < 0 && hx_scene_atmosphere(next, HX_QUALITY_HIGH).daylight) {
        hx_settings settings = next->settings;
        settings.sky = true;
        HX_TRY(hx_scene_set_settings(next, &settings, err));
    }
    for (size_t i = 0; i < walker->last.change_count; i++) {
        HX_TRY(hx_scene_add_change(next, &walker->last.changes[i], err));
    }
    HX_TRY(hx_scene_finish(next, err));
    hx_scene_destroy(walker->before);
    walker->before = hx_scene_retain(walker->moment.scene);
    return hx_moment_seek(&walker->moment, next, (hx_time){walker->last.time, HX_SECOND}, err);
}

static hx_status apply_step(hx_walker *walker, hx_error *err)
{
    HX_TRY(hx_lease_check(walker->moment.lease, err));
    hx_scene *next = NULL;
    HX_TRY(hx_scene_derive(walker->moment.scene, walker->moment.now, &next, err));
    const hx_status status = finish_step(walker, next, err);
    hx_scene_destroy(next);
    return status;
}

static hx_status start_walking(hx_walker *walker, const hx_scene *scene, hx_pose start,
                               hx_error *err)
{
    const hx_time time = {scene->since, HX_SECOND};
    HX_TRY(hx_moment_seek(&walker->moment, scene, time, err));
    const hx_pose pose = hx_pose_overlay(hx_scene_pose(scene, time), start);
    if ((pose.given & HX_POSE_AT) == 0) {
        return hx_fail(err, HX_ERROR_INVALID, "the scene has no player; say where to start");
    }
    const hx_space space = {walker->moment.world, scene->materials.items};
    if (!hx_body_settle(&walker->body, &space, hx_scene_in_voxels(scene, pose.at),
                        &walker->motion.stand)) {
        HX_TRY(hx_lease_check(walker->moment.lease, err));
        const bool is_written = (start.given & HX_POSE_AT) == 0;
        return hx_fail_at(err, HX_ERROR_INVALID,
                          is_written ? scene->things.items[scene->player].source : (hx_source){0},
                          "the player has no floor or no room to stand where they start");
    }
    walker->motion.z = walker->motion.stand.feet.z;
    walker->last = (hx_step){.time = scene->since,
                             .pose = {.yaw = pose.yaw, .pitch = pose.pitch},
                             .exit = -1,
                             .change_count = 1};
    hx_walker_describe(scene, &walker->motion, &walker->last);
    return apply_step(walker, err);
}

hx_status hx_walker_create(const hx_scene *scene, hx_pose start, hx_walker **walker, hx_error *err)
{
    *walker = NULL;
    if (scene->first_keyframe == NULL) {
        return hx_fail(err, HX_ERROR_USAGE, "finish the scene before walking in it");
    }
    hx_walker *made = hx_allocate(scene->allocator, 1, sizeof *made);
    if (made == NULL) {
        return hx_fail_memory(err);
    }
    made->body = hx_body_of(scene);
    made->keys.allocator = scene->allocator;
    made->key_names.allocator = scene->allocator;
    const hx_status status = start_walking(made, scene, start, err);
    if (status != HX_OK) {
        hx_walker_destroy(made);
        return status;
    }
    *walker = made;
    return HX_OK;
}

void hx_walker_destroy(hx_walker *walker)
{
    if (walker != NULL) {
        const hx_allocator *allocator = walker->keys.allocator;
        hx_moment_release(&walker->moment);
        hx_scene_destroy(walker->before);
        hx_names_release(&walker->keys);
        hx_arena_release(&walker->key_names);
        hx_release(allocator, walker);
    }
}

hx_status hx_walker_step(hx_walker *walker, const hx_intent *intent, hx_error *err)
{
    hx_step step;
    walker->motion = hx_walker_plan(walker, intent, &step);
    walker->last = step;
    for (size_t i = 0; i < step.happening_count; i++) {
        const char *lock = step.happenings[i].thing->lock;
        if (step.happenings[i].kind == HX_TOOK && lock != NULL) {
            lock = hx_arena_copy(&walker->key_names, lock, strlen(lock));
            if (lock == NULL || !hx_names_set(&walker->keys, lock, 0)) {
                return hx_fail_memory(err);
            }
        }
    }
    return apply_step(walker, err);
}

void hx_walker_foresee(const hx_walker *walker, const hx_intent *intent, hx_step *step)
{
    (void)hx_walker_plan(walker, intent, step);
}

void hx_walker_foresee_landing(const hx_walker *walker, const hx_intent *intent, hx_step *step)
{
    hx_walker ghost = *walker;
    ghost.motion = hx_walker_plan(&ghost, intent, step);
    const hx_fixed drop_m = step->drop_m;
    while (step->falling && step->fate == HX_WALKING) {
        ghost.last = *step;
        ghost.motion = hx_walker_plan(&ghost, &(hx_intent){0}, step);
    }
    step->drop_m = drop_m;
}

const hx_step *hx_walker_last_step(const hx_walker *walker)
{
    return &walker->last;
}

const hx_scene *hx_walker_scene(const hx_walker *walker)
{
    return walker->moment.scene;
}

bool hx_walker_has_key(const hx_walker *walker, const char *lock)
{
    return hx_names_find(&walker->keys, lock) >= 0;
}

hx_intent hx_walker_toward(const hx_walker *walker, hx_vec3 goal, hx_fixed stride_m)
{
    const hx_pose *pose = &walker->last.pose;
    hx_intent intent = {.yaw = pose->yaw, .pitch = pose->pitch};
    const hx_fixed distance = hx_level_distance(pose->at, goal);
    /* Nearer than this, rounding to voxels and back could go on for ever. */
    if (distance > HX_ONE / 1024) {
        const hx_vec3 way = hx_vec3_subtract(goal, pose->at);
        const int64_t taken = hx_clamp(stride_m, 0, distance);
        intent.east_m = (hx_fixed)(way.x * taken / distance);
        intent.north_m = (hx_fixed)(way.y * taken / distance);
    }
    return intent;
}
