/* What a line's special does, as far as a picture or a route depends on it. */
#ifndef HX_IMPORT_WAD_ACTIONS_H
#define HX_IMPORT_WAD_ACTIONS_H

#include "formats/import/wad/level.h"

/* The first few are what may befall a sector, and are kept as bits. */
typedef enum hx_wad_deed {
    HX_WAD_NOTHING,
    HX_WAD_OPENS,
    HX_WAD_SINKS,      /* to the lowest floor beside it */
    HX_WAD_SINKS_SOME, /* to the highest */
    HX_WAD_RISES,
    HX_WAD_SHUTTLES, /* sinks and rises */
    HX_WAD_BUILDS_STAIRS,
    HX_WAD_BUILDS_STEEP_STAIRS,
    HX_WAD_TELEPORTS,
    HX_WAD_EXITS,
    HX_WAD_EXITS_SECRETLY,
    HX_WAD_RESHAPES, /* slopes and extra floors, which are not drawn */
} hx_wad_deed;

typedef enum hx_wad_lock {
    HX_WAD_UNLOCKED,
    HX_WAD_RED,
    HX_WAD_BLUE,
    HX_WAD_YELLOW,
    HX_WAD_GREEN
} hx_wad_lock;

/* NULL for none. */
const char *hx_wad_lock_name(hx_wad_lock lock);

typedef struct hx_wad_action {
    hx_wad_deed deed;
    hx_wad_lock lock;
    bool on_back_sector; /* and not on those with the line's tag */
} hx_wad_action;

hx_wad_action hx_wad_action_of(const hx_wad_level *level, const hx_wad_line *line);

#endif
