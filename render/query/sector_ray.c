#include "render/query/sector_ray.h"

#include "render/query/crossings.h"

enum { SET_INTO_WALL = HX_ONE / 4 }; /* as far in as a point may be, and still be connected */

static hx_material_id or_stone(hx_material_id material)
{
    return material != HX_AIR ? material : HX_STONE;
}

static hx_sector_hit with_part(hx_sector_hit hit, hx_sector_part part, hx_material_id material)
{
    hit.part = part;
    hit.material = material;
    return hit;
}

/* The height from which a part's texture hangs. */
static hx_fixed texture_top(const hx_world *world, uint32_t side, hx_sector_part part)
{
    const hx_sector_map *map = world->map;
    const hx_line *line = &map->plan.lines[side / 2];
    const int32_t near = line->sides[side % 2].sector, far = line->sides[1 - side % 2].sector;
    const hx_area *here = &map->areas[near];
    const hx_fixed top = hx_sector_voxels(line->sides[side % 2].offset_m[1]);
    if (far == HX_NO_SECTOR) {
        return top + (line->lower_unpegged ? here->floor : here->ceiling);
    }
    const hx_area *there = &map->areas[far];
    if (part == HX_PART_LOWER) {
        return top + (line->lower_unpegged ? here->ceiling : there->floor);
    }
    if (part != HX_PART_MIDDLE) {
        return top + (line->upper_unpegged ? here->ceiling : hx_world_ceiling(world, far));
    }
    return top + (line->lower_unpegged ? hx_max(here->floor, there->floor) +
                                             hx_sector_voxels(line->sides[side % 2].middle_height_m)
                                       : hx_min(here->ceiling, there->ceiling));
}

static hx_sector_hit opening_at_height(const hx_world *world, hx_sector_hit hit, hx_fixed z)
{
    const hx_line_side *side = &world->map->plan.lines[hit.side / 2].sides[hit.side % 2];
    if (side->middle == HX_AIR) {
        return hit;
    }
    const hx_fixed height = hx_sector_voxels(side->middle_height_m);
    const int64_t down = (int64_t)texture_top(world, hit.side, HX_PART_MIDDLE) - z;
    const bool is_there =
        height == 0 ? z < world->map->areas[hit.sector].ceiling : down >= 0 && down < height;
    return is_there ? with_part(hit, HX_PART_MIDDLE, side->middle) : hit;
}

hx_sector_hit hx_side_at_height(const hx_world *world, uint32_t side, hx_fixed z)
{
    const hx_sector_map *map = world->map;
    const hx_line_side *seen = &map->plan.lines[side / 2].sides[side % 2];
    const int32_t far = map->walls[side / 2].sectors[1 - side % 2];
    const hx_sector_hit hit = {.sector = seen->sector, .side = side};
    const bool is_over_top =
        z >= map->areas[hit.sector].ceiling && map->plan.sectors[hit.sector].sky;
    if (far == HX_NO_SECTOR) {
        return is_over_top ? with_part(hit, HX_PART_SKY, HX_AIR)
                           : with_part(hit, HX_PART_MIDDLE, or_stone(seen->middle));
    }
    if (far == hit.sector) {
        return opening_at_height(world, hit, z);
    }
    if (z < map->areas[far].floor) {
        return with_part(hit, HX_PART_LOWER, or_stone(seen->lower));
    }
    const hx_sector *beyond = &map->plan.sectors[far];
    if (is_over_top && !beyond->sky) {
        return with_part(hit, HX_PART_SKY, HX_AIR);
    }
    if (world->leaves[far] != HX_AIR && z < map->areas[far].ceiling) {
        const bool is_own =
            (beyond->own_leaf || world->leaves[far] == HX_SECRET_DOOR) && seen->upper != HX_AIR;
        return with_part(hit, HX_PART_LEAF, is_own ? seen->upper : world->leaves[far]);
    }
    if (z >= map->areas[far].ceiling && !(beyond->sky && map->plan.sectors[hit.sector].sky)) {
        return with_part(hit, HX_PART_UPPER, or_stone(seen->upper));
    }
    return opening_at_height(world, hit, z);
}

static int64_t along_ray(hx_ray ray, int axis, hx_fixed time)
{
    return ray.origin.axis[axis] + ((int64_t)ray.direction.axis[axis] * time >> 16);
}

/* Where a ray would end if its sector went on for ever. */
static hx_sector_hit flat_ahead(const hx_sector_map *map, hx_ray ray, int32_t sector,
                                hx_fixed reach)
{
    const hx_sector_hit none = {.time = reach, .sector = sector};
    const hx_sector *given = &map->plan.sectors[sector];
    const bool falls = ray.direction.z < 0;
    const int64_t gap = falls ? (int64_t)ray.origin.z - map->areas[sector].floor
                              : (int64_t)map->areas[sector].ceiling - ray.origin.z;
    const int64_t rate = hx_abs(ray.direction.z);
    if (rate == 0 || (!falls && given->sky) || gap * HX_ONE >= rate * reach) {
        return none;
    }
    return (hx_sector_hit){.part = falls ? HX_PART_FLOOR : HX_PART_CEILING,
                           .time = hx_clamp_wide(gap * HX_ONE / rate, 0, reach),
                           .sector = sector,
                           .material = falls ? given->floor_material : given->ceiling_material};
}

