#include "render/pixels/minimap.h"

#include <string.h>

#include "render/plan/sheet.h"

#define SQUARE_M HX_FIXED(0.5)

enum { OPEN, WALL, DOOR, WATER };
enum { SIDE = HX_MINIMAP_SIDE, PIXELS = HX_MINIMAP_PIXELS_A_SQUARE, FACINGS = 16, POINTER = 7 };

/* In voxels. With no player, the map is of the whole world. */
typedef struct scale {
    hx_vec3 middle;
    hx_fixed square;
} scale;

static scale scale_of(const hx_stage *stage)
{
    const hx_scene *scene = stage->moment->scene;
    if (!stage->placement->framed) {
        hx_vec3 middle = stage->placement->feet;
        middle.z += hx_scene_length_in_voxels(scene, scene->settings.eye_m / 4 * 3);
        return (scale){middle, hx_scene_length_in_voxels(scene, SQUARE_M)};
    }
    const hx_box world = scene->world.bounds;
    const hx_ivec3 size = hx_box_size(world);
    return (scale){hx_box_middle(world), hx_max(hx_max(size.x, size.y), 1) * (HX_ONE / (SIDE - 4))};
}

static uint8_t square_at(const hx_space *space, hx_vec3 point, hx_fixed floor)
{
    const hx_material_id material = hx_world_at_point(space->world, point);
    if (hx_space_material_blocks(space, material, HX_BLOCKS_BODIES)) {
        return hx_plan_is_door(material) ? DOOR : WALL;
    }
    point.z = floor;
    const hx_material *under = &space->materials[hx_world_at_point(space->world, point)];
    return under->material_class == HX_CLASS_WATER ? WATER : OPEN;
}

static hx_fixed middle_of(int32_t square, hx_fixed side)
{
    return hx_clamp_wide((int64_t)square * side + side / 2, -INT32_MAX, INT32_MAX);
}

static void find_blips(hx_minimap *map, const hx_stage *stage, const hx_roll *roll, hx_fixed square)
{
    const hx_moment *moment = stage->moment;
    memset(map->blips, 0, sizeof map->blips);
    int32_t count = 0;
    for (size_t i = 0; i < roll->count && count < HX_MINIMAP_BLIPS; i++) {
        const hx_vec3 at = hx_scene_in_voxels(
            moment->scene, hx_scene_presence(moment->scene, roll->items[i].thing, moment->now).at);
        const int64_t x = hx_floor_divide(at.x, square) - map->east + SIDE / 2;
        const int64_t y = map->north - hx_floor_divide(at.y, square) + SIDE / 2;
        if (x >= 0 && x < SIDE && y >= 0 && y < SIDE) {
            memcpy(map->blips[count++],
                   (int8_t[4]){(int8_t)x, (int8_t)y, (int8_t)(roll->items[i].role + 1)},
                   sizeof map->blips[0]);
        }
    }
}

void hx_minimap_survey(hx_minimap *map, const hx_stage *stage, const hx_roll *roll,
                       bool has_changed)
{
    const hx_placement *placement = stage->placement;
    const scale chosen = scale_of(stage);
    const int32_t east = (int32_t)hx_floor_divide(chosen.middle.x, chosen.square);
    const int32_t north = (int32_t)hx_floor_divide(chosen.middle.y, chosen.square);
    const hx_fixed tread = chosen.square / 2;
    const int32_t height = (int32_t)hx_floor_divide(chosen.middle.z, tread);
    if (has_changed || east != map->east || north != map->north || height != map->height ||
        placement->framed != (map->facing < 0)) {
        const hx_fixed cut = middle_of(height, tread), floor = middle_of(height - 6, tread);
        for (int32_t y = 0; y < SIDE; y++) {
            for (int32_t x = 0; x < SIDE; x++) {
                const hx_vec3 point = {{middle_of(east + x - SIDE / 2, chosen.square),
                                        middle_of(north - y + SIDE / 2, chosen.square), cut}};
                map->squares[y][x] = square_at(&stage->lighting->space, point, floor);
            }
        }
    }
    map->east = east;
    map->north = north;
    map->height = height;
    const hx_angle facing = HX_QUARTER_TURN / (FACINGS / 4);
    map->facing =
        placement->framed ? -1 : (int32_t)((placement->plan.heading + facing / 2) / facing);
    find_blips(map, stage, roll, chosen.square);
}

static bool borders_floor(const hx_minimap *map, int32_t x, int32_t y)
{
    bool found = false;
    for (int32_t row = hx_max(y - 1, 0); row <= hx_min(y + 1, SIDE - 1); row++) {
        for (int32_t column = hx_max(x - 1, 0); column <= hx_min(x + 1, SIDE - 1); column++) {
            found |= map->squares[row][column] != WALL;
        }
    }
    return found;
}

static void draw_square(const hx_minimap *map, hx_pad pad, int32_t x, int32_t y)
{
    const int32_t left = x * PIXELS, top = y * PIXELS;
    const uint8_t square = map->squares[y][x];
    if (square == WALL && borders_floor(map, x, y)) {
        hx_pad_fill(pad, (hx_rect){left, top, left + PIXELS, top + PIXELS}, true);
    } else if (square == DOOR) {
        hx_pad_dot(pad, left, top, true);
        hx_pad_dot(pad, left + 1, top + 1, true);
    } else if (square == WALL) {
        hx_pad_dot(pad, left, top, true);
    } else if (square == WATER && ((uint32_t)(map->east + x + 2 * (map->north - y)) & 3) == 0) {
        hx_pad_fill(pad, (hx_rect){left, top, left + PIXELS, top + 1}, true);
    }
}

void hx_minimap_draw(const hx_minimap *map, hx_pad pad)
{
    static const char *const blips[][6] = {
        [HX_ROLE_NEUTRAL] = {" ... ", "..#..", ".#.#.", "..#..", " ... "},
        [HX_ROLE_THREAT] = {".....", ".#.#.", "..#..", ".#.#.", "....."},
        [HX_ROLE_LOOT] = {" ... ", "..#..", ".###.", "..#..", " ... "},
        [HX_ROLE_EXIT] = {".....", ".###.", ".#.#.", ".#.#.", "....."}};
    static const char *const player[] = {" ..... ", "..###..", ".#####.", ".#####.",
                                         ".#####.", "..###..", " ..... ", NULL};
    for (int32_t y = 0; y < SIDE; y++) {
        for (int32_t x = 0; x < SIDE; x++) {
            draw_square(map, pad, x, y);
        }
    }
    for (int32_t i = 0; i < HX_MINIMAP_BLIPS && map->blips[i][2] != 0; i++) {
        const int8_t *blip = map->blips[i];
        hx_pad_icon(pad, blips[blip[2] - 1], (hx_site){blip[0] * PIXELS - 2, blip[1] * PIXELS - 2});
    }
    if (map->facing >= 0) {
        const int32_t middle = SIDE / 2 * PIXELS;
        const hx_angle heading = (hx_angle)map->facing * (HX_QUARTER_TURN / (FACINGS / 4));
        hx_pad_icon(pad, player, (hx_site){middle - 3, middle - 3});
        for (int32_t along = 0; along < POINTER; along++) {
            hx_pad_dot(pad, middle + ((along * hx_sin(heading) + HX_ONE / 2) >> 16),
                       middle - ((along * hx_cos(heading) + HX_ONE / 2) >> 16), true);
        }
    }
}
