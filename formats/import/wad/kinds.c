#include "formats/import/wad/kinds.h"

#define MONSTER(type, name, glyph, color, height) \
    { \
        type, HX_WAD_MONSTER, name, glyph, color, height, 0 \
    }
#define KEY(type, name, color, lock) \
    { \
        type, HX_WAD_PRIZE, name, 'k', color, 0, lock \
    }
#define WEAPON(type, name) \
    { \
        type, HX_WAD_PRIZE, name, '}', 0xE8E0A0, 0, 0 \
    }
#define POWER(type, name, color) \
    { \
        type, HX_WAD_PRIZE, name, '!', color, 0, 0 \
    }
#define AMMUNITION(type, name) \
    { \
        type, HX_WAD_SUPPLY, name, '=', 0xD0B060, 0, 0 \
    }
#define HEALTH(type, name, color) \
    { \
        type, HX_WAD_SUPPLY, name, '+', color, 0, 0 \
    }
#define ARMOUR(type, name, color) \
    { \
        type, HX_WAD_SUPPLY, name, '[', color, 0, 0 \
    }
#define LIGHT(type, thing_class, color, height) \
    { \
        type, thing_class, NULL, 0, color, height, 0 \
    }

enum { BLUE = 0x6C9CFF, YELLOW = 0xFFE040, RED = 0xFF5850, GREEN = 0x70E070, FIRE = 0xFF9848 };

/* The names say what a thing does, and so suit any game's art. */
static const hx_wad_kind doom_kinds[] = {
    MONSTER(3004, "rifleman", 'z', 0xE8805C, 56),
    MONSTER(9, "shotgunner", 's', 0xF07070, 56),
    MONSTER(65, "minigunner", 'c', 0xFF6464, 56),
    MONSTER(84, "guard", 'g', 0xE878B0, 56),
    MONSTER(3001, "fire-thrower", 'i', 0xF08838, 56),
    MONSTER(3002, "biter", 'd', 0xFF8CA0, 52),
    MONSTER(58, "unseen-biter", 'u', 0xB88CD8, 52),
    MONSTER(3006, "flying-skull", 'f', 0xFFB050, 40),
    MONSTER(3005, "floating-maw", 'O', 0xFF5448, 60),
    MONSTER(71, "skull-spawner", 'P', 0xE09058, 60),
    MONSTER(69, "lesser-brute", 'h', 0xE0A070, 70),
    MONSTER(3003, "greater-brute", 'B', 0xFF7478, 74),
    MONSTER(68, "walker", 'a', 0xF0A080, 56),
    MONSTER(7, "giant-walker", 'W', 0xF08868, 100),
    MONSTER(66, "skeleton", 'R', 0xFFC8B0, 76),
    MONSTER(67, "flame-hulk", 'M', 0xF09860, 66),
    MONSTER(64, "resurrector", 'V', 0xFFB868, 74),
    MONSTER(16, "rocket-giant", 'C', 0xFF6C50, 110),
    MONSTER(72, "hanging-target", 'T', 0xF0A0A0, 72),
    MONSTER(88, "boss-core", 'X', 0xFF6090, 56),
    KEY(5, "blue keycard", BLUE, HX_WAD_BLUE),
    KEY(40, "blue skull key", BLUE, HX_WAD_BLUE),
    KEY(6, "yellow keycard", YELLOW, HX_WAD_YELLOW),
    KEY(39, "yellow skull key", YELLOW, HX_WAD_YELLOW),
    KEY(13, "red keycard", RED, HX_WAD_RED),
    KEY(38, "red skull key", RED, HX_WAD_RED),
    WEAPON(2001, "shotgun"),
    WEAPON(82, "double shotgun"),
    WEAPON(2002, "minigun"),
    WEAPON(2003, "rocket launcher"),
    WEAPON(2004, "energy rifle"),
    WEAPON(2005, "power saw"),
    WEAPON(2006, "energy cannon"),
    POWER(83, "health and armour sphere", 0xF0D8A0),
    POWER(2013, "health sphere", BLUE),
    POWER(2022, "invulnerability", GREEN),
    POWER(2023, "strength", 0xF0A0F0),
    POWER(2024, "invisibility", 0xC090FF),
    POWER(2025, "hazard suit", 0xE0F0E0),
    POWER(2026, "area map", GREEN),
    POWER(2045, "night vision", 0x80F0E0),
    AMMUNITION(8, "backpack"),
    AMMUNITION(17, "large energy cell"),
    AMMUNITION(2007, "bullets"),
    AMMUNITION(2008, "shells"),
    AMMUNITION(2010, "rocket"),
    AMMUNITION(2046, "box of rockets"),
    AMMUNITION(2047, "energy cell"),
    AMMUNITION(2048, "box of bullets"),
    AMMUNITION(2049, "box of shells"),
    HEALTH(2011, "small medkit", GREEN),
    HEALTH(2012, "medkit", GREEN),
    HEALTH(2014, "health bonus", BLUE),
    ARMOUR(2015, "armour bonus", 0xA0C0A0),
    ARMOUR(2018, "armour", GREEN),
    ARMOUR(2019, "heavy armour", BLUE),
    LIGHT(2028, HX_WAD_LAMP, 0xFFE8A8, 44),
    LIGHT(85, HX_WAD_LAMP, 0xD0E4FF, 68),
    LIGHT(86, HX_WAD_LAMP, 0xD0E4FF, 52),
    LIGHT(34, HX_WAD_TORCH, 0xFFD088, 12),
    LIGHT(35, HX_WAD_TORCH, 0xFFD088, 56),
    LIGHT(44, HX_WAD_TORCH, BLUE, 76),
    LIGHT(55, HX_WAD_TORCH, BLUE, 52),
    LIGHT(45, HX_WAD_TORCH, GREEN, 76),
    LIGHT(56, HX_WAD_TORCH, GREEN, 52),
    LIGHT(46, HX_WAD_TORCH, FIRE, 76),
    LIGHT(57, HX_WAD_TORCH, FIRE, 52),
    LIGHT(70, HX_WAD_TORCH, FIRE, 40),
};

