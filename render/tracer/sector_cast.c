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

/* HX_AIR unless a line is a fence: a see-through middle, with a sector on each side. */
static hx_material_id fence_on(const hx_space *space, uint32_t line)
{
    const hx_line_side *sides = space->world->map->plan.lines[line].sides;
    const hx_material_id middle =
        sides[sides[HX_FRONT].middle == HX_AIR ? HX_BACK : HX_FRONT].middle;
    return sides[HX_FRONT].sector != HX_NO_SECTOR && sides[HX_BACK].sector != HX_NO_SECTOR &&
                   hx_material_is_layer(&space->materials[middle])
               ? middle
               : HX_AIR;
}

static hx_fixed half_sample(const hx_view *view)
{
    return view->across.origin.x / 2 + 1;
}

/* From straight above a fence has no width, so a plan shows it wherever it crosses a sample's cell.
 */
static void add_fence(const hx_trace *trace, hx_vec3 point, hx_sector_sight *sight)
{
    const hx_sector_map *map = trace->space.world->map;
    const hx_fixed half = half_sample(trace->view);
    for (int32_t row = 0; row < 2; row++, point.y -= 2 * half) {
        for (hx_line_scan scan = hx_lines_around(map, point, half); hx_line_scan_next(&scan);) {
            const hx_material_id fence = fence_on(&trace->space, scan.line);
            if (fence != HX_AIR && hx_wall_cuts_square(&map->walls[scan.line], point, half)) {
                sight->layers[0] = sight->end;
                sight->layers[0].material = fence;
                sight->layer_count = 1;
                return;
            }
        }
    }
}

/* One row of a plan's tile. What it shows is the same all over a sector, but for fences. */
typedef struct plan_row {
    hx_fixed fences_from, fences_to; /* along x */
    hx_sector_run run;
    int32_t shown_sector;
    hx_sector_hit shown;
} plan_row;

static bool is_plan(const hx_view *view)
{
    const hx_vec3 direction = hx_view_ray(view, 0, 0).direction;
    return hx_view_shares_direction(view) && !hx_view_shares_origin(view) &&
           (direction.x | direction.y | view->across.origin.y) == 0 && direction.z == -HX_ONE;
}

static hx_sector_hit look_down(const hx_trace *trace, hx_ray ray, int32_t sector)
{
    const hx_fixed slice = ray.origin.z;
    ray.origin.z = hx_sector_under_roof(trace->space.world->map, sector, slice);
    const hx_fixed skipped = hx_min(hx_difference(slice, ray.origin.z), trace->view->far);
    hx_sector_sight sight;
    hx_sector_look(&trace->space, ray, sector, trace->view->far - skipped, HX_BLOCKS_SIGHT, &sight);
    sight.end.time += sight.end.part != HX_PART_CUT ? skipped : 0;
    return sight.end;
}

static plan_row start_plan_row(const hx_trace *trace, hx_tile tile, int32_t y)
{
    const hx_sector_map *map = trace->space.world->map;
    const hx_ray first = hx_view_ray(trace->view, tile.x, y);
    const hx_fixed margin = 3 * half_sample(trace->view);
    plan_row row = {.fences_from = INT32_MAX,
                    .fences_to = INT32_MIN,
                    .shown_sector = HX_NO_SECTOR,
                    .shown = look_down(trace, first, HX_NO_SECTOR)};
    hx_line_scan scan = hx_lines_around(map, first.origin, margin);
    scan.east =
        hx_lines_around(map, hx_view_ray(trace->view, tile.x + tile.width, y).origin, margin).east;
    while (hx_line_scan_next(&scan)) {
        if (fence_on(&trace->space, scan.line) != HX_AIR) {
            const hx_wall *wall = &map->walls[scan.line];
            row.fences_from = hx_min(row.fences_from, hx_min(wall->from[0], wall->to[0]) - margin);
            row.fences_to = hx_max(row.fences_to, hx_max(wall->from[0], wall->to[0]) + margin);
        }
    }
    return row;
}

static void look_at_plan(const hx_trace *trace, hx_ray ray, plan_row *row, hx_sector_sight *sight)
{
    const int32_t sector = hx_sector_along(trace->space.world->map, &row->run, ray.origin);
    if (sector != row->shown_sector) {
        row->shown_sector = sector;
        row->shown = look_down(trace, ray, sector);
    }
    sight->end = row->shown;
    if (sight->end.part == HX_PART_FLOOR && ray.origin.x >= row->fences_from &&
        ray.origin.x <= row->fences_to) {
        add_fence(trace, ray.origin, sight);
    }
}

/* `start` is the sector of every ray's origin, if they share one. Only a plan has a `row`. */
static void cast_group(const hx_trace *trace, int32_t left, int32_t y, const int32_t *start,
                       plan_row *row)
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
        if (left + i < view->width && row != NULL) {
            look_at_plan(trace, ray, row, sight);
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
    const bool looks_down = is_plan(trace->view);
    for (int32_t y = tile.y; y < tile.y + tile.height; y++) {
        plan_row row = looks_down ? start_plan_row(trace, tile, y) : (plan_row){0};
        for (int32_t x = tile.x; x < tile.x + tile.width; x += HX_ROW_ALIGNMENT) {
            cast_group(trace, x, y, start, looks_down ? &row : NULL);
        }
    }
}
