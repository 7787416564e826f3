/* A view: a ray for each sample, whose origin and direction are each linear across the screen. The
 * origins make the near clip plane. Perspective, plans and wide samples are all cases of it. */
#ifndef HX_QUERY_VIEW_H
#define HX_QUERY_VIEW_H

#include "render/frame/lattice.h"
#include "render/query/space.h"

/* Direction steps carry this many more bits than Q16.16. */
enum { HX_STEP_BITS = 8 };

typedef struct hx_view {
    int32_t width, height; /* in samples */
    hx_ray centre;
    hx_ray across, down; /* the change from one sample to the next; `across` is level */
    hx_vec3 shear;       /* added to every direction: it pitches the picture, but not its axis */
    hx_fixed far;        /* the reach along a ray's direction, at most HX_MAX_REACH */
} hx_view;

/* Where a point falls: sample (0, 0) has its centre at (0.5, 0.5). */
typedef struct hx_projection {
    hx_fixed x, y;
    hx_fixed depth;
    hx_fixed scale; /* samples across for each voxel at that depth */
} hx_projection;

typedef struct hx_screen_axis {
    hx_vec3 unit;
    hx_fixed spacing, spread; /* a sample's size in voxels, and 256 times its growth with depth */
} hx_screen_axis;

/* A view's measures, worked out once for many points. */
typedef struct hx_projector {
    const hx_view *view;
    hx_screen_axis right, down;
} hx_projector;

/* One part of the direction of hx_view_ray. */
static inline hx_fixed hx_view_direction(const hx_view *view, int32_t x, int32_t y, int axis)
{
    const int32_t turn = (2 * x + 1 - view->width) * view->across.direction.axis[axis] +
                         (2 * y + 1 - view->height) * view->down.direction.axis[axis];
    return view->centre.direction.axis[axis] + view->shear.axis[axis] +
           (turn >> (HX_STEP_BITS + 1));
}

static inline hx_ray hx_view_ray(const hx_view *view, int32_t x, int32_t y)
{
    /* Counted in half samples from the centre, so that the picture is symmetrical. */
    const int32_t right = 2 * x + 1 - view->width;
    const int32_t below = 2 * y + 1 - view->height;
    hx_ray ray = view->centre;
    for (int axis = 0; axis < 3; axis++) {
        ray.origin.axis[axis] +=
            (right * view->across.origin.axis[axis] + below * view->down.origin.axis[axis]) >> 1;
        ray.direction.axis[axis] = hx_view_direction(view, x, y, axis);
    }
    return ray;
}

/* The view whose samples are the lattice's. Its steps divide the view's sides. */
hx_view hx_view_on_lattice(const hx_view *view, hx_lattice lattice);
/* The same picture in twice as many samples each way. */
hx_view hx_view_doubled(const hx_view *view);
bool hx_view_shares_origin(const hx_view *view);
bool hx_view_shares_direction(const hx_view *view);
/* Whether the rays of each column lie in one upright plane, and those of each row rise alike. */
bool hx_view_is_upright(const hx_view *view);
/* The depth at which a sample is so many voxels wide; -1 if it is wider from the start. */
hx_fixed hx_view_depth_of_width(const hx_view *view, hx_fixed width);
/* A point as an offset from the view's origin, with the shear taken out. */
hx_vec3 hx_view_offset(const hx_view *view, hx_vec3 point);
/* A box round every voxel that a ray of the view can reach. */
hx_box hx_view_bounds(const hx_view *view);
/* For views that share an origin or a direction, with screen axes square to each other. False if
 * the point is not between the clip planes. */
bool hx_view_project(const hx_view *view, hx_vec3 point, hx_projection *projection);
hx_projector hx_projector_of(const hx_view *view);
bool hx_project(const hx_projector *projector, hx_vec3 point, hx_projection *projection);
/* Whether a point is in sight along the view's own ray, which in a plan starts in the slice,
 * straight over or under it. Its own voxel does not count. */
bool hx_view_sees(const hx_view *view, const hx_space *space, hx_vec3 point);

#endif