/* Whether what a ray meets on a line ends it. */
static bool meet(const hx_space *space, hx_sector_hit hit, unsigned what, hx_sector_sight *sight)
{
    if (hit.part == HX_PART_NONE) {
        return false;
    }
    /* Whether a middle stops bodies is for its line to say. */
    const hx_line *line = &space->world->map->plan.lines[hit.side / 2];
    const unsigned blocks = (space->materials[hit.material].blocks & ~(unsigned)HX_BLOCKS_BODIES) |
                            (line->blocks_bodies ? HX_BLOCKS_BODIES : 0);
    if (hit.part != HX_PART_MIDDLE || (blocks & what) != 0 ||
        line->sides[1 - hit.side % 2].sector == HX_NO_SECTOR) {
        sight->end = hit;
        return true;
    }
    if (sight->layer_count < HX_MAX_LAYERS &&
        hx_material_is_layer(&space->materials[hit.material])) {
        sight->layers[sight->layer_count++] = hit;
    }
    return false;
}

void hx_sector_look(const hx_space *space, hx_ray ray, int32_t sector, hx_fixed reach,
                    unsigned what, hx_sector_sight *sight)
{
    const hx_world *world = space->world;
    const hx_sector_map *map = world->map;
    const hx_material_id around = hx_world_in_sector(world, sector, ray.origin.z);
    sight->layer_count = 0;
    if (around != HX_AIR) {
        sight->end =
            (hx_sector_hit){.part = HX_PART_CUT, .sector = HX_NO_SECTOR, .material = around};
        return;
    }
    sight->end = flat_ahead(map, ray, sector, reach);
    hx_crossing_walk walk;
    hx_crossings_start(&walk, map, ray);
    for (hx_crossing next; hx_crossings_next(&walk, sector, sight->end.time, &next);) {
        const hx_wall *wall = &map->walls[next.side / 2];
        /* The back of a wall is met only where a map leaks, and is not drawn. */
        if (wall->sectors[next.side % 2] != HX_NO_SECTOR) {
            const hx_fixed z = hx_clamp_wide(along_ray(ray, 2, next.time), -INT32_MAX, INT32_MAX);
            hx_sector_hit hit = hx_side_at_height(world, next.side, z);
            hit.time = next.time;
            if (meet(space, hit, what, sight)) {
                return;
            }
        }
        if (hx_wall_divides(wall)) {
            sector = wall->sectors[1 - next.side % 2];
            sight->end = flat_ahead(map, ray, sector, reach);
            sight->end.time = hx_max(sight->end.time, next.time);
        }
    }
}

bool hx_sector_connects(const hx_space *space, hx_vec3 from, int32_t sector, hx_vec3 to,
                        unsigned what)
{
    hx_fixed reach = 0;
    const hx_ray ray = hx_ray_between(from, to, &reach);
    hx_sector_sight sight;
    hx_sector_look(space, ray, sector, reach, what, &sight);
    return sight.end.part != HX_PART_CUT && reach - sight.end.time <= SET_INTO_WALL / 2;
}

hx_vec3 hx_sector_normal(const hx_sector_map *map, int32_t identity)
{
    const int32_t face = identity & HX_FACE_MASK;
    if (face >= HX_DOWN) {
        return (hx_vec3){.z = face == HX_UP ? HX_ONE : -HX_ONE};
    }
    const int32_t *normal = map->walls[identity >> HX_FACE_BITS].normal;
    const int32_t divisor =
        ((normal[face / 2] > 0) == (face % 2 == 1) ? 1 : -1) * (1 << (HX_WALL_NORMAL_BITS - 16));
    return (hx_vec3){{normal[0] / divisor, normal[1] / divisor, 0}};
}

static void describe_wall(const hx_world *world, const hx_sector_hit *hit,
                          hx_sector_surface *surface)
{
    const hx_wall *wall = &world->map->walls[hit->side / 2];
    const bool is_back = hit->side % 2 == HX_BACK;
    const int32_t x = is_back ? -wall->normal[0] : wall->normal[0];
    const int32_t y = is_back ? -wall->normal[1] : wall->normal[1];
    const int32_t face = hx_abs(x) >= hx_abs(y) ? HX_WEST + (x > 0) : HX_SOUTH + (y > 0);
    const int32_t divisor = 1 << (HX_WALL_NORMAL_BITS - HX_NORMAL_BITS);
    surface->identity = wall->plane << HX_FACE_BITS | face;
    surface->normal = hx_pack_normal(x / divisor, y / divisor);
    const hx_fixed *left = is_back ? wall->to : wall->from;
    const int64_t along =
        ((int64_t)surface->position.y - left[1]) * x - ((int64_t)surface->position.x - left[0]) * y;
    const hx_line_side *side = &world->map->plan.lines[hit->side / 2].sides[hit->side % 2];
    surface->u = (hx_fixed)(along >> HX_WALL_NORMAL_BITS) + hx_sector_voxels(side->offset_m[0]);
    surface->v = hx_difference(texture_top(world, hit->side, hit->part), surface->position.z);
}

hx_sector_surface hx_sector_surface_of(const hx_world *world, hx_ray ray, const hx_sector_hit *hit)
{
    hx_sector_surface surface = {.identity = HX_NO_SURFACE};
    for (int axis = 0; axis < 3; axis++) {
        surface.position.axis[axis] =
            hx_clamp_wide(along_ray(ray, axis, hit->time), -INT32_MAX, INT32_MAX);
    }
    if (hit->part >= HX_PART_UPPER) {
        describe_wall(world, hit, &surface);
    } else if (hit->part >= HX_PART_CUT) {
        if (hit->part != HX_PART_CUT) {
            const hx_area *area = &world->map->areas[hit->sector];
            surface.position.z = hit->part == HX_PART_FLOOR ? area->floor : area->ceiling;
        }
        surface.identity = surface.position.z / HX_SECTOR_GRAIN * (1 << HX_FACE_BITS) +
                           (hit->part == HX_PART_CEILING ? HX_DOWN : HX_UP);
        surface.u = surface.position.x;
        surface.v = -surface.position.y;
    }
    return surface;
}
