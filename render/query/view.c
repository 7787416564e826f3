#include "render/query/view.h"

enum { FARTHEST_SAMPLE = 8000 };

static hx_ray scaled(hx_ray step, hx_fixed factor)
{
    return (hx_ray){hx_vec3_scale(step.origin, factor), hx_vec3_scale(step.direction, factor)};
}

hx_view hx_view_on_lattice(const hx_view *view, hx_lattice lattice)
{
    /* The lattice's middle is as far from the view's as its first pixel is from a step's. */
    hx_view step = *view, made = *view;
    step.shear = (hx_vec3){0};
    step.width = lattice.step_x;
    step.height = lattice.step_y;
    made.centre = hx_view_ray(&step, lattice.x, lattice.y);
    made.width /= lattice.step_x;
    made.height /= lattice.step_y;
    made.across = scaled(view->across, lattice.step_x * HX_ONE);
    made.down = scaled(view->down, lattice.step_y * HX_ONE);
    return made;
}

hx_view hx_view_doubled(const hx_view *view)
{
    hx_view made = *view;
    made.width *= 2;
    made.height *= 2;
    made.across = scaled(view->across, HX_ONE / 2);
    made.down = scaled(view->down, HX_ONE / 2);
    return made;
}

static bool is_zero(hx_vec3 vector)
{
    return (vector.x | vector.y | vector.z) == 0;
}

bool hx_view_shares_origin(const hx_view *view)
{
    return is_zero(view->across.origin) && is_zero(view->down.origin);
}

bool hx_view_shares_direction(const hx_view *view)
{
    return is_zero(view->across.direction) && is_zero(view->down.direction);
}

bool hx_view_is_upright(const hx_view *view)
{
    const hx_vec3 down = view->down.direction;
    return hx_view_shares_origin(view) && (view->across.direction.z | down.x | down.y) == 0 &&
           down.z < 0;
}

hx_fixed hx_view_depth_of_width(const hx_view *view, hx_fixed width)
{
    const int64_t to_grow = width - hx_vec3_length(view->across.origin);
    return hx_clamp_wide(to_grow * (HX_ONE << HX_STEP_BITS) /
                             (hx_vec3_length(view->across.direction) + 1),
                         -1, INT32_MAX);
}

hx_vec3 hx_view_offset(const hx_view *view, hx_vec3 point)
{
    hx_vec3 offset = hx_vec3_subtract(point, view->centre.origin);
    if (!is_zero(view->shear)) {
        const int64_t depth = hx_vec3_dot(offset, view->centre.direction);
        for (int axis = 0; axis < 3; axis++) {
            offset.axis[axis] =
                hx_clamp_wide(offset.axis[axis] - ((depth * view->shear.axis[axis]) >> 16),
                              -INT32_MAX, INT32_MAX);
        }
    }
    return offset;
}

hx_box hx_view_bounds(const hx_view *view)
{
    hx_box bounds = {0};
    for (int corner = 0; corner < 4; corner++) {
        const hx_ray ray =
            hx_view_ray(view, corner % 2 * (view->width - 1), corner / 2 * (view->height - 1));
        const hx_vec3 end = hx_vec3_add(ray.origin, hx_vec3_scale(ray.direction, view->far));
        bounds = hx_box_join(bounds, hx_box_of_voxel(hx_vec3_floor(ray.origin)));
        bounds = hx_box_join(bounds, hx_box_of_voxel(hx_vec3_floor(end)));
    }
    /* The walk's rounding can carry a ray this far from its line. */
    return hx_box_grow(bounds, 2);
}

static hx_screen_axis screen_axis_of(hx_ray step)
{
    const hx_vec3 sum = hx_vec3_add(step.origin, step.direction);
    const hx_fixed length = hx_max(hx_vec3_length(sum), 1);
    return (hx_screen_axis){{{hx_div(sum.x, length), hx_div(sum.y, length), hx_div(sum.z, length)}},
                            hx_vec3_length(step.origin),
                            hx_vec3_length(step.direction)};
}

hx_projector hx_projector_of(const hx_view *view)
{
    return (hx_projector){view, screen_axis_of(view->across), screen_axis_of(view->down)};
}

/* Samples for each voxel along one screen axis, at a depth. */
static hx_fixed scale_at(const hx_screen_axis *axis, hx_fixed depth)
{
    const int64_t spacing =
        ((int64_t)axis->spacing << HX_STEP_BITS) + (((int64_t)axis->spread * depth) >> 16);
    return hx_clamp_wide(((int64_t)1 << (32 + HX_STEP_BITS)) / (spacing + 1), 1,
                         FARTHEST_SAMPLE * HX_ONE);
}

static hx_fixed samples_along(const hx_screen_axis *axis, hx_vec3 offset, hx_fixed scale)
{
    return hx_clamp_wide((hx_vec3_dot(offset, axis->unit) * scale) >> 16, -FARTHEST_SAMPLE * HX_ONE,
                         FARTHEST_SAMPLE * HX_ONE);
}

bool hx_project(const hx_projector *projector, hx_vec3 point, hx_projection *projection)
{
    const hx_view *view = projector->view;
    const hx_vec3 offset = hx_view_offset(view, point);
    const int64_t depth = hx_vec3_dot(offset, view->centre.direction);
    if (depth <= 0 || depth >= view->far) {
        return false;
    }
    projection->depth = (hx_fixed)depth;
    projection->scale = scale_at(&projector->right, projection->depth);
    projection->x =
        view->width * (HX_ONE / 2) + samples_along(&projector->right, offset, projection->scale);
    projection->y =
        view->height * (HX_ONE / 2) +
        samples_along(&projector->down, offset, scale_at(&projector->down, projection->depth));
    return true;
}

bool hx_view_project(const hx_view *view, hx_vec3 point, hx_projection *projection)
{
    const hx_projector projector = hx_projector_of(view);
    return hx_project(&projector, point, projection);
}

bool hx_view_sees(const hx_view *view, const hx_space *space, hx_vec3 point)
{
    const hx_vec3 from =
        hx_view_shares_origin(view)
            ? view->centre.origin
            : hx_space_under_roof(space, (hx_vec3){{point.x, point.y, view->centre.origin.z}});
    /* A point that lies on a surface is on the viewer's side of it. */
    for (int axis = 0; axis < 3; axis++) {
        point.axis[axis] += hx_clamp(from.axis[axis] - point.axis[axis], -HX_ONE / 64, HX_ONE / 64);
    }
    return hx_space_connects(space, from, point, HX_BLOCKS_SIGHT);
}
