/* Building and reading a sector world. */
#include "render/base/error.h"
#include "render/color/srgb.h"
#include "render/scene/atmosphere.h"
#include "render/scene/scene.h"
#include "render/world/line_grid.h"

enum {
    FARTHEST_M = HX_MAX_SECTOR_METRES,
    LONGEST_M = 1024,
    USUAL_LIGHT = 9,
    MOST_TRIED_SIDES = 64,
};

hx_sector hx_sector_defaults(void)
{
    return (hx_sector){.ceiling_m = 3 * HX_ONE,
                       .light = USUAL_LIGHT * HX_ONE,
                       .light_color = 0xFFF4E4,
                       .floor_material = HX_FLAGSTONE,
                       .ceiling_material = HX_VAULT};
}

hx_line hx_line_defaults(void)
{
    return (hx_line){.sides = {{.sector = HX_NO_SECTOR}, {.sector = HX_NO_SECTOR}}};
}

static bool is_within(hx_fixed value, int32_t low, int32_t high)
{
    return value >= low * HX_ONE && value <= high * HX_ONE;
}

static bool are_near(const hx_fixed pair[2], int32_t limit)
{
    return is_within(pair[0], -limit, limit) && is_within(pair[1], -limit, limit);
}

static hx_status check_solid(const hx_scene *scene, hx_material_id material, const char *what,
                             int32_t number, hx_error *err)
{
    HX_TRY(hx_scene_check_material(scene, material, err));
    const hx_material *given = &scene->materials.items[material];
    if ((given->blocks & HX_BLOCKS_SIGHT) == 0) {
        return hx_fail(err, HX_ERROR_INVALID,
                       "%s %d is made of \"%s\", which is see-through; only what fills an opening "
                       "between sectors may be",
                       what, number, given->name);
    }
    return HX_OK;
}

hx_status hx_scene_check_sector(const hx_scene *scene, const hx_sector *sector, hx_error *err)
{
    if (!are_near((hx_fixed[]){sector->floor_m, sector->ceiling_m}, FARTHEST_M) ||
        !is_within(sector->sinks_m, 0, LONGEST_M) || !is_within(sector->rises_m, 0, LONGEST_M)) {
        return hx_fail(err, HX_ERROR_LIMIT,
                       "sector %d is too high or low: heights are within %d metres of zero, and a "
                       "lift goes from 0 to %d metres each way",
                       sector->number, FARTHEST_M, LONGEST_M);
    }
    if (!is_within(sector->light, 0, HX_MAX_LIGHT_LEVEL)) {
        return hx_fail(err, HX_ERROR_INVALID, "sector %d: light levels run from 0 to %d",
                       sector->number, HX_MAX_LIGHT_LEVEL);
    }
    HX_TRY(check_solid(scene, sector->floor_material, "the floor of sector", sector->number, err));
    return sector->sky ? hx_scene_check_material(scene, sector->ceiling_material, err)
                       : check_solid(scene, sector->ceiling_material, "the ceiling of sector",
                                     sector->number, err);
}

static hx_status check_side(const hx_scene *scene, size_t sector_count, const hx_line *line,
                            int which, hx_error *err)
{
    const hx_line_side *side = &line->sides[which];
    if (side->sector < HX_NO_SECTOR || side->sector >= (int32_t)sector_count) {
        return hx_fail(err, HX_ERROR_INVALID, "line %d faces sector %d, but there are only %zu",
                       line->number, side->sector, sector_count);
    }
    if (!are_near(side->offset_m, LONGEST_M) || !is_within(side->middle_height_m, 0, LONGEST_M)) {
        return hx_fail(err, HX_ERROR_LIMIT, "line %d has a texture offset or height over %d metres",
                       line->number, LONGEST_M);
    }
    const bool is_opening = line->sides[1 - which].sector != HX_NO_SECTOR;
    const hx_material_id walls[] = {side->upper, side->lower, is_opening ? HX_AIR : side->middle};
    for (size_t i = 0; i < HX_COUNT(walls); i++) {
        HX_TRY(walls[i] != HX_AIR ? check_solid(scene, walls[i], "line", line->number, err)
                                  : HX_OK);
    }
    HX_TRY(hx_scene_check_material(scene, side->middle, err));
    const hx_material *middle = &scene->materials.items[side->middle];
    if (middle->material_class > HX_CLASS_GLASS) {
        return hx_fail(
            err, HX_ERROR_INVALID,
            "line %d is filled with \"%s\", which needs a volume; use a grate, glass or a solid",
            line->number, middle->name);
    }
    return HX_OK;
}

