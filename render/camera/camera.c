#include "render/camera/camera.h"

#include "render/base/error.h"
#include "render/camera/boom.h"
#include "render/camera/overhead.h"
#include "render/probe.h"

#define FRAMING_YAW HX_DEGREES(325)
#define FRAMING_PITCH HX_DEGREES(-27)
#define FRAMING_FOV HX_DEGREES(36)
#define BROAD_RADIUS_M HX_FIXED(0.4)
#define ESCAPE_RADIUS_M HX_FIXED(8.0)

enum {
    HIGHEST_OVER_WORLD = 64, /* voxels; a higher slice would only use up the rays' reach */
    /* An eye's height is so many of each of these. */
    BOBS = 40,
    SLICE_LIFTS = 6,
};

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
    const hx_pose usual = hx_framing_pose(rig->scene);
    pose = hx_pose_overlay(usual, pose);
    HX_TRY(hx_outline_trace(rig->outline, rig->allocator, &rig->scene->world, err));
    placement->framed = placement->lantern_hidden = true;
    placement->gaze = hx_basis_facing(pose.yaw, pose.pitch);
    placement->view = hx_frame_whole(
        rig->outline, rig->film, placement->gaze,
        hx_lens_spread(rig->film, shot->fov != 0 ? shot->fov : FRAMING_FOV), &placement->near);
    placement->feet = placement->eye = placement->view.centre.origin;
    return HX_OK;
}

static hx_fixed eye_height(const hx_rig *rig)
{
    return hx_scene_length_in_voxels(rig->scene, rig->scene->settings.eye_m);
}

