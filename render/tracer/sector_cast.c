#include "render/tracer/sector_cast.h"

#include "render/query/sector_footing.h"
#include "render/world/line_grid.h"

void hx_store_sector_hit(const hx_world *world, hx_ray ray, const hx_sector_hit *hit,
                         const hx_surfaces *surfaces, int32_t sample)
{
    const hx_sector_surface surface = hx_sector_surface_of(world, ray, hit);
    surfaces->depth[sample] = hit->time;
    surfaces->material[sample] = hit->material;
    surfaces->identity[sample] = surface.identity;
    for (int axis = 0; axis < 3; axis++) {
        surfaces->position[axis][sample] = surface.position.axis[axis];
    }
    surfaces->thickness[sample] = 0;
    surfaces->sector[sample] = hit->part > HX_PART_CUT ? hit->sector : HX_NO_SECTOR;
    surfaces->normal[sample] = surface.normal;
    surfaces->u[sample] = surface.u;
    surfaces->v[sample] = surface.v;
}

/* From straight above a fence has no width, so a plan shows it wherever it crosses a sample's cell.
 */
static void add_fence(const hx_trace *trace, hx_vec3 point, hx_sector_sight *sight)
{
    const hx_sector_map *map = trace->space.world->map;
    const hx_fixed half = trace->view->across.origin.x / 2 + 1;
    for (int32_t row = 0; row < 2; row++, point.y -= 2 * half) {
        for (hx_line_scan scan = hx_lines_around(map, point, half); hx_line_scan_next(&scan);) {
            const hx_line_side *sides = map->plan.lines[scan.line].sides;
            const hx_material_id middle =
                sides[sides[HX_FRONT].middle == HX_AIR ? HX_BACK : HX_FRONT].middle;
            if (sides[HX_FRONT].sector != HX_NO_SECTOR && sides[HX_BACK].sector != HX_NO_SECTOR &&
                hx_material_is_layer(&trace->space.materials[middle]) &&
                hx_wall_cuts_square(&map->walls[scan.line], point, half)) {
                sight->layers[0] = sight->end;
                sight->layers[0].material = middle;
                sight->layer_count = 1;
                return;
            }
        }
    }
}

static void look_at_plan(const hx_trace *trace, hx_ray ray, hx_sector_sight *sight)
{
    const hx_ray lowered = {hx_space_under_roof(&trace->space, ray.origin), ray.direction};
    const hx_fixed skipped =
        hx_min(hx_difference(ray.origin.z, lowered.origin.z), trace->view->far);
    hx_sector_look(&trace->space, lowered,
                   hx_sector_at(trace->space.world->map, ray.origin.x, ray.origin.y),
                   trace->view->far - skipped, HX_BLOCKS_SIGHT, sight);
    sight->end.time += sight->end.part != HX_PART_CUT ? skipped : 0;
    if (sight->end.part == HX_PART_FLOOR) {
        add_fence(trace, ray.origin, sight);
    }
}

/* `start` is the sector of every ray's origin, if they share one. */
static void cast_group(const hx_trace *trace, int32_t left, int32_t y, const int32_t *start)
{
    const hx_view *view = trace->view;
    const hx_world *world = trace->space.world;
    hx_samples *samples = trace->samples;
    const int32_t first = y * samples->stride + left;
    const hx_sector_hit nothing = {.time = view->far};
    hx_sector_sight sights[HX_ROW_ALIGNMENT];
    hx_ray rays[HX_ROW_ALIGNMENT];
    int32_t most = 0;
    for (int32_t i = 0; i < HX_ROW_ALIGNMENT; i++) {
        const hx_ray ray = rays[i] = hx_view_ray(view, left + i, y);
        hx_sector_sight *sight = &sights[i];
        sight->end = nothing;
        sight->layer_count = 0;
        if (left + i < view->width && start == NULL && (ray.direction.x | ray.direction.y) == 0 &&
            ray.direction.z == -HX_ONE) {
            look_at_plan(trace, ray, sight);
        } else if (left + i < view->width) {
            const int32_t sector =
                start != NULL ? *start : hx_sector_at(world->map, ray.origin.x, ray.origin.y);
            hx_sector_look(&trace->space, ray, sector, view->far, HX_BLOCKS_SIGHT, sight);
        }
        hx_store_sector_hit(world, ray, sight->end.part == HX_PART_SKY ? &nothing : &sight->end,
                            &samples->opaque, first + i);
        most = hx_max(most, sight->layer_count);
    }
    samples->group_layers[first / HX_ROW_ALIGNMENT] = most;
    for (int32_t layer = 0; layer < most; layer++) {
        for (int32_t i = 0; i < HX_ROW_ALIGNMENT; i++) {
            hx_store_sector_hit(world, rays[i],
                                layer < sights[i].layer_count ? &sights[i].layers[layer]
                                                              : &(hx_sector_hit){0},
                                &samples->layers[layer], first + i);
        }
    }
}

void hx_cast_sectors(const hx_trace *trace, hx_tile tile)
{
    const hx_vec3 eye = trace->view->centre.origin;
    const int32_t sector = hx_sector_at(trace->space.world->map, eye.x, eye.y);
    const int32_t *start = hx_view_shares_origin(trace->view) ? &sector : NULL;
    for (int32_t y = tile.y; y < tile.y + tile.height; y++) {
        for (int32_t x = tile.x; x < tile.x + tile.width; x += HX_ROW_ALIGNMENT) {
            cast_group(trace, x, y, start);
        }
    }
}