hx_status hx_scene_check_line(const hx_scene *scene, const hx_line *line, size_t sector_count,
                              hx_error *err)
{
    if (!are_near(line->from_m, FARTHEST_M) || !are_near(line->to_m, FARTHEST_M) ||
        !are_near(line->arrival_m, FARTHEST_M)) {
        return hx_fail(err, HX_ERROR_LIMIT, "line %d must lie within %d metres of zero",
                       line->number, FARTHEST_M);
    }
    if (!are_near((hx_fixed[]){line->to_m[0] - line->from_m[0], line->to_m[1] - line->from_m[1]},
                  LONGEST_M)) {
        return hx_fail(err, HX_ERROR_LIMIT, "line %d spans over %d metres, which no world does",
                       line->number, LONGEST_M);
    }
    HX_TRY(check_side(scene, sector_count, line, HX_FRONT, err));
    return check_side(scene, sector_count, line, HX_BACK, err);
}

static hx_status check_plan(const hx_scene *scene, const hx_sector_plan *plan, hx_error *err)
{
    if (plan->sector_count == 0 || plan->line_count == 0) {
        return hx_fail(err, HX_ERROR_INVALID,
                       "a world of sectors needs a sector, and lines round it");
    }
    if (plan->sector_count > HX_MAX_SECTORS || plan->line_count > HX_MAX_LINES) {
        return hx_fail(err, HX_ERROR_LIMIT, "a world holds at most %d sectors and %d lines",
                       HX_MAX_SECTORS, HX_MAX_LINES);
    }
    for (size_t i = 0; i < plan->sector_count; i++) {
        HX_TRY(hx_scene_check_sector(scene, &plan->sectors[i], err));
    }
    for (size_t i = 0; i < plan->line_count; i++) {
        HX_TRY(hx_scene_check_line(scene, &plan->lines[i], plan->sector_count, err));
    }
    return HX_OK;
}

static hx_status check_extent(hx_box bounds, hx_error *err)
{
    const int32_t a_metre = HX_ONE / HX_SECTOR_UNIT_M;
    for (int axis = 0; axis < 3; axis++) {
        const int32_t longest = axis == 2 ? HX_MAX_WORLD_HEIGHT : HX_MAX_WORLD_SIDE;
        if (hx_box_size(bounds).axis[axis] > longest) {
            return hx_fail(err, HX_ERROR_LIMIT,
                           "with the rock round them, the sectors span %d metres along %c; the "
                           "limit is %d",
                           (hx_box_size(bounds).axis[axis] + a_metre - 1) / a_metre, 'x' + axis,
                           longest / a_metre);
        }
    }
    return HX_OK;
}

static hx_linear light_of(const hx_sector *sector)
{
    const hx_fixed share = sector->light / HX_MAX_LIGHT_LEVEL;
    return hx_linear_scale(
        hx_light_of_level(HX_MAX_LIGHT_LEVEL, hx_linear_from_rgb(sector->light_color)),
        hx_mul(share, share));
}

hx_status hx_scene_raise_light(hx_scene *scene, int32_t sector, hx_fixed light, hx_error *err)
{
    const hx_sector_map *shared = scene->world.map;
    const size_t count = shared->plan.sector_count;
    hx_sector_map *map = hx_arena_allocate(&scene->strings, 1, sizeof *map);
    hx_sector *sectors = hx_arena_allocate(&scene->strings, count, sizeof *sectors);
    hx_area *areas = hx_arena_allocate(&scene->strings, count, sizeof *areas);
    if (map == NULL || sectors == NULL || areas == NULL) {
        return hx_fail_memory(err);
    }
    for (size_t i = 0; i < count; i++) {
        sectors[i] = shared->plan.sectors[i];
        areas[i] = shared->areas[i];
        if ((sector == HX_NO_SECTOR || (size_t)sector == i) && sectors[i].light < light) {
            sectors[i].light = light;
            areas[i].light = light_of(&sectors[i]);
        }
    }
    *map = *shared;
    map->plan.sectors = sectors;
    map->areas = areas;
    scene->world.map = map;
    return HX_OK;
}

