/* What the cameras' tests share. */
#ifndef HX_TESTS_CAMERAS_FIXTURE_H
#define HX_TESTS_CAMERAS_FIXTURE_H

#include "tests/render/fixture.h"

#include "tests/support/workloads.h"

static inline hx_shot through(hx_camera camera, hx_shot shot)
{
    shot.pose.given |= HX_POSE_CAMERA;
    shot.pose.camera = camera;
    return shot;
}

static inline hx_shot standing(hx_camera camera, double east, double north, double up)
{
    hx_shot shot = hx_shot_defaults();
    shot.pose.given = HX_POSE_AT | HX_POSE_YAW | HX_POSE_PITCH;
    shot.pose.at =
        (hx_vec3){{(hx_fixed)(east * HX_ONE), (hx_fixed)(north * HX_ONE), (hx_fixed)(up * HX_ONE)}};
    return through(camera, shot);
}

static inline double metres(const hx_scene *scene, hx_fixed voxels)
{
    return (double)voxels * hx_scene_world_shape(scene)->unit_m / HX_ONE / HX_ONE;
}

#endif
