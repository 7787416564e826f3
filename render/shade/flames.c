#include "render/shade/flames.h"

#include "render/base/shortlist.h"

#define HALO_RADIUS_M HX_FIXED(1.3)
#define HALO_DEPTH_M HX_FIXED(0.6)
#define OVER_SLICE_M HX_FIXED(2.0)

typedef struct finds {
    hx_shortlist list;
    hx_flame items[HX_MOST_FLAMES];
} finds;

static void insert(finds *found, hx_flame flame)
{
    const int32_t slot =
        hx_shortlist_offer(&found->list, hx_shortlist_rank_of((uint32_t)flame.depth, flame.thing));
    if (slot >= 0) {
        found->items[slot] = flame;
    }
}

/* Torches hang above the eye, and so above a plan's slice. It shows them all the same. */
static hx_vec3 as_shown(const hx_scene *scene, const hx_view *view, hx_vec3 at)
{
    const hx_fixed slice = view->centre.origin.z;
    if (!hx_view_shares_origin(view) &&
        at.z - slice < hx_scene_length_in_voxels(scene, OVER_SLICE_M)) {
        at.z = hx_min(at.z, slice - HX_SLICE_GAP / 2);
    }
    return at;
}

static void add_flame(finds *found, const hx_moment *moment, const hx_projector *projector,
                      const hx_presence *light)
{
    const hx_view *view = projector->view;
    const hx_scene *scene = moment->scene;
    const hx_vec3 at = hx_scene_in_voxels(scene, light->at);
    const hx_space space = {moment->world, scene->materials.items};
    hx_projection seen;
    if (!hx_project(projector, as_shown(scene, view, at), &seen)) {
        return;
    }
    const hx_fixed scale = hx_min(hx_div(seen.scale, scene->shape.unit_m), view->width * HX_ONE);
    const hx_fixed radius =
        hx_clamp(hx_mul(scale, HALO_RADIUS_M), 3 * HX_ONE, 3 * HX_ONE + view->width * (HX_ONE / 3));
    if (seen.x < -radius || seen.x > view->width * HX_ONE + radius || seen.y < -radius ||
        seen.y > view->height * HX_ONE + radius || !hx_view_sees(view, &space, at)) {
        return;
    }
    insert(found,
           (hx_flame){.thing = light->thing,
                      .x = seen.x,
                      .y = seen.y,
                      .depth = seen.depth,
                      .hidden_before = seen.depth - hx_scene_length_in_voxels(scene, HALO_DEPTH_M),
                      .scale = scale,
                      .radius = (radius >> 16) + 1,
                      .inverse_radius = hx_div(HX_ONE, radius),
                      .strength = 60 + light->state->level * 8,
                      .color = light->state->color});
}

void hx_flames_find(hx_flames *flames, const hx_moment *moment, const hx_placement *placement)
{
    uint64_t keys[HX_MOST_FLAMES];
    const hx_projector projector = hx_projector_of(&placement->view);
    finds found;
    found.list = (hx_shortlist){.keys = keys, .capacity = HX_MOST_FLAMES};
    for (size_t i = 0; i < moment->near.count; i++) {
        const hx_presence *thing = &moment->things.items[moment->near.items[i]];
        if (thing->state->kind == HX_THING_LIGHT && thing->state->flame &&
            thing->state->level > 0) {
            add_flame(&found, moment, &projector, thing);
        }
    }
    hx_shortlist_sort(&found.list);
    flames->count = found.list.count;
    flames->dropped = found.list.dropped;
    for (int32_t i = 0; i < flames->count; i++) {
        flames->items[i] = found.items[hx_shortlist_slot(&found.list, i)];
    }
}