static const hx_wad_kind heretic_kinds[] = {
    MONSTER(66, "gargoyle", 'g', 0xFF7060, 36),
    MONSTER(5, "fire-gargoyle", 'g', 0xFFB050, 36),
    MONSTER(68, "golem", 'h', 0xE0A070, 62),
    MONSTER(69, "golem-ghost", 'h', 0xB88CD8, 62),
    MONSTER(45, "fire-golem", 'h', 0xF08838, 62),
    MONSTER(46, "fire-golem-ghost", 'h', 0xB88CD8, 62),
    MONSTER(64, "undead-warrior", 'R', 0xFFC8B0, 78),
    MONSTER(65, "undead-ghost", 'R', 0xB88CD8, 78),
    MONSTER(15, "disciple", 'V', 0xE878B0, 68),
    MONSTER(70, "dragon-beast", 'D', 0xF09860, 74),
    MONSTER(90, "claw-beast", 'c', 0xFF8CA0, 64),
    MONSTER(92, "serpent", 'S', 0xF0A080, 70),
    MONSTER(6, "iron-skull", 'X', 0xFF7478, 72),
    MONSTER(9, "bull-giant", 'C', 0xFF6C50, 100),
    MONSTER(7, "sorcerer", 'W', 0xFF6090, 100),
    KEY(73, "green key", GREEN, HX_WAD_GREEN),
    KEY(79, "blue key", BLUE, HX_WAD_BLUE),
    KEY(80, "yellow key", YELLOW, HX_WAD_YELLOW),
    WEAPON(53, "claw"),
    WEAPON(2001, "crossbow"),
    WEAPON(2002, "mace"),
    WEAPON(2003, "fire rod"),
    WEAPON(2004, "rune staff"),
    WEAPON(2005, "gauntlets"),
    POWER(30, "morphing egg", 0xF0D8A0),
    POWER(32, "healing urn", BLUE),
    POWER(33, "hand torch", FIRE),
    POWER(34, "time bomb", FIRE),
    POWER(35, "area map", GREEN),
    POWER(36, "teleport charm", 0x80F0E0),
    POWER(75, "invisibility", 0xC090FF),
    POWER(83, "wings", 0xE0F0E0),
    POWER(84, "invulnerability", GREEN),
    POWER(86, "tome of power", 0xF0A0F0),
    AMMUNITION(8, "bag"),
    AMMUNITION(10, "wand crystal"),
    AMMUNITION(12, "large wand crystal"),
    AMMUNITION(13, "mace spheres"),
    AMMUNITION(16, "pile of mace spheres"),
    AMMUNITION(18, "arrows"),
    AMMUNITION(19, "quiver"),
    AMMUNITION(20, "runes"),
    AMMUNITION(21, "greater runes"),
    AMMUNITION(22, "flame orb"),
    AMMUNITION(23, "large flame orb"),
    AMMUNITION(54, "claw orb"),
    AMMUNITION(55, "large claw orb"),
    HEALTH(81, "healing vial", BLUE),
    HEALTH(82, "healing flask", 0xF0A0F0),
    ARMOUR(85, "shield", 0xD0E4FF),
    ARMOUR(31, "enchanted shield", YELLOW),
    LIGHT(27, HX_WAD_TORCH, FIRE, 54),
    LIGHT(50, HX_WAD_TORCH, FIRE, 64),
    LIGHT(76, HX_WAD_TORCH, FIRE, 44),
};

const hx_wad_kind *hx_wad_kind_of(hx_wad_game game, int32_t type)
{
    const hx_wad_kind *kinds = game == HX_WAD_FOR_DOOM ? doom_kinds : heretic_kinds;
    const size_t count = game == HX_WAD_FOR_DOOM      ? HX_COUNT(doom_kinds)
                         : game == HX_WAD_FOR_HERETIC ? HX_COUNT(heretic_kinds)
                                                      : 0;
    for (size_t i = 0; i < count; i++) {
        if (kinds[i].type == type) {
            return &kinds[i];
        }
    }
    return NULL;
}

bool hx_wad_is_scenery(hx_wad_game game, int32_t type)
{
    const bool is_heretics = (type >= 94 && type <= 96) || (type >= 1200 && type <= 1209);
    return (type >= 1 && type <= 89) || type == 2035 || type == 5001 || type == 5002 ||
           type == 32000 || (game == HX_WAD_FOR_HERETIC && is_heretics);
}
