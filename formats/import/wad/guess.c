#include "formats/import/wad/guess.h"

#include <string.h>

#include "render/base/fixed.h"
#include "render/base/hash.h"
#include "render/base/memory.h"

typedef struct likeness {
    const char *parts; /* of names, each followed by a space */
    hx_rgb color;
    hx_material_class material_class;
    hx_texture texture;
} likeness;

/* The first that fits is taken. */
static const likeness likenesses[] = {
    {"NUKAGE SFALL SLIME0 ", 0x58A030, HX_CLASS_EARTH, HX_TEXTURE_ROUGH},
    {"WATER WFALL FLAT14 CEIL4 BLU ", 0x4868C0, HX_CLASS_EARTH, HX_TEXTURE_ROUGH},
    {"LAVA FIRE CRACKLE ", 0xE06828, HX_CLASS_EARTH, HX_TEXTURE_ROUGH},
    {"BLOOD BFALL RED SP_HOT SKIN SKSNAKE SFLR FLOOR6 ", 0xA84438, HX_CLASS_EARTH,
     HX_TEXTURE_ROUGH},
    {"YEL ", 0xD0B040, HX_CLASS_METAL, HX_TEXTURE_PLATES},
    {"LITE LIGHT EXIT FLAT17 CEIL3_4 CEIL1_2 CEIL1_3 ", 0xE0DCC8, HX_CLASS_PLAIN, HX_TEXTURE_TILES},
    {"DOOR SPCD ", 0x8C9CB0, HX_CLASS_METAL, HX_TEXTURE_PLATES},
    {"GRASS VINE ZIMMER MOSS ", 0x64884C, HX_CLASS_EARTH, HX_TEXTURE_ROUGH},
    {"WOOD PAN CRAT FLAT5_1 FLAT5_2 CEIL1_1 ", 0x9C7448, HX_CLASS_WOOD, HX_TEXTURE_PLANKS},
    {"MARB GST DEM1 FLOOR7_2 SLAD GRN ", 0x7C9070, HX_CLASS_STONE, HX_TEXTURE_MASONRY},
    {"BRICK BRIK BRI ", 0xA07860, HX_CLASS_STONE, HX_TEXTURE_BRICKS},
    {"ROCK ASH FLAT10 MFLR8 DIRT MUD ", 0x8C7864, HX_CLASS_STONE, HX_TEXTURE_ROUGH},
    {"COMP TEK SPACE PLANET ", 0x708488, HX_CLASS_METAL, HX_TEXTURE_TILES},
    {"SHAWN SILVER STARGR PLAT ", 0xA4A8B0, HX_CLASS_METAL, HX_TEXTURE_PLATES},
    {"METAL SUPPORT PIPE STEP CEIL5 BRONZE ", 0x807464, HX_CLASS_METAL, HX_TEXTURE_PLATES},
    {"STARG ", 0x849070, HX_CLASS_METAL, HX_TEXTURE_PLATES},
    {"STAR BROWN BRN TAN STUCCO ", 0xA88C68, HX_CLASS_METAL, HX_TEXTURE_PLATES},
    {"STON GRAY CEMENT CONC ", 0x989894, HX_CLASS_STONE, HX_TEXTURE_MASONRY},
};

static bool has_any_part(const char *name, const char *parts)
{
    for (const char *end; (end = strchr(parts, ' ')) != NULL; parts = end + 1) {
        for (const char *at = name; *at != '\0'; at++) {
            if (strncmp(at, parts, (size_t)(end - parts)) == 0) {
                return true;
            }
        }
    }
    return false;
}

/* Names of one family differ a little in brightness, so that a change of surface still shows. */
hx_material hx_wad_guess_material(const char *name, bool flat)
{
    static const hx_rgb others[] = {0x9C9488, 0x88909C, 0xA08C70, 0x8C9478};
    const uint64_t hash = hx_hash_bytes(name, strlen(name), 0);
    likeness like = {NULL, others[hash % HX_COUNT(others)], HX_CLASS_STONE, HX_TEXTURE_MASONRY};
    for (size_t i = 0; i < HX_COUNT(likenesses) && like.parts == NULL; i++) {
        like = has_any_part(name, likenesses[i].parts) ? likenesses[i] : like;
    }
    hx_material material = hx_material_defaults(like.material_class);
    material.texture =
        flat && like.texture == HX_TEXTURE_MASONRY ? HX_TEXTURE_FLAGSTONES : like.texture;
    material.reflectance = hx_linear_from_rgb(like.color);
    const hx_fixed shade = HX_FIXED(0.76) + (hx_fixed)(hash >> 8 & 3) * HX_FIXED(0.12);
    for (int channel = 0; channel < 3; channel++) {
        material.reflectance.channel[channel] =
            hx_mul(material.reflectance.channel[channel], shade);
    }
    return material;
}
