#include "render/light/sector_patch.h"

#include "render/color/srgb.h"
#include "render/light/falloff_lanes.h"
#include "render/query/sector_ray.h"
#include "render/world/line_grid.h"

enum {
    SIDE_VOXELS = 1 << HX_SECTOR_PATCH_SHIFT,
    PADDED_POINTS = 32,
    CLEARANCE = HX_ONE / 64,   /* points are this far off the surface */
    CORNER_REACH = 4 * HX_ONE, /* of the shade in a corner */
    DEEPEST = 128,             /* out of 256 */
};

typedef struct patch {
    const hx_lighting *lighting;
    const hx_world *world;
    hx_face face;
    hx_vec3 normal;
    int32_t side, count;
    hx_vec3 points[HX_PATCH_MOST_POINTS];
    int32_t sectors[HX_PATCH_MOST_POINTS];
    uint32_t open; /* a bit for each point that is not buried */
    hx_linear light[HX_PATCH_MOST_POINTS];
    hx_fixed room[HX_PATCH_MOST_POINTS]; /* the distance to a corner, up to CORNER_REACH */
} patch;

/* A point on a patch's plane, so far across and along from its corner. */
static hx_vec3 point_on_patch(const hx_sector_map *map, const hx_patch_slot *slot, hx_fixed across,
                              hx_fixed along)
{
    const hx_ivec3 key = hx_patch_voxel(slot);
    const int32_t face = slot->layer & HX_FACE_MASK;
    across += key.x * SIDE_VOXELS * HX_ONE;
    along += key.y * SIDE_VOXELS * HX_ONE;
    if (face >= HX_DOWN) {
        return (hx_vec3){{across, along, key.z * HX_SECTOR_GRAIN}};
    }
    const hx_wall *wall = &map->walls[key.z];
    const int axis = face / 2;
    hx_vec3 point = {.z = along};
    point.axis[1 - axis] = across;
    point.axis[axis] = wall->from[axis] - (hx_fixed)(((int64_t)across - wall->from[1 - axis]) *
                                                     wall->normal[1 - axis] / wall->normal[axis]);
    return point;
}

hx_box hx_sector_patch_box(const hx_sector_map *map, const hx_patch_slot *slot)
{
    const hx_vec3 first = point_on_patch(map, slot, 0, 0);
    const hx_vec3 last = point_on_patch(map, slot, SIDE_VOXELS * HX_ONE, SIDE_VOXELS * HX_ONE);
    return hx_box_join(hx_box_of_voxel(hx_vec3_floor(first)), hx_box_of_voxel(hx_vec3_floor(last)));
}

static void lay_points(patch *face, const hx_patch_slot *slot)
{
    const hx_fixed pitch = SIDE_VOXELS * HX_ONE / (face->side - 1);
    for (int32_t i = 0; i < face->count; i++) {
        const hx_vec3 point = face->points[i] = hx_vec3_add(
            point_on_patch(face->world->map, slot, i % face->side * pitch, i / face->side * pitch),
            hx_vec3_scale(face->normal, CLEARANCE));
        face->sectors[i] = hx_sector_at(face->world->map, point.x, point.y);
        face->open |=
            (uint32_t)(hx_world_in_sector(face->world, face->sectors[i], point.z) == HX_AIR) << i;
        face->room[i] = CORNER_REACH;
    }
}

static void measure_wall_corners(patch *face)
{
    for (uint32_t open = face->open; open != 0; open &= open - 1) {
        const int i = __builtin_ctz(open);
        const hx_area *area = &face->world->map->areas[face->sectors[i]];
        face->room[i] = hx_min(face->room[i], face->points[i].z - area->floor);
        if (!face->world->map->plan.sectors[face->sectors[i]].sky) {
            face->room[i] = hx_min(face->room[i], area->ceiling - face->points[i].z);
        }
    }
}

/* A low step casts less shade than a wall: it counts as being farther off. */
static hx_fixed distance_for_height(const patch *face, int32_t sector, hx_fixed z)
{
    if (sector == HX_NO_SECTOR || face->world->leaves[sector] != HX_AIR) {
        return 0;
    }
    const hx_area *area = &face->world->map->areas[sector];
    const bool is_skyward = face->face == HX_DOWN && face->world->map->plan.sectors[sector].sky;
    const hx_fixed rise = face->face == HX_UP ? area->floor - z
                          : is_skyward        ? 0
                                              : z - area->ceiling;
    return CORNER_REACH - hx_clamp(2 * rise, 0, CORNER_REACH);
}

static void measure_flat_corners(patch *face)
{
    const hx_sector_map *map = face->world->map;
    const hx_vec3 middle = hx_vec3_lerp(face->points[0], face->points[face->count - 1], HX_ONE / 2);
    const hx_fixed reach = SIDE_VOXELS * HX_ONE * 3 / 4 + CORNER_REACH;
    for (hx_line_scan scan = hx_lines_around(map, middle, reach); hx_line_scan_next(&scan);) {
        const hx_wall *wall = &map->walls[scan.line];
        const hx_fixed least = hx_min(distance_for_height(face, wall->sectors[HX_FRONT], middle.z),
                                      distance_for_height(face, wall->sectors[HX_BACK], middle.z));
        if (least == CORNER_REACH || hx_vec3_length(hx_vec3_subtract(hx_wall_nearest(wall, middle),
                                                                     middle)) >= reach - least) {
            continue;
        }
        for (uint32_t open = face->open; open != 0; open &= open - 1) {
            const int i = __builtin_ctz(open);
            const hx_vec3 gap =
                hx_vec3_subtract(hx_wall_nearest(wall, face->points[i]), face->points[i]);
            const int64_t left = face->room[i] - least;
            if (left > 0 && hx_vec3_dot(gap, gap) < left * left >> 16) {
                face->room[i] = hx_min(face->room[i], least + hx_vec3_length(gap));
            }
        }
    }
}

