/* Camera paths: keys in time, joined by straight lines. */
#include "render/base/error.h"
#include "render/base/fixed.h"
#include "render/base/memory.h"

typedef struct path_key {
    hx_micros time;
    hx_pose pose; /* with what earlier keys gave carried over */
} path_key;

struct hx_path {
    const hx_allocator *allocator;
    HX_ARRAY(path_key) keys;
};

hx_pose hx_pose_overlay(hx_pose base, hx_pose over)
{
    return (hx_pose){.given = base.given | over.given,
                     .at = (over.given & HX_POSE_AT) != 0 ? over.at : base.at,
                     .yaw = (over.given & HX_POSE_YAW) != 0 ? over.yaw : base.yaw,
                     .pitch = (over.given & HX_POSE_PITCH) != 0 ? over.pitch : base.pitch,
                     .camera = (over.given & HX_POSE_CAMERA) != 0 ? over.camera : base.camera};
}

hx_status hx_path_create(const hx_allocator *allocator, hx_path **path, hx_error *err)
{
    *path = hx_allocate(allocator, 1, sizeof **path);
    if (*path == NULL) {
        return hx_fail_memory(err);
    }
    (*path)->allocator = allocator;
    return HX_OK;
}

void hx_path_destroy(hx_path *path)
{
    if (path != NULL) {
        hx_release(path->allocator, path->keys.items);
        hx_release(path->allocator, path);
    }
}

hx_status hx_path_add_key(hx_path *path, hx_micros time, hx_pose pose, hx_source source,
                          hx_error *err)
{
    if (time < hx_path_duration(path)) {
        return hx_fail_at(err, HX_ERROR_INVALID, source,
                          "this key is earlier than the one before; put keys in order of time");
    }
    path_key key = {time, pose};
    if (path->keys.count > 0) {
        key.pose = hx_pose_overlay(path->keys.items[path->keys.count - 1].pose, pose);
    }
    return HX_PUSH(path->allocator, path->keys, key) ? HX_OK : hx_fail_memory(err);
}

hx_micros hx_path_duration(const hx_path *path)
{
    return path->keys.count > 0 ? path->keys.items[path->keys.count - 1].time : 0;
}

/* The last key that has been reached, or the first if none has. */
static size_t key_at(const hx_path *path, hx_micros now)
{
    size_t key = 0;
    for (size_t span = path->keys.count; span > 1; span -= span / 2) {
        key += path->keys.items[key + span / 2].time <= now ? span / 2 : 0;
    }
    return key;
}

hx_pose hx_path_pose(const hx_path *path, hx_pose start, hx_time time)
{
    if (path->keys.count == 0) {
        return start;
    }
    const hx_micros now = hx_time_count(time, HX_SECOND);
    const size_t key = key_at(path, now);
    const path_key *from = &path->keys.items[key];
    hx_pose pose = hx_pose_overlay(start, from->pose);
    if (key + 1 == path->keys.count || now < from->time) {
        return pose;
    }
    const path_key *to = from + 1;
    const hx_pose goal = hx_pose_overlay(start, to->pose);
    const hx_fixed share = hx_time_share(now, from->time, to->time);
    /* Parts that have no value yet keep having none, and cut to their first. */
    pose.at = hx_vec3_lerp(pose.at, goal.at, share);
    pose.yaw = hx_angle_lerp(pose.yaw, goal.yaw, share);
    pose.pitch = hx_pitch_lerp(pose.pitch, goal.pitch, share);
    if ((pose.given & HX_POSE_AT) != 0) {
        pose.given |= goal.given & (HX_POSE_YAW | HX_POSE_PITCH);
    }
    return pose;
}
