#include "render/scene/builtin.h"

#include "render/base/error.h"
#include "render/base/fixed.h"
#include "render/base/memory.h"

enum { BLOCKS_ALL = HX_BLOCKS_SIGHT | HX_BLOCKS_LIGHT | HX_BLOCKS_SOUND | HX_BLOCKS_BODIES };

static const struct {
    hx_texture texture;
    unsigned blocks;
    hx_fixed opacity;
} class_defaults[HX_CLASS_COUNT] = {
    [HX_CLASS_AIR] = {HX_TEXTURE_NONE, 0, 0},
    [HX_CLASS_STONE] = {HX_TEXTURE_MASONRY, BLOCKS_ALL, HX_ONE},
    [HX_CLASS_WOOD] = {HX_TEXTURE_PLANKS, BLOCKS_ALL, HX_ONE},
    [HX_CLASS_METAL] = {HX_TEXTURE_PLATES, BLOCKS_ALL, HX_ONE},
    [HX_CLASS_EARTH] = {HX_TEXTURE_ROUGH, BLOCKS_ALL, HX_ONE},
    [HX_CLASS_FOLIAGE] = {HX_TEXTURE_ROUGH, BLOCKS_ALL, HX_ONE},
    [HX_CLASS_MOSS] = {HX_TEXTURE_ROUGH, BLOCKS_ALL, HX_ONE},
    [HX_CLASS_PLAIN] = {HX_TEXTURE_NONE, BLOCKS_ALL, HX_ONE},
    [HX_CLASS_GRATE] = {HX_TEXTURE_BARS, HX_BLOCKS_BODIES, HX_ONE},
    [HX_CLASS_GLASS] = {HX_TEXTURE_NONE, HX_BLOCKS_SOUND | HX_BLOCKS_BODIES, HX_FIXED(0.25)},
    [HX_CLASS_WATER] = {HX_TEXTURE_NONE, 0, HX_FIXED(0.45)},
    [HX_CLASS_GAS] = {HX_TEXTURE_NONE, 0, HX_FIXED(0.2)},
    [HX_CLASS_CROP] = {HX_TEXTURE_NONE, 0, HX_FIXED(0.9)},
    [HX_CLASS_CABLE] = {HX_TEXTURE_NONE, 0, HX_ONE},
};

/* Stored chunks refer to these by position: add new ones at the end, and never reorder them. */
static const struct {
    const char *name;
    hx_material_class material_class;
    hx_texture texture;
    hx_rgb color;
    int32_t glow;
} materials[] = {
    [HX_AIR] = {"air", HX_CLASS_AIR, HX_TEXTURE_NONE, 0x000000, 0},
    [HX_STONE] = {"stone", HX_CLASS_STONE, HX_TEXTURE_MASONRY, 0xB4ADA2, 0},
    [HX_FLAGSTONE] = {"flagstone", HX_CLASS_STONE, HX_TEXTURE_FLAGSTONES, 0xA39A90, 0},
    [HX_VAULT] = {"vault", HX_CLASS_STONE, HX_TEXTURE_FLAGSTONES, 0x8A8588, 0},
    [HX_DOOR] = {"door", HX_CLASS_WOOD, HX_TEXTURE_PLANKS, 0xB87840, 0},
    [HX_LOCKED_DOOR] = {"locked-door", HX_CLASS_METAL, HX_TEXTURE_PLATES, 0x7F9CC0, 0},
    [HX_WATER] = {"water", HX_CLASS_WATER, HX_TEXTURE_NONE, 0x3C8CB4, 0},
    [HX_GRASS] = {"grass", HX_CLASS_EARTH, HX_TEXTURE_ROUGH, 0x6F9A48, 0},
    [HX_SECRET_DOOR] = {"secret-door", HX_CLASS_STONE, HX_TEXTURE_MASONRY, 0xB4ADA2, 0},
    {"brick", HX_CLASS_STONE, HX_TEXTURE_BRICKS, 0xBC7458, 0},
    {"wood", HX_CLASS_WOOD, HX_TEXTURE_PLANKS, 0xB58A5E, 0},
    {"metal", HX_CLASS_METAL, HX_TEXTURE_PLATES, 0xA4B0BA, 0},
    {"grate", HX_CLASS_GRATE, HX_TEXTURE_BARS, 0x8C9098, 0},
    {"glass", HX_CLASS_GLASS, HX_TEXTURE_NONE, 0xB4E1EB, 0},
    {"gas", HX_CLASS_GAS, HX_TEXTURE_NONE, 0xA6C860, 0},
    {"moss", HX_CLASS_MOSS, HX_TEXTURE_ROUGH, 0x58B478, 6},
    {"wheat", HX_CLASS_CROP, HX_TEXTURE_NONE, 0xE0BC5C, 0},
    {"cable", HX_CLASS_CABLE, HX_TEXTURE_NONE, 0xC0B8A8, 0},
    {"rock", HX_CLASS_STONE, HX_TEXTURE_ROUGH, 0x9A9498, 0},
    {"marble", HX_CLASS_STONE, HX_TEXTURE_TILES, 0xDCD8D0, 0},
    {"brass", HX_CLASS_METAL, HX_TEXTURE_PLATES, 0xD8AC58, 0},
    {"dirt", HX_CLASS_EARTH, HX_TEXTURE_ROUGH, 0x94745A, 0},
    {"sand", HX_CLASS_EARTH, HX_TEXTURE_ROUGH, 0xD8C498, 0},
    {"leaves", HX_CLASS_FOLIAGE, HX_TEXTURE_ROUGH, 0x4E8840, 0},
    {"lava", HX_CLASS_EARTH, HX_TEXTURE_ROUGH, 0xFF7020, 18},
    {"crystal", HX_CLASS_PLAIN, HX_TEXTURE_NONE, 0xB48CFF, 15},
    {"lamp", HX_CLASS_PLAIN, HX_TEXTURE_NONE, 0xFFE2B0, 18},
};

