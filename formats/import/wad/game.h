/* Which game a map is for, since each numbers its things in its own way. */
#ifndef HX_IMPORT_WAD_GAME_H
#define HX_IMPORT_WAD_GAME_H

#include "formats/import/wad/level.h"

/* Sets the level's game, and says what that went by. The second archive may be empty. */
const char *hx_wad_choose_game(hx_wad_level *level, const hx_archive *const archives[2]);
const char *hx_wad_game_name(hx_wad_game game);

#endif
