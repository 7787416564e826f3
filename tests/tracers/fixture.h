/* What the tests of the column and portal tracers share. */
#ifndef HX_TESTS_TRACERS_FIXTURE_H
#define HX_TESTS_TRACERS_FIXTURE_H

#include "tests/render/fixture.h"

#include "render/pipeline/tiles.h"

/* Any way that shearing can look; a quarter of them level, and along an axis or a diagonal. */
static inline hx_pose random_gaze(uint32_t *seed)
{
    const bool square = hx_random_between(seed, 0, 3) == 0;
    const int32_t most = HX_MAX_SHEAR_DEGREES * HX_ONE;
    const hx_angle yaw = hx_angle_from_degrees(hx_random_between(seed, 0, 360 * HX_ONE));
    return (hx_pose){.given = HX_POSE_AT | HX_POSE_YAW | HX_POSE_PITCH,
                     .yaw = square ? yaw & -(HX_QUARTER_TURN / 2) : yaw,
                     .pitch =
                         square ? 0 : hx_angle_from_degrees(hx_random_between(seed, -most, most))};
}

static inline const hx_stats *cast_shot(studio *room, const hx_scene *scene, hx_shot shot)
{
    hx_error err;
    assert_ok(hx_renderer_prepare(room->renderer, scene, &shot, &err), err);
    hx_renderer_cast(room->renderer);
    return hx_renderer_stats(room->renderer);
}

typedef struct real_ray {
    double origin[3], direction[3];
} real_ray;

static inline real_ray real_ray_of(const hx_view *view, int32_t x, int32_t y)
{
    const hx_ray ray = hx_view_ray(view, x, y);
    real_ray real;
    for (int axis = 0; axis < 3; axis++) {
        real.origin[axis] = ray.origin.axis[axis] / 65536.0;
        real.direction[axis] = ray.direction.axis[axis] / 65536.0;
    }
    return real;
}

/* Marks and overlays are placed by projection, so it must undo the shear. */
static inline void assert_surfaces_project_home(const hx_renderer *renderer)
{
    const hx_samples *samples = hx_renderer_samples(renderer);
    hx_fixed *const *position = samples->opaque.position;
    for (int32_t y = 0; y < samples->height; y += 5) {
        for (int32_t x = 0; x < samples->width; x += 7) {
            const int32_t i = y * samples->stride + x;
            const hx_vec3 point = {{position[0][i], position[1][i], position[2][i]}};
            hx_projection spot = {0};
            assert_true(hx_view_project(hx_renderer_view(renderer), point, &spot));
            assert_near(spot.x / 65536.0, x + 0.5, 0.2);
            assert_near(spot.y / 65536.0, y + 0.5, 0.2);
        }
    }
}

static inline void assert_same_everywhere(const hx_scene *scene, hx_shot shot)
{
    uint64_t first = 0;
    for (hx_kernel kernel = HX_KERNEL_AUTO; kernel <= HX_KERNEL_AVX2; kernel++) {
        hx_renderer_config config = config_of_size(150, 31);
        config.kernel = hx_kernel_is_available(kernel) ? kernel : HX_KERNEL_AUTO;
        config.threads = 1 + (int32_t)kernel;
        studio room = studio_create(config);
        const uint64_t hash = studio_draw(&room, scene, shot);
        first = kernel == HX_KERNEL_AUTO ? hash : first;
        assert_int_equal(hash, first);
        studio_destroy(&room);
    }
}

#endif