static const hx_species species[] = {
    {.name = "townsfolk", .glyph = '&', .color = 0xD8C8A8, .height_m = HX_FIXED(1.7)},
    {.name = "warden", .glyph = 0xA7, .color = 0x90B8F0, .height_m = HX_FIXED(1.9)},
    {.name = "tinker", .glyph = '%', .color = 0x98D8A0, .height_m = HX_FIXED(1.5)},
    {.name = "cable-rat",
     .glyph = 'r',
     .color = 0xFF6050,
     .role = HX_ROLE_THREAT,
     .lethal = true,
     .tell = "an amber spark",
     .height_m = HX_FIXED(0.5)},
    {.name = "vendric",
     .glyph = 'V',
     .color = 0xFF8078,
     .role = HX_ROLE_THREAT,
     .lethal = true,
     .mimics = "townsfolk",
     .tell = "an off-key hum, and glass that is too clean",
     .height_m = HX_FIXED(1.9)},
    {.name = "drowned-bell",
     .glyph = 'O',
     .color = 0xFF6478,
     .role = HX_ROLE_THREAT,
     .lethal = true,
     .tell = "a swinging clapper",
     .height_m = HX_FIXED(1.6)},
    {.name = "cherub",
     .glyph = 0x2726,
     .color = 0xE8A040,
     .role = HX_ROLE_THREAT,
     .height_m = HX_FIXED(0.8)},
};

hx_material hx_material_defaults(hx_material_class material_class)
{
    const hx_fixed grey = HX_FIXED(0.4);
    return (hx_material){.material_class = material_class,
                         .reflectance = {{grey, grey, grey}},
                         .texture = class_defaults[material_class].texture,
                         .opacity = class_defaults[material_class].opacity,
                         .image_width_m = HX_ONE,
                         .image_height_m = HX_ONE,
                         .blocks = class_defaults[material_class].blocks};
}

hx_species hx_species_defaults(void)
{
    return (hx_species){.glyph = '?', .color = 0xE0E0E0, .height_m = HX_FIXED(1.7)};
}

hx_material hx_builtin_material(hx_material_id id)
{
    hx_material material = hx_material_defaults(materials[id].material_class);
    material.name = materials[id].name;
    material.texture = materials[id].texture;
    material.reflectance = hx_linear_from_rgb(materials[id].color);
    material.glow = materials[id].glow;
    return material;
}

hx_status hx_scene_add_builtins(hx_scene *scene, hx_error *err)
{
    for (size_t i = 0; i < HX_COUNT(materials); i++) {
        const hx_material material = hx_builtin_material((hx_material_id)i);
        HX_TRY(hx_scene_set_material(scene, &material, NULL, err));
    }
    for (size_t i = 0; i < HX_COUNT(species); i++) {
        HX_TRY(hx_scene_set_species(scene, &species[i], err));
    }
    return HX_OK;
}
