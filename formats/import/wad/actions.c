#include "formats/import/wad/actions.h"

enum { MOST_SPECIALS = 28 };

typedef struct meaning {
    hx_wad_action action;
    uint8_t specials[MOST_SPECIALS]; /* up to the first 0 */
} meaning;

/* With Boom's, which follow from 142. */
static const meaning doom_meanings[] = {
    {{HX_WAD_OPENS, HX_WAD_UNLOCKED, true}, {1, 31, 117, 118}},
    {{HX_WAD_OPENS, HX_WAD_BLUE, true}, {26, 32}},
    {{HX_WAD_OPENS, HX_WAD_YELLOW, true}, {27, 34}},
    {{HX_WAD_OPENS, HX_WAD_RED, true}, {28, 33}},
    {{.deed = HX_WAD_OPENS}, {2,   4,   29,  40,  46,  61,  63,  86,  90,  103, 105,
                              106, 108, 109, 111, 112, 114, 115, 151, 166, 186}},
    {{.deed = HX_WAD_OPENS, .lock = HX_WAD_BLUE}, {99, 133}},
    {{.deed = HX_WAD_OPENS, .lock = HX_WAD_RED}, {134, 135}},
    {{.deed = HX_WAD_OPENS, .lock = HX_WAD_YELLOW}, {136, 137}},
    {{.deed = HX_WAD_SINKS},
     {9, 10, 21, 23, 37, 38, 60, 62, 82, 84, 88, 120, 121, 122, 123, 159, 177, 219, 220, 221, 222}},
    {{.deed = HX_WAD_SINKS_SOME}, {19, 36, 45, 70, 71, 83, 98, 102}},
    {{.deed = HX_WAD_RISES},
     {5, 14, 15, 18, 20, 22, 24, 30, 47, 55, 56, 58, 59, 64, 65, 66, 67, 68}},
    {{.deed = HX_WAD_RISES}, {69, 91, 92, 93, 94, 95, 96, 101, 119, 128, 129, 130, 131, 132, 140}},
    {{.deed = HX_WAD_SHUTTLES}, {53, 87, 162, 181}},
    {{.deed = HX_WAD_BUILDS_STAIRS}, {7, 8}},
    {{.deed = HX_WAD_BUILDS_STEEP_STAIRS}, {100, 127}},
    {{.deed = HX_WAD_TELEPORTS}, {39, 97, 174, 195, 207, 208, 209, 210}},
    {{.deed = HX_WAD_EXITS}, {11, 52, 197}},
    {{.deed = HX_WAD_EXITS_SECRETLY}, {51, 124, 198}},
    {{.deed = HX_WAD_RESHAPES}, {242}},
    {.specials = {0}},
};

/* Where Heretic differs, but for its green key in place of the red. */
static const meaning heretic_meanings[] = {
    {{.deed = HX_WAD_OPENS}, {100}},
    {{.deed = HX_WAD_EXITS_SECRETLY}, {105}},
    {{.deed = HX_WAD_BUILDS_STEEP_STAIRS}, {106, 107}},
    {.specials = {0}},
};
enum { HERETIC_SCROLLER = 99 };

enum { HEXEN_LOCKED_DOOR = 13, HEXEN_GENERIC_DOOR = 202 };

static const meaning hexen_meanings[] = {
    {{.deed = HX_WAD_OPENS}, {11, 12, HEXEN_LOCKED_DOOR, HEXEN_GENERIC_DOOR, 41, 252}},
    {{.deed = HX_WAD_SINKS}, {20, 21, 22, 36, 62, 63, 203, 206}},
    {{.deed = HX_WAD_SINKS_SOME}, {242}},
    {{.deed = HX_WAD_RISES}, {23, 24, 25, 28, 35, 64, 65}},
    {{.deed = HX_WAD_SHUTTLES}, {60}},
    {{.deed = HX_WAD_BUILDS_STEEP_STAIRS}, {217}},
    {{.deed = HX_WAD_TELEPORTS}, {70, 71}},
    {{.deed = HX_WAD_EXITS}, {74, 75, 243}},
    {{.deed = HX_WAD_EXITS_SECRETLY}, {244}},
    {{.deed = HX_WAD_RESHAPES}, {160, 181, 209}},
    {.specials = {0}},
};

const char *hx_wad_lock_name(hx_wad_lock lock)
{
    static const char *const names[] = {NULL, "red", "blue", "yellow", "green"};
    return names[lock];
}

static hx_wad_action look_up(const meaning *meanings, int32_t special)
{
    for (; special != 0 && meanings->specials[0] != 0; meanings++) {
        for (const uint8_t *listed = meanings->specials; *listed != 0; listed++) {
            if (*listed == special) {
                return meanings->action;
            }
        }
    }
    return (hx_wad_action){0};
}

/* Cards are 1 to 3, skulls 4 to 6, and either 129 to 134. "Any key" and "all" have no colour. */
static hx_wad_lock lock_numbered(int32_t number)
{
    const int32_t key = number > 128 ? number - 128 : number;
    return key >= 1 && key <= 6 ? (hx_wad_lock)(HX_WAD_RED + (key - 1) % 3) : HX_WAD_UNLOCKED;
}

/* Boom packs what these do into their numbers. */
static hx_wad_action generalised(int32_t special)
{
    hx_wad_action action = {.on_back_sector = (special & 6) == 6};
    const bool sixth_bit = (special & 0x40) != 0;
    if (special >= 0x6000) {
        action.deed = sixth_bit ? HX_WAD_RISES : HX_WAD_SINKS;
    } else if (special >= 0x3C00) {
        const bool is_ceiling = special >= 0x4000;
        action.deed = sixth_bit == is_ceiling ? HX_WAD_OPENS : HX_WAD_NOTHING;
    } else if (special >= 0x3800) {
        action.deed = HX_WAD_OPENS;
        action.lock = lock_numbered(special >> 6 & 7);
    } else if (special >= 0x3400) {
        action.deed = HX_WAD_SINKS;
    } else if ((special & 0x100) != 0) {
        action.deed = (special & 0x80) != 0 ? HX_WAD_BUILDS_STEEP_STAIRS : HX_WAD_BUILDS_STAIRS;
    }
    return action;
}

static hx_wad_action action_of(const hx_wad_level *level, const hx_wad_line *line)
{
    const int32_t special = line->special;
    if (!level->hexen_specials && level->game == HX_WAD_FOR_HERETIC) {
        const hx_wad_action own = look_up(heretic_meanings, special);
        if (own.deed != HX_WAD_NOTHING || special == HERETIC_SCROLLER) {
            return own;
        }
    }
    if (!level->hexen_specials) {
        return special >= 0x3000 && special < 0x8000 ? generalised(special)
                                                     : look_up(doom_meanings, special);
    }
    hx_wad_action action = look_up(hexen_meanings, special);
    action.on_back_sector = line->arguments[0] == 0;
    action.lock = lock_numbered(special == HEXEN_LOCKED_DOOR    ? line->arguments[3]
                                : special == HEXEN_GENERIC_DOOR ? line->arguments[4]
                                                                : 0);
    return action;
}

hx_wad_action hx_wad_action_of(const hx_wad_level *level, const hx_wad_line *line)
{
    hx_wad_action action = action_of(level, line);
    if (level->game >= HX_WAD_FOR_HEXEN) {
        action.lock = HX_WAD_UNLOCKED;
    } else if (level->game == HX_WAD_FOR_HERETIC && action.lock == HX_WAD_RED) {
        action.lock = HX_WAD_GREEN;
    }
    return action;
}