static hx_status find_eye(const hx_rig *rig, hx_placement *placement, hx_error *err)
{
    const hx_scene *scene = rig->scene;
    placement->eye = placement->feet;
    placement->eye.z = hx_min(placement->eye.z + eye_height(rig), HX_FARTHEST_VOXEL * HX_ONE);
    const hx_ivec3 voxel = hx_vec3_floor(placement->eye);
    if (!hx_space_blocks_at(&rig->space, placement->eye, HX_BLOCKS_SIGHT)) {
        return HX_OK;
    }
    const int32_t radius =
        hx_clamp(hx_scene_length_in_voxels(scene, ESCAPE_RADIUS_M) >> 16, 1, HX_FARTHEST_OPENING);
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

static bool find_vantage(const hx_rig *rig, hx_vec3 *feet)
{
    return hx_find_vantage(&rig->space, (eye_height(rig) >> 16) + 1, feet);
}

static hx_status find_player(const hx_rig *rig, hx_pose pose, hx_placement *placement,
                             hx_error *err)
{
    if ((pose.given & HX_POSE_AT) != 0) {
        placement->feet = hx_scene_in_voxels(rig->scene, pose.at);
    } else if (!find_vantage(rig, &placement->feet)) {
        return hx_fail(err, HX_ERROR_INVALID,
                       "the scene has no player, and nowhere that one could stand");
    }
    placement->gaze = hx_basis_facing(pose.yaw, pose.pitch);
    return find_eye(rig, placement, err);
}

/* The height of an eye that has moved up or down, but at most halfway to whatever is there. */
static hx_fixed lifted(const hx_rig *rig, hx_vec3 eye, hx_fixed lift)
{
    const int32_t sign = lift < 0 ? -1 : 1;
    const hx_ray ray = {eye, {{0, 0, sign * HX_ONE}}};
    const hx_fixed reach = 2 * hx_min(hx_abs(lift), HX_MAX_REACH * (HX_ONE / 2));
    return eye.z + sign * (hx_space_clearance(&rig->space, ray, reach, HX_BLOCKS_SIGHT) / 2);
}

/* Two waves lie across the ground, one each way. Their lengths differ, so that no straight walk
 * has them cancel. */
static hx_fixed head_bob(const hx_rig *rig, hx_vec3 feet_m)
{
    static const hx_angle turns_a_metre[2] = {HX_FIXED(1 / 1.5), HX_FIXED(1 / 1.75)};
    const hx_fixed wave = hx_sin((hx_angle)feet_m.x * turns_a_metre[0]) +
                          hx_sin((hx_angle)feet_m.y * turns_a_metre[1]);
    return hx_mul(eye_height(rig) / BOBS, wave / 2);
}

/* The part of a pitch that turns the camera; the rest shears the picture. Past the steepest shear
 * the camera catches up at twice the rate, so that the perspective never jumps. */
static hx_angle tilt_of(const hx_rig *rig, hx_angle pitch)
{
    const int32_t steepness = hx_abs((int32_t)pitch);
    const int32_t excess = steepness - (int32_t)HX_DEGREES(HX_MAX_SHEAR_DEGREES + 0.01);
    const int32_t tilt = rig->shears ? hx_clamp(2 * excess, 0, steepness) : steepness;
    return (hx_angle)((int32_t)pitch < 0 ? -tilt : tilt);
}

static hx_view look_from(const hx_rig *rig, const hx_shot *shot, hx_vec3 from, hx_angle yaw,
                         hx_angle pitch)
{
    const hx_fixed spread =
        hx_lens_spread(rig->film, shot->fov != 0 ? shot->fov : HX_DEGREES(HX_MAX_FOV_DEGREES));
    const hx_angle tilt = tilt_of(rig, pitch);
    const hx_basis basis = hx_basis_facing(yaw, tilt);
    hx_view view = hx_lens_perspective(rig->film, from, basis, spread);
    view.shear = hx_vec3_scale(basis.up, hx_div(hx_sin(pitch - tilt), hx_cos(pitch - tilt)));
    view.far = hx_min(hx_scene_length_in_voxels(rig->scene, rig->atmosphere->reach_m),
                      HX_MAX_REACH * HX_ONE);
    return view;
}

/* Records the slice, and gives the height at which the plan's rays start. */
static hx_fixed cut_at(const hx_rig *rig, const hx_shot *shot, hx_fixed usual, hx_plan_cut *cut)
{
    const hx_scene *scene = rig->scene;
    cut->slice_m = shot->sliced ? shot->slice_m
                                : hx_clamp_wide(((int64_t)usual * scene->shape.unit_m) >> 16,
                                                -INT32_MAX, INT32_MAX);
    const hx_fixed slice =
        hx_min(shot->sliced ? hx_scene_length_in_voxels(scene, shot->slice_m) : usual,
               hx_max(usual, (scene->world.bounds.to.z + HIGHEST_OVER_WORLD) * HX_ONE));
    return hx_max(slice, (slice & -HX_ONE) + HX_SLICE_GAP);
}

/* The plan is of the floor under `feet`, unless the slice is in another storey. */
static void choose_floor(const hx_rig *rig, hx_placement *placement)
{
    const hx_fixed drop = placement->view.centre.origin.z - placement->feet.z;
    placement->near = drop > 0 && drop / 2 <= eye_height(rig) ? drop : eye_height(rig);
    placement->plan.has_floor = true;
    placement->lantern_hidden |= drop <= 0;
}

static void plan_round_player(const hx_rig *rig, const hx_shot *shot, hx_placement *placement)
{
    hx_vec3 centre = placement->feet;
    centre.z = cut_at(rig, shot, lifted(rig, placement->eye, eye_height(rig) / SLICE_LIFTS),
                      &placement->plan);
    /* What is built for a broad body, such as Doom's, reads better at half the scale. */
    const hx_fixed unit_m =
        rig->scene->shape.unit_m / (rig->scene->settings.radius_m >= BROAD_RADIUS_M ? 2 : 1);
    placement->view = hx_overhead_following(rig->film, rig->scene->world.bounds, unit_m, centre);
    choose_floor(rig, placement);
}

/* A model is seen from above its top, and a roofed level is cut where a player's eye would be. */
static hx_status plan_whole(const hx_rig *rig, const hx_shot *shot, hx_placement *placement,
                            hx_error *err)
{
    HX_TRY(hx_outline_trace(rig->outline, rig->allocator, &rig->scene->world, err));
    const bool enclosed = hx_scene_is_enclosed(rig->scene);
    const bool has_floor = enclosed && find_vantage(rig, &placement->feet);
    const hx_box level = enclosed ? rig->scene->world.bounds : rig->outline->whole;
    const hx_fixed usual = has_floor ? placement->feet.z + eye_height(rig) : level.to.z * HX_ONE;
    placement->framed = placement->lantern_hidden = true;
    placement->view =
        hx_overhead_whole(rig->film, level, cut_at(rig, shot, usual, &placement->plan));
    if (has_floor) {
        choose_floor(rig, placement);
    }
    placement->feet = placement->eye = placement->view.centre.origin;
    return HX_OK;
}

hx_status hx_camera_place(const hx_rig *rig, const hx_shot *shot, hx_placement *placement,
                          hx_error *err)
{
    const hx_pose pose = hx_pose_overlay(hx_scene_pose(rig->scene, shot->time), shot->pose);
    HX_TRY(check_shot(shot, pose, err));
    *placement = (hx_placement){.camera = pose.camera, .plan.heading = pose.yaw};
    if ((pose.given & HX_POSE_AT) == 0 && pose.camera == HX_CAMERA_TACTICAL) {
        return plan_whole(rig, shot, placement, err);
    }
    if ((pose.given & HX_POSE_AT) == 0 && !hx_scene_is_enclosed(rig->scene)) {
        return frame_whole(rig, shot, pose, placement, err);
    }
    HX_TRY(find_player(rig, pose, placement, err));
    if (pose.camera == HX_CAMERA_TACTICAL) {
        plan_round_player(rig, shot, placement);
    } else if (pose.camera == HX_CAMERA_ORBIT) {
        const hx_boom boom =
            hx_boom_swing(&rig->space, placement->eye, pose.yaw, pose.pitch, 2 * eye_height(rig));
        placement->view = look_from(rig, shot, boom.end, pose.yaw, boom.pitch);
    } else {
        if (shot->bob) {
            placement->eye.z = lifted(rig, placement->eye, head_bob(rig, pose.at));
        }
        placement->view = look_from(rig, shot, placement->eye, pose.yaw, pose.pitch);
    }
    return HX_OK;
}

hx_pose hx_framing_pose(const hx_scene *scene)
{
    return hx_scene_is_enclosed(scene) ? (hx_pose){0}
                                       : (hx_pose){.yaw = FRAMING_YAW, .pitch = FRAMING_PITCH};
}
