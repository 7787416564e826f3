#include "render/pipeline/sprites.h"

#include "render/base/sort.h"
#include "render/canvas/canvas.h"
#include "render/marks/sighting.h"
#include "render/world/line_grid.h"

/* A body is drawn a little nearer than it stands, and comes nearer in steps. */
#define SLACK_M HX_FIXED(0.5)
#define HARMLESS (UINT64_C(1) << 63)
#define GONE UINT32_MAX

enum { SLACK_COLUMNS = 4 };

static bool is_hidden(const hx_trace *trace, const hx_projection *spot, hx_fixed radius,
                      hx_fixed slack)
{
    const int32_t width = trace->view->width;
    const int64_t reach = (((int64_t)radius * spot->scale) >> 32) + SLACK_COLUMNS;
    const int32_t end = hx_clamp_wide((spot->x >> 16) + reach, 0, width);
    int32_t x = hx_clamp_wide((spot->x >> 16) - reach, 0, width);
    while (x < end && trace->samples->column_depths[x] < spot->depth - slack) {
        x++;
    }
    return x == end;
}

/* Its depth, or -1 if it is behind the camera, beside the picture or behind every column's end. */
static hx_fixed depth_in_view(const hx_renderer *renderer, const hx_frustum *frustum,
                              const hx_projector *projector, const hx_presence *thing)
{
    const hx_scene *scene = renderer->moment.scene;
    const hx_bulk bulk = hx_bulk_of(scene, thing->state, hx_scene_in_voxels(scene, thing->at));
    const hx_fixed radius = HX_WIDEST_REACH * bulk.length;
    if (!hx_frustum_nears(frustum, bulk.middle, radius)) {
        return -1;
    }
    const hx_fixed slack = hx_scene_length_in_voxels(scene, SLACK_M);
    hx_projection spot;
    if (!hx_project(projector, bulk.middle, &spot)) {
        const hx_vec3 offset = hx_vec3_subtract(bulk.middle, frustum->axis.origin);
        return hx_clamp_wide(hx_vec3_dot(offset, frustum->axis.direction), 0, frustum->far);
    }
    return spot.depth > 2 * slack &&
                   is_hidden(&renderer->trace, &spot, radius + radius / 4 + slack, slack)
               ? -1
               : spot.depth;
}

static bool stands_in_dropped_sector(const hx_renderer *renderer, const hx_presence *thing)
{
    if (renderer->stats.phases[HX_PHASE_SECTORS].dropped == 0) {
        return false;
    }
    const hx_vec3 at = hx_scene_in_voxels(renderer->moment.scene, thing->at);
    return hx_portal_has_dropped(&renderer->portal,
                                 hx_sector_at(renderer->moment.world->map, at.x, at.y));
}

/* Past the cap, threats outlast the rest, and of each the nearer outlast the farther. */
static size_t apply_cap(uint64_t *keys, size_t count, int32_t cap)
{
    const size_t kept = hx_keep_lowest(keys, count, cap);
    for (size_t i = 0; i < kept; i++) {
        keys[i] &= ~HARMLESS;
    }
    hx_sort_keys(keys, kept);
    return kept;
}

size_t hx_sprites_cull(hx_renderer *renderer, hx_stopwatch *watch)
{
    hx_renderer_find_near(renderer);
    hx_moment *moment = &renderer->moment;
    const hx_frustum frustum = hx_frustum_of(&renderer->placement.view);
    const hx_projector projector = hx_projector_of(renderer->trace.view);
    hx_toll toll = {0};
    size_t count = 0;
    for (size_t i = 0; i < moment->near.count; i++) {
        const hx_presence *thing = &moment->things.items[moment->near.items[i]];
        if (!hx_kind_is_mark(thing->state->kind) || thing->state->visibility == HX_HIDDEN) {
            continue;
        }
        toll.in++;
        const hx_fixed depth = depth_in_view(renderer, &frustum, &projector, thing);
        if (depth < 0 || stands_in_dropped_sector(renderer, thing)) {
            toll.dropped += depth >= 0;
            moment->near.items[i] = GONE;
            continue;
        }
        const bool is_threat = hx_role_of(moment->scene, thing->state) == HX_ROLE_THREAT;
        renderer->sprites.items[count++] = (is_threat ? 0 : HARMLESS) | (uint64_t)depth << 32 | i;
    }
    renderer->sprites.count = count;
    toll.out = (int64_t)apply_cap(renderer->sprites.items, count, renderer->budget.sprites);
    toll.dropped += (int64_t)count - toll.out;
    hx_stopwatch_lap(watch, HX_PHASE_SPRITES, toll);
    return (size_t)toll.out;
}

void hx_sprites_keep(hx_renderer *renderer, size_t count)
{
    hx_index_list *near = &renderer->moment.near;
    for (size_t i = count; i < renderer->sprites.count; i++) {
        near->items[(uint32_t)renderer->sprites.items[i]] = GONE;
    }
    size_t kept = 0;
    for (size_t i = 0; i < near->count; i++) {
        near->items[kept] = near->items[i];
        kept += near->items[i] != GONE;
    }
    near->count = kept;
}
