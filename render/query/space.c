#include "render/query/space.h"

#include "render/query/sector_ray.h"
#include "render/world/line_grid.h"

static hx_sector_sight look_in_sectors(const hx_space *space, hx_ray ray, hx_fixed reach,
                                       unsigned what)
{
    hx_sector_sight sight;
    hx_sector_look(space, ray, hx_sector_at(space->world->map, ray.origin.x, ray.origin.y), reach,
                   what, &sight);
    return sight;
}

static hx_sight sight_in_sectors(const hx_space *space, hx_ray ray, hx_fixed reach)
{
    const hx_sector_sight found = look_in_sectors(space, ray, reach, HX_BLOCKS_SIGHT);
    hx_sight sight = {.time = found.end.part == HX_PART_CUT   ? HX_AT_ORIGIN
                              : found.end.part == HX_PART_SKY ? reach
                                                              : found.end.time,
                      .layer_count = found.layer_count};
    for (int32_t i = 0; i < found.layer_count; i++) {
        const hx_sector_hit *layer = &found.layers[i];
        sight.layers[i] = (hx_stretch){layer->time, layer->time, layer->material};
    }
    return sight;
}

hx_sight hx_space_look(const hx_space *space, hx_ray ray, hx_fixed reach)
{
    if (space->world->map != NULL) {
        return sight_in_sectors(space, ray, reach);
    }
    hx_sight sight = {0};
    hx_walk walk;
    hx_walk_start(&walk, space->world, ray);
    sight.time = walk.time;
    while (sight.time < reach && !hx_space_material_blocks(space, walk.material, HX_BLOCKS_SIGHT)) {
        hx_stretch stretch = {.enter = walk.time, .material = walk.material};
        stretch.exit = sight.time = hx_walk_advance(&walk, reach) ? walk.time : reach;
        if (sight.layer_count < HX_MAX_LAYERS &&
            hx_material_is_layer(&space->materials[stretch.material])) {
            sight.layers[sight.layer_count++] = stretch;
        }
    }
    return sight;
}

/* Leaves the walk in the voxel that stopped it. */
static bool is_stopped(const hx_space *space, hx_walk *walk, hx_ray ray, hx_fixed reach,
                       unsigned what)
{
    hx_walk_start(walk, space->world, ray);
    while (!hx_space_material_blocks(space, walk->material, what)) {
        if (!hx_walk_advance(walk, reach)) {
            return false;
        }
    }
    return true;
}

hx_fixed hx_space_clearance(const hx_space *space, hx_ray ray, hx_fixed reach, unsigned what)
{
    if (space->world->map != NULL) {
        return look_in_sectors(space, ray, reach, what).end.time;
    }
    hx_walk walk;
    return is_stopped(space, &walk, ray, reach, what) ? hx_max(walk.time, 0) : reach;
}

bool hx_space_escapes(const hx_space *space, hx_ray ray, unsigned what)
{
    if (space->world->map != NULL) {
        return look_in_sectors(space, ray, HX_MAX_REACH * HX_ONE, what).end.part <= HX_PART_SKY;
    }
    hx_walk walk;
    return !is_stopped(space, &walk, ray, HX_MAX_REACH * HX_ONE, what) ||
           !hx_box_holds(space->world->bounds, walk.voxel);
}

bool hx_space_connects(const hx_space *space, hx_vec3 from, hx_vec3 to, unsigned what)
{
    if (space->world->map != NULL) {
        return hx_sector_connects(space, from, hx_sector_at(space->world->map, from.x, from.y), to,
                                  what);
    }
    hx_fixed reach = 0;
    const hx_ray ray = hx_ray_between(from, to, &reach);
    hx_walk walk;
    if (!is_stopped(space, &walk, ray, reach, what)) {
        return true;
    }
    return hx_box_holds(hx_box_of_voxel(hx_vec3_floor(to)), walk.voxel);
}

hx_vec3 hx_space_under_roof(const hx_space *space, hx_vec3 point)
{
    const hx_sector_map *map = space->world->map;
    if (map != NULL) {
        point.z = hx_sector_under_roof(map, hx_sector_at(map, point.x, point.y), point.z);
    }
    return point;
}

hx_material_id hx_space_barrier(const hx_space *space, hx_vec3 from, hx_vec3 to)
{
    if (space->world->map == NULL) {
        return hx_world_at_point(space->world, to);
    }
    hx_fixed reach = 0;
    const hx_ray ray = hx_ray_between(from, to, &reach);
    const hx_sector_hit end = look_in_sectors(space, ray, reach, HX_BLOCKS_BODIES).end;
    return end.part == HX_PART_LEAF
               ? space->world
                     ->leaves[space->world->map->walls[end.side / 2].sectors[1 - end.side % 2]]
               : end.material;
}

static void count_grate(const hx_space *space, hx_material_id material, hx_fixed time,
                        hx_grates *grates)
{
    if (space->materials[material].material_class == HX_CLASS_GRATE && grates->count++ == 0) {
        grates->first = time;
    }
}

hx_grates hx_space_grates(const hx_space *space, hx_ray ray, hx_fixed reach)
{
    hx_grates grates = {0};
    if (space->world->map != NULL) {
        const hx_sector_sight sight = look_in_sectors(space, ray, reach, 0);
        for (int32_t i = 0; i < sight.layer_count; i++) {
            count_grate(space, sight.layers[i].material, sight.layers[i].time, &grates);
        }
        return grates;
    }
    hx_walk walk;
    hx_walk_start(&walk, space->world, ray);
    while (hx_walk_advance(&walk, reach)) {
        count_grate(space, walk.material, walk.time, &grates);
    }
    return grates;
}

bool hx_space_can_stand(const hx_space *space, hx_ivec3 feet, int32_t height)
{
    for (int32_t z = -1; z < height; z++) {
        const hx_ivec3 voxel = {{feet.x, feet.y, feet.z + z}};
        if (hx_space_blocks(space, voxel, HX_BLOCKS_BODIES) != (z < 0)) {
            return false;
        }
    }
    return true;
}
