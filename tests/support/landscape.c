#include "tests/support/landscape.h"

#include <stdlib.h>
#include <string.h>

#include "render/base/box.h"
#include "render/base/hash.h"
#include "tests/support/test.h"

enum { SIDE = HX_BLOCK_SIDE, PLOT = 8, CROWN = 2, TALLEST_TREE = 10, SOIL = 3 };
enum { AIR, ROCK, DIRT, GRASS, SAND, WATER, WOOD, LEAVES, LAMP, KINDS };

static const char *const names[KINDS] = {"air",   "rock", "dirt",   "grass", "sand",
                                         "water", "wood", "leaves", "lamp"};

typedef struct maker {
    const landscape *land;
    const hx_scene *scene;
    hx_material_id materials[KINDS];
} maker;

static hx_fixed eased(int32_t at, int shift)
{
    const hx_fixed share = (at & ((1 << shift) - 1)) << (16 - shift);
    return hx_mul(hx_mul(share, share), 3 * HX_ONE - 2 * share);
}

/* From 0 to 1, and smooth over 2^shift voxels. */
static hx_fixed noise(const landscape *land, int32_t x, int32_t y, int shift)
{
    hx_fixed corners[4];
    for (int i = 0; i < 4; i++) {
        const int32_t layer = (int32_t)land->seed * 16 + shift;
        corners[i] = (hx_fixed)(hx_mix3((x >> shift) + i % 2, (y >> shift) + i / 2, layer) >> 16);
    }
    const hx_fixed east = eased(x, shift);
    return hx_lerp(hx_lerp(corners[0], corners[1], east), hx_lerp(corners[2], corners[3], east),
                   eased(y, shift));
}

static int32_t ground_at(const landscape *land, int32_t x, int32_t y)
{
    const int widest = land->height >= 256 ? 9 : 7;
    const hx_fixed share = (20 * noise(land, x, y, widest) + 9 * noise(land, x, y, widest - 2) +
                            3 * noise(land, x, y, widest - 4)) /
                           32;
    return SOIL + 1 + hx_mul(land->height * 3 / 4, share);
}

static int32_t sea_level(const landscape *land)
{
    return land->height * 9 / 32;
}

int32_t landscape_surface(const landscape *land, int32_t x, int32_t y)
{
    return hx_max(ground_at(land, x, y), sea_level(land));
}

/* `part` is in the world's voxels, and is cut to the block. */
static void paint(hx_block *block, hx_box whole, hx_box part, uint8_t kind)
{
    part = hx_box_intersect(part, whole);
    hx_ivec3 at = part.from;
    for (bool more = !hx_box_is_empty(part); more; more = hx_box_next(part, &at)) {
        block->cells[hx_block_cell((hx_ivec3){{at.x % SIDE, at.y % SIDE, at.z % SIDE}})] = kind;
    }
}

/* A tree keeps within its own plot. */
static void plant(const landscape *land, hx_block *block, hx_box whole, int32_t x, int32_t y)
{
    uint32_t state = hx_mix3(x, y, (int32_t)land->seed);
    x += hx_random_between(&state, CROWN, PLOT - 1 - CROWN);
    y += hx_random_between(&state, CROWN, PLOT - 1 - CROWN);
    const int32_t foot = ground_at(land, x, y);
    if (foot <= sea_level(land) + 1 ||
        hx_random_between(&state, HX_ONE / 3, 3 * HX_ONE / 2) > noise(land, x, y, 6)) {
        return;
    }
    const int32_t top = foot + hx_random_between(&state, 4, TALLEST_TREE - 3);
    const hx_box middle = hx_box_of_voxel((hx_ivec3){{x, y, top}});
    hx_box skirt = hx_box_grow(middle, CROWN);
    skirt.from.z = top - 1;
    skirt.to.z = top + 1;
    paint(block, whole, skirt, LEAVES);
    paint(block, whole, hx_box_grow(hx_box_of_voxel((hx_ivec3){{x, y, top + 1}}), 1), LEAVES);
    paint(block, whole, (hx_box){{{x, y, foot}}, middle.to}, WOOD);
    if (land->glows && hx_random_between(&state, 0, 3) == 0) {
        paint(block, whole, hx_box_of_voxel((hx_ivec3){{x + 1, y, top - 2}}), LAMP);
    }
}

