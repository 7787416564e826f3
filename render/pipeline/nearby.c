/* Choosing the things that a traced frame may show. */
#include "render/pipeline/renderer.h"
#include "render/scene/roster.h"

enum { FEW_THINGS = 64, WIDEST_DOOR_REACH_M = 20, BODY_REACHES = 5 };

/* How far from its feet any part of a thing may be drawn. */
static int32_t widest_reach_m(const hx_scene *scene)
{
    int32_t reach = WIDEST_DOOR_REACH_M + 2 * (scene->shape.unit_m >> 16);
    for (size_t i = 0; i < scene->species.count; i++) {
        reach = hx_max(reach, BODY_REACHES * ((scene->species.items[i].height_m >> 16) + 1));
    }
    return reach;
}

static hx_fixed greatest_depth(const hx_renderer *renderer)
{
    const bool by_columns = !renderer->casts_tiles;
    const hx_samples *samples = by_columns ? renderer->trace.samples : &renderer->samples;
    const hx_fixed *depths = by_columns ? samples->column_depths : samples->opaque.depth;
    const int32_t width = by_columns ? renderer->trace.view->width : samples->width;
    hx_fixed greatest = 0;
    for (int32_t y = 0; y < (by_columns ? 1 : samples->height); y++) {
        for (int32_t x = 0; x < width; x++) {
            greatest = hx_max(greatest, depths[y * samples->stride + x]);
        }
    }
    return greatest;
}

/* Nothing shows from behind the farthest surface in the picture. */
void hx_renderer_find_near(hx_renderer *renderer)
{
    const hx_scene *scene = renderer->moment.scene;
    const hx_samples *samples = &renderer->samples;
    hx_view seen = renderer->placement.view;
    hx_box metres = hx_box_grow((hx_box){0}, INT16_MAX);
    if (renderer->moment.things.count > FEW_THINGS && hx_view_shares_origin(&seen) &&
        !renderer->placement.framed) {
        seen.far = greatest_depth(renderer);
        metres = hx_view_bounds(&seen);
        for (int axis = 0; axis < 3; axis++) {
            metres.from.axis[axis] = hx_mul(metres.from.axis[axis], scene->shape.unit_m);
            metres.to.axis[axis] = hx_mul(metres.to.axis[axis], scene->shape.unit_m) + 1;
        }
        /* A halo is three samples wide however far away it is. */
        const int32_t halo_m = hx_mul(seen.far >> 16, scene->shape.unit_m) * 8 / samples->width;
        metres = hx_box_grow(metres, widest_reach_m(scene) + halo_m);
    }
    hx_roster_find_near(&renderer->moment, metres);
}
