#include "render/lines/sector_edges.h"

#include "render/lines/worth.h"
#include "render/query/sector_ray.h"
#include "render/world/line_grid.h"

enum { JUST_PAST = HX_ONE / 8 };

/* A line as it is seen from one of its sectors. */
typedef struct frontage {
    const hx_wall *wall;
    uint32_t side;
    int32_t near, far; /* sectors */
    hx_vec3 ends[2];   /* left and right, with no height */
    hx_vec3 normal, rightward;
} frontage;

static frontage frontage_of(const hx_sector_map *map, uint32_t side)
{
    const hx_wall *wall = &map->walls[side / 2];
    const uint32_t back = side % 2;
    const int32_t divisor = (back != 0 ? -1 : 1) * (1 << (HX_WALL_NORMAL_BITS - 16));
    frontage seen = {wall, side, wall->sectors[back], wall->sectors[1 - back],
                     .normal = {{wall->normal[0] / divisor, wall->normal[1] / divisor, 0}}};
    seen.ends[back] = (hx_vec3){{wall->from[0], wall->from[1], 0}};
    seen.ends[1 - back] = (hx_vec3){{wall->to[0], wall->to[1], 0}};
    seen.rightward = (hx_vec3){{-seen.normal.y, seen.normal.x, 0}};
    return seen;
}

static hx_vec3 end_at(const frontage *seen, int end, hx_fixed z)
{
    return (hx_vec3){{seen->ends[end].x, seen->ends[end].y, z}};
}

static hx_vec3 outward(const frontage *seen, int end)
{
    return hx_vec3_scale(seen->rightward, end == 0 ? -HX_ONE : HX_ONE);
}

static hx_vec3 to_eye(const hx_etcher *etcher, hx_vec3 point)
{
    point.z = etcher->view->centre.origin.z;
    return hx_vec3_subtract(etcher->view->centre.origin, point);
}

/* HX_ONE if the eye is square on to a wall at a point, and below zero if it is behind it. */
static hx_fixed facing(const hx_etcher *etcher, const frontage *seen, hx_vec3 point)
{
    const hx_vec3 offset = to_eye(etcher, point);
    return hx_div(hx_clamp_wide(hx_vec3_dot(offset, seen->normal), -INT32_MAX, INT32_MAX),
                  hx_max(hx_vec3_length(offset), 1));
}

static bool has_lines(const hx_etcher *etcher, hx_material_id material)
{
    return hx_material_has_lines(&etcher->space->materials[material]);
}

static int32_t identity_of(const hx_etcher *etcher, const frontage *seen, hx_sector_part part,
                           hx_vec3 on)
{
    const hx_sector_hit hit = {.part = part, .sector = seen->near, .side = seen->side};
    return hx_sector_surface_of(etcher->space->world, (hx_ray){.origin = on}, &hit).identity;
}

static void judge_lip(const hx_etcher *etcher, const frontage *seen)
{
    const hx_sector_map *map = etcher->space->world->map;
    const hx_fixed top = map->areas[seen->near].floor;
    const hx_fixed riser = top - map->areas[seen->far].floor;
    if (riser <= 0 || riser > hx_in_voxels(etcher, HX_HIGHEST_RISER_M) ||
        seen->wall->length < hx_in_voxels(etcher, HX_SHORTEST_LIP_M) ||
        !has_lines(etcher, map->plan.sectors[seen->near].floor_material)) {
        return;
    }
    hx_stroke_lay(etcher,
                  &(hx_stroke){.kind = HX_STROKE_LIP,
                               .ends = {end_at(seen, 0, top), end_at(seen, 1, top)},
                               .detail = hx_min(riser, hx_in_voxels(etcher, HX_USUAL_RISER_M)),
                               .weight = HX_ONE,
                               .surface = identity_of(etcher, seen, HX_PART_FLOOR, seen->ends[0])});
}

static bool has_jamb(const hx_etcher *etcher, const frontage *seen, int end, hx_fixed z)
{
    const hx_vec3 beside =
        hx_vec3_add(end_at(seen, end, z), hx_vec3_scale(outward(seen, end), HX_ONE / 2));
    const hx_vec3 out = hx_vec3_scale(seen->normal, JUST_PAST);
    return hx_space_blocks_at(etcher->space, hx_vec3_subtract(beside, out), HX_BLOCKS_SIGHT) &&
           !hx_space_blocks_at(etcher->space, hx_vec3_add(beside, out), HX_BLOCKS_SIGHT);
}

