#include "formats/import/wad/game.h"

/* A lump that each game's own WAD has, and no other's. */
static const struct {
    const char *lump;
    hx_wad_game game;
} signatures[] = {{"WINNOWR", HX_WAD_FOR_HEXEN},
                  {"ENDSTRF", HX_WAD_FOR_STRIFE},
                  {"MUS_E1M1", HX_WAD_FOR_HERETIC},
                  {"D_E1M1", HX_WAD_FOR_DOOM},
                  {"D_RUNNIN", HX_WAD_FOR_DOOM}};

const char *hx_wad_game_name(hx_wad_game game)
{
    static const char *const names[] = {"Doom", "Heretic", "Hexen", "Strife"};
    return names[game];
}

static bool has_type_within(const hx_wad_level *level, int32_t first, int32_t last)
{
    for (size_t i = 0; i < level->things.count; i++) {
        if (level->things.items[i].type >= first && level->things.items[i].type <= last) {
            return true;
        }
    }
    return false;
}

/* Few of Doom's maps lack all of its ammunition, health and commonest monsters. Heretic names its
 * maps as the first Doom does, but uses numbers that came only with the second. */
static hx_wad_game guess_by_things(const hx_wad_level *level)
{
    const char *name = level->name.text;
    if (has_type_within(level, 2006, 2028) || has_type_within(level, 2045, 2049) ||
        has_type_within(level, 3003, 3006)) {
        return HX_WAD_FOR_DOOM;
    }
    if (level->hexen_specials && has_type_within(level, 8000, 8104)) {
        return HX_WAD_FOR_HEXEN;
    }
    const bool is_heretics = name[0] == 'E' && name[2] == 'M' && has_type_within(level, 64, 96) &&
                             !has_type_within(level, 3001, 3002);
    return is_heretics ? HX_WAD_FOR_HERETIC : HX_WAD_FOR_DOOM;
}

const char *hx_wad_choose_game(hx_wad_level *level, const hx_archive *const archives[2])
{
    if (level->game != HX_WAD_FOR_DOOM) {
        return "its namespace";
    }
    for (int which = 1; which >= 0; which--) {
        for (size_t i = 0; i < HX_COUNT(signatures); i++) {
            if (hx_archive_find(archives[which], HX_WAD_GLOBAL, signatures[i].lump) != NULL) {
                level->game = signatures[i].game;
                return "the game's own lumps";
            }
        }
    }
    level->game = guess_by_things(level);
    return "its things; --iwad settles it";
}
