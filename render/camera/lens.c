#include "render/camera/lens.h"

/* About 100 degrees from top to bottom; it also keeps directions within the walk's range. */
#define WIDEST_VERTICAL_SPREAD HX_FIXED(1.2)

hx_basis hx_basis_facing(hx_angle yaw, hx_angle pitch)
{
    const hx_fixed east = hx_sin(yaw);
    const hx_fixed north = hx_cos(yaw);
    const hx_fixed rise = hx_sin(pitch);
    const hx_fixed level = hx_cos(pitch);
    return (hx_basis){.right = {{north, -east, 0}},
                      .up = {{-hx_mul(east, rise), -hx_mul(north, rise), level}},
                      .forward = {{hx_mul(east, level), hx_mul(north, level), rise}}};
}

hx_fixed hx_lens_spread(hx_film film, hx_angle fov)
{
    return hx_min(hx_div(hx_sin(fov / 2), hx_cos(fov / 2)),
                  WIDEST_VERTICAL_SPREAD * film.width / film.height);
}

hx_view hx_lens_perspective(hx_film film, hx_vec3 eye, hx_basis basis, hx_fixed spread)
{
    const hx_fixed step = (spread << (HX_STEP_BITS + 1)) / film.width;
    return (hx_view){.width = film.width,
                     .height = film.height,
                     .centre = {eye, basis.forward},
                     .across.direction = hx_vec3_scale(basis.right, step),
                     .down.direction = hx_vec3_scale(basis.up, -step)};
}

hx_view hx_lens_parallel(hx_film film, hx_vec3 centre, hx_basis basis, hx_fixed spacing)
{
    return (hx_view){.width = film.width,
                     .height = film.height,
                     .centre = {centre, basis.forward},
                     .across.origin = hx_vec3_scale(basis.right, spacing),
                     .down.origin = hx_vec3_scale(basis.up, -spacing)};
}