hx_status hx_scene_set_sectors(hx_scene *scene, const hx_sector_plan *plan, hx_error *err)
{
    if (scene->world.slots != NULL || scene->map != NULL) {
        return hx_fail(err, HX_ERROR_USAGE, "the scene already has a world");
    }
    HX_TRY(check_plan(scene, plan, err));
    HX_TRY(hx_sector_map_create(scene->allocator, plan, &scene->map, err));
    HX_TRY(check_extent(scene->map->bounds, err));
    for (size_t i = 0; i < plan->sector_count; i++) {
        scene->map->areas[i].light = light_of(&plan->sectors[i]);
    }
    scene->shape =
        (hx_world_shape){HX_WORLD_SECTORS, scene->map->bounds, HX_SECTOR_UNIT_M, HX_STONE};
    return hx_world_init_sectors(&scene->world, scene->allocator, scene->map, err);
}

hx_sector_plan hx_scene_sectors(const hx_scene *scene)
{
    return scene->world.map != NULL ? scene->world.map->plan : (hx_sector_plan){0};
}

int32_t hx_scene_sector_at(const hx_scene *scene, hx_fixed x_m, hx_fixed y_m)
{
    const hx_vec3 at = hx_scene_in_voxels(scene, (hx_vec3){{x_m, y_m, 0}});
    return scene->world.map != NULL ? hx_sector_at(scene->world.map, at.x, at.y) : HX_NO_SECTOR;
}

/* The farthest of a few points, out from the middle of a side, up to which all are in its sector.
 */
static hx_fixed depth_before(const hx_sector_map *map, uint32_t side, hx_fixed most,
                             hx_vec3 *middle)
{
    const hx_wall *wall = &map->walls[side / 2];
    const int64_t sign = side % 2 == HX_FRONT ? 1 : -1;
    hx_vec3 last = {0};
    hx_fixed depth = 0;
    for (hx_fixed out = HX_ONE / 32; out <= most; out += hx_min(out, HX_ONE / 2)) {
        for (int axis = 0; axis < 2; axis++) {
            last.axis[axis] = (wall->from[axis] + wall->to[axis]) / 2 +
                              (hx_fixed)(sign * out * wall->normal[axis] >> HX_WALL_NORMAL_BITS);
        }
        if (hx_sector_at(map, last.x, last.y) != wall->sectors[side % 2]) {
            break;
        }
        depth = out;
        middle->x = ((wall->from[0] + wall->to[0]) / 2 + last.x) / 2;
        middle->y = ((wall->from[1] + wall->to[1]) / 2 + last.y) / 2;
    }
    return depth;
}

bool hx_scene_sector_middle(const hx_scene *scene, int32_t sector, hx_vec3 *at)
{
    const hx_sector_map *map = scene->world.map;
    if (map == NULL || sector < 0 || (size_t)sector >= map->plan.sector_count) {
        return false;
    }
    const hx_area *area = &map->areas[sector];
    int64_t best = 0;
    for (uint32_t i = area->first_side;
         i < area->end_side && i < area->first_side + MOST_TRIED_SIDES; i++) {
        const hx_wall *wall = &map->walls[map->sides[i] / 2];
        hx_vec3 middle = {0};
        const int64_t room =
            (int64_t)wall->length *
            depth_before(map, map->sides[i], hx_min(wall->length, 8 * HX_ONE), &middle);
        if (room > best) {
            best = room;
            *at = hx_vec3_scale(middle, HX_SECTOR_UNIT_M);
            at->z = map->plan.sectors[sector].floor_m;
        }
    }
    return best > 0;
}