static void judge_frame(const hx_etcher *etcher, const frontage *seen)
{
    const hx_world *world = etcher->space->world;
    const hx_area *here = &world->map->areas[seen->near];
    const hx_fixed top = hx_world_ceiling(world, seen->far);
    const hx_fixed foot = hx_max(here->floor, world->map->areas[seen->far].floor);
    if (top >= here->ceiling || top <= foot ||
        seen->wall->length > hx_in_voxels(etcher, HX_WIDEST_FRAME_M)) {
        return;
    }
    const hx_fixed middle = foot + (top - foot) / 2;
    const hx_fixed squareness =
        facing(etcher, seen, hx_vec3_lerp(seen->ends[0], seen->ends[1], HX_ONE / 2));
    if (squareness <= 0 || !has_lines(etcher, hx_side_at_height(world, seen->side, top).material) ||
        !has_jamb(etcher, seen, 0, middle) || !has_jamb(etcher, seen, 1, middle)) {
        return;
    }
    hx_stroke stroke = {.kind = HX_STROKE_FRAME,
                        .ends = {end_at(seen, 0, top), end_at(seen, 1, top)},
                        .asides = {outward(seen, 0), outward(seen, 1)},
                        .raise = 1,
                        .pivot = middle,
                        .detail = hx_mul(seen->wall->length, squareness),
                        .weight = HX_ONE,
                        .surface = identity_of(etcher, seen, HX_PART_UPPER, seen->ends[0])};
    hx_stroke_lay(etcher, &stroke);
    for (int end = 0; end < 2; end++) {
        stroke.ends[0] = end_at(seen, end, top);
        stroke.ends[1] = end_at(seen, end, foot);
        stroke.asides[0] = stroke.asides[1] = outward(seen, end);
        hx_stroke_lay(etcher, &stroke);
    }
}

/* Finds the wall of the same sector that goes on from an end. */
static bool find_next(const hx_sector_map *map, const frontage *seen, int end, frontage *next)
{
    for (hx_line_scan scan = hx_lines_around(map, seen->ends[end], 0); hx_line_scan_next(&scan);) {
        *next = frontage_of(map, 2 * scan.line +
                                     (map->walls[scan.line].sectors[HX_FRONT] == HX_NO_SECTOR));
        if (next->near == seen->near && next->far == HX_NO_SECTOR &&
            next->ends[1 - end].x == seen->ends[end].x &&
            next->ends[1 - end].y == seen->ends[end].y) {
            return true;
        }
    }
    return false;
}

/* The rim grows as the next wall turns away, as a voxel's does. */
static void judge_rim(const hx_etcher *etcher, const frontage *seen, int end)
{
    const hx_world *world = etcher->space->world;
    const hx_area *here = &world->map->areas[seen->near];
    const hx_fixed distance = hx_vec3_length(to_eye(etcher, seen->ends[end]));
    const hx_fixed breadth = hx_min(seen->wall->length, hx_in_voxels(etcher, HX_USUAL_UPRIGHT_M));
    const hx_fixed squareness = facing(etcher, seen, seen->ends[end]);
    frontage next;
    if (squareness <= 0 ||
        distance > 2 * (int64_t)hx_stroke_reach(etcher, HX_STROKE_RIM, breadth) ||
        here->ceiling - here->floor < hx_in_voxels(etcher, HX_LOWEST_UPRIGHT_M) ||
        !find_next(world->map, seen, end, &next) ||
        hx_vec3_dot(next.normal, outward(seen, end)) <= 0 ||
        !has_lines(etcher, hx_side_at_height(world, seen->side, here->floor).material)) {
        return;
    }
    const hx_stroke stroke = {
        .kind = HX_STROKE_RIM,
        .ends = {end_at(seen, end, here->ceiling), end_at(seen, end, here->floor)},
        .asides = {outward(seen, 1 - end), outward(seen, 1 - end)},
        .pivot = here->floor + (here->ceiling - here->floor) / 2,
        .detail = hx_mul(breadth, hx_min(2 * squareness, HX_ONE)),
        .weight = hx_rim_weight(etcher, facing(etcher, &next, seen->ends[end]), distance),
        .surface = identity_of(etcher, seen, HX_PART_MIDDLE, seen->ends[0])};
    if (stroke.weight > 0) {
        hx_stroke_lay(etcher, &stroke);
    }
}

/* A step's lip is judged from below too, where only its riser may be seen. */
static void judge_sector(const hx_etcher *etcher, int32_t sector)
{
    const hx_sector_map *map = etcher->space->world->map;
    for (uint32_t i = map->areas[sector].first_side; i < map->areas[sector].end_side; i++) {
        const frontage seen = frontage_of(map, map->sides[i]);
        const hx_vec3 gaze = etcher->view->centre.direction;
        if (hx_vec3_dot(to_eye(etcher, seen.ends[0]), gaze) > 4 * HX_ONE &&
            hx_vec3_dot(to_eye(etcher, seen.ends[1]), gaze) > 4 * HX_ONE) {
            continue;
        }
        if (seen.far == HX_NO_SECTOR) {
            judge_rim(etcher, &seen, 0);
            judge_rim(etcher, &seen, 1);
        } else {
            const frontage behind = frontage_of(map, seen.side ^ 1);
            judge_lip(etcher, &seen);
            judge_lip(etcher, &behind);
            judge_frame(etcher, &seen);
        }
    }
}

void hx_sector_edges_inspect(const hx_etcher *etcher, int32_t sample)
{
    const hx_sector_map *map = etcher->space->world->map;
    const hx_surfaces *surfaces = &etcher->stage->samples->opaque;
    const hx_vec3 normal = hx_sector_normal(map, surfaces->identity[sample]);
    const int32_t sector = hx_sector_at(map, surfaces->position[0][sample] + normal.x / 64,
                                        surfaces->position[1][sample] + normal.y / 64);
    int32_t *judged = &etcher->lines->judged.sectors[(uint32_t)sector % HX_EDGE_MEMO_SIZE];
    if (sector != HX_NO_SECTOR && *judged != sector + 1) {
        *judged = sector + 1;
        judge_sector(etcher, sector);
    }
}