static void make_voxels(const landscape *land, hx_box whole, hx_block *block)
{
    const int32_t sea = sea_level(land);
    for (int32_t y = whole.from.y; y < whole.to.y; y++) {
        for (int32_t x = whole.from.x; x < whole.to.x; x++) {
            const int32_t ground = ground_at(land, x, y);
            const uint8_t top = ground <= sea + 1 ? SAND : GRASS;
            uint8_t *cell = &block->cells[hx_block_cell((hx_ivec3){{x % SIDE, y % SIDE, 0}})];
            for (int32_t z = whole.from.z; z < hx_min(whole.to.z, hx_max(ground, sea)); z++) {
                cell[(ptrdiff_t)(z % SIDE) * SIDE * SIDE] = z >= ground          ? WATER
                                                            : z == ground - 1    ? top
                                                            : z >= ground - SOIL ? DIRT
                                                                                 : ROCK;
            }
        }
    }
    for (int32_t y = whole.from.y; y < whole.to.y; y += PLOT) {
        for (int32_t x = whole.from.x; x < whole.to.x; x += PLOT) {
            plant(land, block, whole, x, y);
        }
    }
}

static int32_t kinds_in(const landscape *land)
{
    return land->glows ? KINDS : LAMP;
}

static hx_status make_block(void *context, hx_layer layer, hx_block *block, hx_error *err)
{
    (void)err;
    const maker *work = context;
    hx_box whole = hx_scene_block_box(work->scene, block->number);
    memset(block->cells, 0, sizeof block->cells);
    if (layer == HX_LAYER_LIGHT) {
        block->palette_count = 2;
        block->palette[0] = 0;
        block->palette[1] = (uint16_t)(1 + block->number % HX_MAX_LIGHT_LEVEL);
        whole.to.x = (whole.from.x + whole.to.x) / 2;
        paint(block, whole, whole, 1);
        return HX_OK;
    }
    block->palette_count = kinds_in(work->land);
    memcpy(block->palette, work->materials, sizeof work->materials);
    make_voxels(work->land, whole, block);
    return HX_OK;
}

/* A plot's corners are near enough to its lowest and highest, with this margin. */
static void lay_block(const maker *work, hx_scene *scene, size_t number)
{
    const hx_box box = hx_scene_block_box(scene, number);
    int32_t lowest = INT32_MAX, highest = 0;
    for (int32_t y = box.from.y; y < box.to.y + PLOT; y += PLOT) {
        for (int32_t x = box.from.x; x < box.to.x + PLOT; x += PLOT) {
            const int32_t ground = ground_at(work->land, x, y);
            lowest = hx_min(lowest, ground - 2 * SOIL);
            highest = hx_max(highest, hx_max(ground + TALLEST_TREE + SOIL, sea_level(work->land)));
        }
    }
    hx_error err;
    if (box.to.z <= lowest) {
        assert_ok(hx_scene_fill(scene, box, work->materials[ROCK], &err), err);
    } else if (box.from.z < highest) {
        assert_ok(hx_scene_defer_block(scene, HX_LAYER_MATERIALS, number, 0, &err), err);
    }
    if (work->land->is_lit && number % 5 == 0) {
        assert_ok(hx_scene_defer_block(scene, HX_LAYER_LIGHT, number, 0, &err), err);
    }
}

hx_scene *landscape_begin(const landscape *land)
{
    hx_error err;
    hx_scene *scene = NULL;
    assert_ok(hx_scene_create(NULL, &scene, &err), err);
    hx_settings settings = hx_settings_defaults();
    settings.stratum = HX_SURFACE;
    assert_ok(hx_scene_set_settings(scene, &settings, &err), err);
    const hx_world_shape shape = {.bounds.to = {{land->side, land->side, land->height}},
                                  .unit_m = HX_ONE};
    assert_ok(hx_scene_shape_world(scene, &shape, &err), err);

    maker *work = malloc(sizeof *work);
    assert_non_null(work);
    *work = (maker){.land = land, .scene = scene};
    for (int kind = 0; kind < KINDS; kind++) {
        work->materials[kind] = (hx_material_id)hx_scene_find_material(scene, names[kind]);
    }
    const hx_block_source source = {make_block, free, work, work->materials, (size_t)kinds_in(land),
                                    16 << 20};
    assert_ok(hx_scene_set_source(scene, &source, &err), err);
    for (size_t number = 0; number < hx_scene_block_count(scene); number++) {
        lay_block(work, scene, number);
    }

    /* No trunk stands at a plot's corner. */
    const int32_t middle = land->side / 2 / PLOT * PLOT;
    hx_thing player = hx_thing_defaults(HX_THING_PLAYER);
    player.at = (hx_vec3){{middle * HX_ONE + HX_ONE / 2, middle * HX_ONE + HX_ONE / 2,
                           landscape_surface(land, middle, middle) * HX_ONE}};
    assert_ok(hx_scene_add_thing(scene, &player, &err), err);
    return scene;
}
