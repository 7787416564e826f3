#include "cmd/job/aim.h"

#include "cmd/os/message.h"
#include "formats/text.h"
#include "render/base/fixed.h"

static hx_status find_view(const hx_scene *scene, const char *label, const char *name,
                           hx_pose *pose, hx_error *err)
{
    size_t count = 0;
    const hx_named_view *views = hx_scene_views(scene, &count);
    if (count == 0) {
        return hx_fail(err, HX_ERROR_USAGE, "%s: no view \"%s\"; this scene has no views", label,
                       name);
    }
    const char **names = (const char **)hx_allocate(NULL, count + 1, sizeof *names);
    if (names == NULL) {
        return hx_fail_memory(err);
    }
    for (size_t i = 0; i < count; i++) {
        names[i] = views[i].name;
    }
    const int32_t found = hx_find_word(names, name);
    const char *nearest = found < 0 ? hx_nearest_word(names, name) : NULL;
    hx_release(NULL, (void *)names);
    if (found < 0) {
        return hx_fail(err, HX_ERROR_USAGE, "%s: no view \"%s\"; did you mean \"%s\"?", label, name,
                       nearest);
    }
    *pose = views[found].pose;
    return HX_OK;
}

hx_status hx_aim_plan(const hx_options *options, const hx_scene *scene, const char *label,
                      const hx_path *path, hx_aim *aim, hx_error *err)
{
    hx_pose view = {0};
    if (options->view != NULL) {
        HX_TRY(find_view(scene, label, options->view, &view, err));
    }
    *aim = (hx_aim){scene, path, options->shot};
    aim->shot.pose = hx_pose_overlay(view, options->shot.pose);
    return HX_OK;
}

hx_shot hx_aim_shot(const hx_aim *aim, hx_time time)
{
    hx_shot shot = aim->shot;
    shot.time = time;
    shot.pose = hx_pose_overlay(hx_scene_pose(aim->scene, time), shot.pose);
    if (aim->path != NULL) {
        shot.pose = hx_path_pose(aim->path, shot.pose, time);
    }
    return shot;
}

/* The parts of a pose that the path sets from its very beginning, whatever it starts from. */
static unsigned parts_fixed_by(const hx_path *path)
{
    const unsigned all = HX_POSE_AT | HX_POSE_YAW | HX_POSE_PITCH | HX_POSE_CAMERA;
    const hx_pose elsewhere = {
        all, {{HX_ONE, 0, 0}}, HX_QUARTER_TURN, HX_QUARTER_TURN, HX_CAMERA_ORBIT};
    const hx_pose one = hx_path_pose(path, (hx_pose){.given = all}, (hx_time){0, 1});
    const hx_pose other = hx_path_pose(path, elsewhere, (hx_time){0, 1});
    return (one.at.x == other.at.x ? HX_POSE_AT : 0u) | (one.yaw == other.yaw ? HX_POSE_YAW : 0u) |
           (one.pitch == other.pitch ? HX_POSE_PITCH : 0u) |
           (one.camera == other.camera ? HX_POSE_CAMERA : 0u);
}

static void warn_of_other_cameras(hx_camera camera, const hx_options *options)
{
    const bool is_plan = camera == HX_CAMERA_TACTICAL;
    if (options->given[HX_OPTION_SLICE] && !is_plan) {
        hx_say("--slice has no effect without --camera tactical");
    }
    if (options->given[HX_OPTION_FOV] && is_plan) {
        hx_say("--fov has no effect on the tactical camera");
    }
}

void hx_aim_warn_of_overrides(const hx_aim *aim, const hx_options *options)
{
    if (aim->path == NULL) {
        warn_of_other_cameras(aim->shot.pose.camera, options);
        return;
    }
    const struct {
        hx_option_id id;
        unsigned parts;
    } setters[] = {{HX_OPTION_VIEW, aim->shot.pose.given & ~options->shot.pose.given},
                   {HX_OPTION_AT, HX_POSE_AT},
                   {HX_OPTION_YAW, HX_POSE_YAW},
                   {HX_OPTION_PITCH, HX_POSE_PITCH},
                   {HX_OPTION_CAMERA, HX_POSE_CAMERA}};
    const unsigned fixed = parts_fixed_by(aim->path);
    for (size_t i = 0; i < HX_COUNT(setters); i++) {
        const unsigned parts = setters[i].parts;
        if (options->given[setters[i].id] && parts != 0 && (parts & ~fixed) == 0) {
            hx_say("--%s has no effect: the first key of %s overrides it",
                   hx_option_table[setters[i].id].name, options->path);
        }
    }
}

void hx_warn_of_moved_eye(const char *label)
{
    hx_say("%s: the camera is inside a wall, so it looks from the nearest open place", label);
}
