#include "render/camera/camera.h"

#include "render/base/error.h"

#define FRAMING_YAW HX_DEGREES(325)
#define FRAMING_PITCH HX_DEGREES(-27)
#define FRAMING_FOV HX_DEGREES(36)
#define ESCAPE_RADIUS_M HX_FIXED(8.0)

enum { LARGEST_ESCAPE_RADIUS = 24 };

hx_shot hx_shot_defaults(void)
{
    return (hx_shot){.time = {0, 1}};
}

static hx_status check_shot(const hx_shot *shot, hx_pose pose, hx_error *err)
{
    /* A degree's hundredth of slack lets the limits themselves pass, however they were rounded. */
    const hx_angle slack = HX_DEGREES(0.01);
    if (shot->fov != 0 &&
        (shot->fov < HX_DEGREES(1) - slack || shot->fov > HX_DEGREES(HX_MAX_FOV_DEGREES) + slack)) {
        return hx_fail(err, HX_ERROR_INVALID, "the field of view is from 1 to %d degrees",
                       HX_MAX_FOV_DEGREES);
    }
    if (pose.pitch + HX_QUARTER_TURN + slack > 2 * (HX_QUARTER_TURN + slack)) {
        return hx_fail(err, HX_ERROR_INVALID, "the pitch is from -90 to 90 degrees");
    }
    return HX_OK;
}

static hx_status frame_whole(const hx_rig *rig, const hx_shot *shot, hx_pose pose,
                             hx_placement *placement, hx_error *err)
{
    const hx_pose usual = {.yaw = FRAMING_YAW, .pitch = FRAMING_PITCH};
    pose = hx_pose_overlay(usual, pose);
    HX_TRY(hx_outline_trace(rig->outline, rig->allocator, &rig->scene->world, err));
    placement->framed = true;
    placement->gaze = hx_basis_facing(pose.yaw, pose.pitch);
    placement->view = hx_frame_whole(
        rig->outline, rig->film, placement->gaze,
        hx_lens_spread(rig->film, shot->fov != 0 ? shot->fov : FRAMING_FOV), &placement->near);
    placement->feet = placement->eye = placement->view.centre.origin;
    return HX_OK;
}

static hx_status find_eye(const hx_rig *rig, hx_placement *placement, hx_error *err)
{
    const hx_scene *scene = rig->scene;
    placement->eye = placement->feet;
    placement->eye.z += hx_scene_length_in_voxels(scene, scene->settings.eye_m);
    const hx_ivec3 voxel = hx_vec3_floor(placement->eye);
    if (!hx_space_blocks(&rig->space, voxel, HX_BLOCKS_SIGHT)) {
        return HX_OK;
    }
    const int32_t radius =
        hx_clamp(hx_scene_length_in_voxels(scene, ESCAPE_RADIUS_M) >> 16, 1, LARGEST_ESCAPE_RADIUS);
    placement->eye_moved = hx_space_find_opening(&rig->space, &placement->eye, radius);
    if (!placement->eye_moved) {
        return hx_fail(err, HX_ERROR_INVALID,
                       "the camera is buried in %s at voxel [%d, %d, %d], with no open space near; "
                       "put the player's feet on a floor",
                       rig->space.materials[hx_world_at(rig->space.world, voxel)].name, voxel.x,
                       voxel.y, voxel.z);
    }
    return HX_OK;
}

static hx_status find_feet(const hx_rig *rig, hx_pose pose, hx_vec3 *feet, hx_error *err)
{
    if ((pose.given & HX_POSE_AT) != 0) {
        *feet = hx_scene_in_voxels(rig->scene, pose.at);
        return HX_OK;
    }
    const hx_fixed height = hx_scene_length_in_voxels(rig->scene, rig->scene->settings.eye_m);
    if (!hx_find_vantage(&rig->space, (height >> 16) + 1, feet)) {
        return hx_fail(err, HX_ERROR_INVALID,
                       "the scene has no player, and nowhere that one could stand");
    }
    return HX_OK;
}

hx_status hx_camera_place(const hx_rig *rig, const hx_shot *shot, hx_placement *placement,
                          hx_error *err)
{
    const hx_pose pose = hx_pose_overlay(hx_scene_pose(rig->scene, shot->time), shot->pose);
    HX_TRY(check_shot(shot, pose, err));
    *placement = (hx_placement){.camera = pose.camera};
    if (pose.camera != HX_CAMERA_FIRST) {
        return hx_fail(err, HX_ERROR_UNSUPPORTED, "this version has no %s camera; use \"first\"",
                       hx_camera_names[pose.camera]);
    }
    if ((pose.given & HX_POSE_AT) == 0 && !hx_scene_is_enclosed(rig->scene)) {
        return frame_whole(rig, shot, pose, placement, err);
    }
    HX_TRY(find_feet(rig, pose, &placement->feet, err));
    HX_TRY(find_eye(rig, placement, err));
    placement->gaze = hx_basis_facing(pose.yaw, pose.pitch);
    const hx_fixed spread =
        hx_lens_spread(rig->film, shot->fov != 0 ? shot->fov : HX_DEGREES(HX_MAX_FOV_DEGREES));
    placement->view = hx_lens_perspective(rig->film, placement->eye, placement->gaze, spread);
    placement->view.far = hx_min(hx_scene_length_in_voxels(rig->scene, rig->atmosphere->reach_m),
                                 HX_MAX_REACH * HX_ONE);
    return HX_OK;
}