static void add_source(patch *face, const hx_source_light *light)
{
    const hx_vec3 middle = hx_vec3_lerp(face->points[0], face->points[face->count - 1], HX_ONE / 2);
    const int64_t height = hx_vec3_dot(hx_vec3_subtract(light->at, middle), face->normal);
    if (height <= 0 || height >= light->reach ||
        !hx_source_light_nears(light, middle, SIDE_VOXELS * HX_ONE)) {
        return;
    }
    const hx_vec3 foot = hx_vec3_subtract(light->at, hx_vec3_scale(face->normal, (hx_fixed)height));
    int32_t amounts[PADDED_POINTS] = {0};
    for (int32_t i = 0; i < face->count; i++) {
        const hx_fixed aside = hx_vec3_length(hx_vec3_subtract(face->points[i], foot));
        amounts[i] = hx_min(hx_div(aside, light->reach) >> 6, 1024);
    }
    for (int32_t first = 0; first < face->count; first += HX_LANES) {
        hx_store(amounts + first, hx_falloff(hx_load(amounts + first), hx_splat(0),
                                             hx_div((hx_fixed)height, light->reach) >> 6));
    }
    for (uint32_t open = face->open; open != 0; open &= open - 1) {
        const int i = __builtin_ctz(open);
        if (amounts[i] > 0 && hx_sector_connects(&face->lighting->space, face->points[i],
                                                 face->sectors[i], light->at, HX_BLOCKS_LIGHT)) {
            face->light[i] =
                hx_linear_add(face->light[i], hx_linear_scale(light->power, amounts[i] << 8));
            for (int channel = 0; channel < 3; channel++) {
                face->light[i].channel[channel] =
                    hx_min(face->light[i].channel[channel], 8 * HX_BRIGHTEST_LIGHT);
            }
        }
    }
}

static void add_sources(patch *face)
{
    const hx_sources *sources = face->lighting->sources;
    const hx_box box = hx_box_join(hx_box_of_voxel(hx_vec3_floor(face->points[0])),
                                   hx_box_of_voxel(hx_vec3_floor(face->points[face->count - 1])));
    uint32_t index = 0;
    for (hx_search search = hx_lights_near(&sources->listed, box);
         hx_search_next(&search, &index);) {
        add_source(face, &sources->listed.all.items[index]);
    }
    for (size_t i = 0; i < sources->moving.count; i++) {
        add_source(face, &sources->moving.items[i]);
    }
}

static int32_t packed(hx_linear light, hx_fixed room)
{
    /* Too much light is scaled down as a whole, which keeps its hue. */
    const int64_t excess = hx_max(hx_brightest_channel(light), HX_BRIGHTEST_LIGHT);
    const hx_fixed nearness = HX_ONE - hx_max(room, 0) / (CORNER_REACH / HX_ONE);
    uint32_t point = (uint32_t)hx_mul(hx_mul(nearness, nearness), DEEPEST);
    for (int channel = 2; channel >= 0; channel--) {
        point =
            point << HX_SECTOR_POINT_BITS |
            (light.channel[channel] > 0 ? hx_sqrt((uint64_t)(light.channel[channel] * INT64_C(4) *
                                                             HX_BRIGHTEST_LIGHT / excess))
                                        : 0);
    }
    return (int32_t)point;
}

/* A buried point takes the light of the nearest open one, or the dark would seep out of walls. */
static int32_t nearest_open(const patch *face, int32_t point)
{
    int32_t nearest = point, least = INT32_MAX;
    for (uint32_t open = face->open; open != 0; open &= open - 1) {
        const int i = __builtin_ctz(open);
        const int32_t across = i % face->side - point % face->side;
        const int32_t along = i / face->side - point / face->side;
        nearest = across * across + along * along < least ? i : nearest;
        least = hx_min(least, across * across + along * along);
    }
    return nearest;
}

void hx_light_sector_patch(const hx_lighting *lighting, hx_light_cache *cache,
                           const hx_patch_slot *slot)
{
    const int32_t side = hx_side_of_patch(lighting, slot->layer);
    const int32_t identity =
        hx_patch_voxel(slot).z * (1 << HX_FACE_BITS) + (slot->layer & HX_FACE_MASK);
    patch face = {.lighting = lighting,
                  .world = lighting->space.world,
                  .face = (hx_face)(identity & HX_FACE_MASK),
                  .normal = hx_sector_normal(lighting->space.world->map, identity),
                  .side = side,
                  .count = side * side};
    lay_points(&face, slot);
    /* A coarse patch's corners are too far apart for the shade of a corner. */
    const bool is_fine = (slot->layer & HX_KEY_COARSE) == 0;
    if (is_fine && face.open != 0) {
        (face.face >= HX_DOWN ? measure_flat_corners : measure_wall_corners)(&face);
    }
    if (face.open != 0) {
        add_sources(&face);
    }
    for (int32_t i = 0; i < face.count; i++) {
        cache->points[slot->first_point + i] =
            (face.open >> i & 1) != 0
                ? packed(face.light[i], face.room[i])
                : packed(face.light[nearest_open(&face, i)], is_fine ? 0 : CORNER_REACH);
    }
}
