#include "render/tracer/sector_cast.h"

#include "render/query/sector_footing.h"
#include "render/world/line_grid.h"

/* Far more than a ray's rounding. */
enum { CLEARANCE = HX_ONE / 8, LAST = HX_ROW_ALIGNMENT - 1 };

/* Writes all but the light of one sample. */
static void store_hit(const hx_world *world, hx_ray ray, const hx_sector_hit *hit,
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

static bool is_level(const hx_sector_hit *hit)
{
    return hit->part >= HX_PART_CUT && hit->part <= HX_PART_CEILING;
}

static hx_fixed end_along(hx_ray ray, int axis, hx_fixed time)
{
    return ray.origin.axis[axis] + hx_mul(ray.direction.axis[axis], time);
}

/* The rays of a row all fall alike, so on one level surface only their x and y differ. */
static void store_level_group(const hx_trace *trace, int32_t left, int32_t y,
                              const hx_sector_hit *hit)
{
    const hx_view view = *trace->view;
    const hx_surfaces *opaque = &trace->samples->opaque;
    const int32_t first = y * trace->samples->stride + left;
    const hx_fixed time = hit->time;
    store_hit(trace->space.world, hx_view_ray(&view, left, y), hit, opaque, first);
    int32_t *const same[] = {opaque->depth,       opaque->material,  opaque->identity,
                             opaque->position[2], opaque->thickness, opaque->sector,
                             opaque->normal};
    for (size_t field = 0; field < HX_COUNT(same); field++) {
        for (int32_t i = 0, value = same[field][first]; i <= LAST; i++) {
            same[field][first + i] = value;
        }
    }
    for (int32_t i = 1; i <= LAST; i++) {
        const hx_ray ray = hx_view_ray(&view, left + i, y);
        const hx_fixed east = end_along(ray, 0, time), north = end_along(ray, 1, time);
        opaque->position[0][first + i] = opaque->u[first + i] = east;
        opaque->position[1][first + i] = north;
        opaque->v[first + i] = -north;
    }
    trace->samples->group_layers[first / HX_ROW_ALIGNMENT] = 0;
}

/* ---- Plans ----------------------------------------------------------------------------------- */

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

/* ---- Views from an eye ----------------------------------------------------------------------- */

/* Seen from above, the rays of a group lie within a triangle. */
typedef struct fan {
    hx_fixed corners[3][2];
    hx_fixed low[2], high[2];
} fan;

static bool may_cross(const hx_wall *wall, const fan *rays)
{
    for (int axis = 0; axis < 2; axis++) {
        if (hx_min(wall->from[axis], wall->to[axis]) > rays->high[axis] ||
            hx_max(wall->from[axis], wall->to[axis]) < rays->low[axis]) {
            return false;
        }
    }
    const int64_t clear = (int64_t)CLEARANCE << HX_WALL_NORMAL_BITS;
    int32_t sides = 0;
    for (int corner = 0; corner < 3; corner++) {
        const int64_t offset =
            hx_wall_offset(wall, rays->corners[corner][0], rays->corners[corner][1]);
        sides += (offset > clear) - (offset < -clear);
    }
    return hx_abs(sides) < 3;
}

/* Whether no ray of a group comes to a line before `time`. Far off it would cost more to tell than
 * to follow them. */
static bool is_clear_of_lines(const hx_sector_map *map, hx_ray first, hx_ray last, hx_fixed time)
{
    fan rays;
    hx_vec3 middle = {0};
    hx_fixed range = 0;
    for (int axis = 0; axis < 2; axis++) {
        const hx_fixed eye = rays.corners[0][axis] = first.origin.axis[axis];
        const hx_fixed left = rays.corners[1][axis] = end_along(first, axis, time);
        const hx_fixed right = rays.corners[2][axis] = end_along(last, axis, time);
        rays.low[axis] = hx_min(eye, hx_min(left, right)) - CLEARANCE;
        rays.high[axis] = hx_max(eye, hx_max(left, right)) + CLEARANCE;
        middle.axis[axis] = hx_lerp(rays.low[axis], rays.high[axis], HX_ONE / 2);
        range = hx_max(range, rays.high[axis] - middle.axis[axis]);
    }
    if (range >> map->grid.shift > 1) {
        return false;
    }
    for (hx_line_scan scan = hx_lines_around(map, middle, range); hx_line_scan_next(&scan);) {
        if (may_cross(&map->walls[scan.line], &rays)) {
            return false;
        }
    }
    return true;
}

/* ---- Any view -------------------------------------------------------------------------------- */

typedef struct caster {
    const hx_trace *trace;
    bool has_eye, is_plan;
    int32_t eye_sector;
    plan_row row;
} caster;

static void look(caster *work, hx_ray ray, hx_sector_sight *sight)
{
    const hx_trace *trace = work->trace;
    if (work->is_plan) {
        look_at_plan(trace, ray, &work->row, sight);
        return;
    }
    const int32_t sector = work->has_eye
                               ? work->eye_sector
                               : hx_sector_at(trace->space.world->map, ray.origin.x, ray.origin.y);
    hx_sector_look(&trace->space, ray, sector, trace->view->far, HX_BLOCKS_SIGHT, sight);
}

/* Whether the rest of a group must end as its first ray did, and need not be followed. */
static bool follows_first(const caster *work, int32_t left, int32_t y, const hx_sector_hit *hit)
{
    const hx_view *view = work->trace->view;
    return work->has_eye && is_level(hit) && hit->sector == work->eye_sector &&
           is_clear_of_lines(work->trace->space.world->map, hx_view_ray(view, left, y),
                             hx_view_ray(view, left + LAST, y), hit->time);
}

static bool end_on_one_level(const hx_sector_sight sights[HX_ROW_ALIGNMENT])
{
    const hx_sector_hit *first = &sights[0].end;
    bool alike = is_level(first);
    for (int32_t i = 0; i <= LAST && alike; i++) {
        const hx_sector_hit *end = &sights[i].end;
        alike = sights[i].layer_count == 0 && end->part == first->part &&
                end->time == first->time && end->sector == first->sector &&
                end->material == first->material;
    }
    return alike;
}

static void store_group(const hx_trace *trace, int32_t left, int32_t y,
                        const hx_sector_sight sights[HX_ROW_ALIGNMENT])
{
    const hx_world *world = trace->space.world;
    hx_samples *samples = trace->samples;
    const int32_t first = y * samples->stride + left;
    const hx_sector_hit nothing = {.time = trace->view->far}, no_layer = {0};
    int32_t most = 0;
    for (int32_t i = 0; i <= LAST; i++) {
        most = hx_max(most, sights[i].layer_count);
    }
    samples->group_layers[first / HX_ROW_ALIGNMENT] = most;
    for (int32_t i = 0; i <= LAST; i++) {
        const hx_ray ray = hx_view_ray(trace->view, left + i, y);
        const hx_sector_sight *sight = &sights[i];
        store_hit(world, ray, sight->end.part == HX_PART_SKY ? &nothing : &sight->end,
                  &samples->opaque, first + i);
        for (int32_t layer = 0; layer < most; layer++) {
            store_hit(world, ray, layer < sight->layer_count ? &sight->layers[layer] : &no_layer,
                      &samples->layers[layer], first + i);
        }
    }
}

static void cast_group(caster *work, int32_t left, int32_t y)
{
    const hx_view *view = work->trace->view;
    hx_sector_sight sights[HX_ROW_ALIGNMENT];
    for (int32_t i = 0; i <= LAST; i++) {
        sights[i].end = (hx_sector_hit){.time = view->far};
        sights[i].layer_count = 0;
        if (left + i < view->width) {
            look(work, hx_view_ray(view, left + i, y), &sights[i]);
        }
        if (i == 0 && left + LAST < view->width && follows_first(work, left, y, &sights[0].end)) {
            store_level_group(work->trace, left, y, &sights[0].end);
            return;
        }
    }
    if (end_on_one_level(sights)) {
        store_level_group(work->trace, left, y, &sights[0].end);
    } else {
        store_group(work->trace, left, y, sights);
    }
}

void hx_cast_sectors(const hx_trace *trace, hx_tile tile)
{
    const hx_vec3 eye = trace->view->centre.origin;
    caster work = {.trace = trace,
                   .has_eye = hx_view_shares_origin(trace->view),
                   .is_plan = is_plan(trace->view),
                   .eye_sector = hx_sector_at(trace->space.world->map, eye.x, eye.y)};
    for (int32_t y = tile.y; y < tile.y + tile.height; y++) {
        if (work.is_plan) {
            work.row = start_plan_row(trace, tile, y);
        }
        for (int32_t x = tile.x; x < tile.x + tile.width; x += HX_ROW_ALIGNMENT) {
            cast_group(&work, x, y);
        }
    }
}
