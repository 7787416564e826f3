/* What each type of thing becomes. */
#ifndef HX_IMPORT_WAD_KINDS_H
#define HX_IMPORT_WAD_KINDS_H

#include "formats/import/wad/actions.h"

typedef enum hx_wad_class {
    HX_WAD_MONSTER,
    HX_WAD_PRIZE, /* a key, a weapon or a power-up */
    HX_WAD_SUPPLY,
    HX_WAD_TORCH,
    HX_WAD_LAMP,
} hx_wad_class;

typedef struct hx_wad_kind {
    int32_t type;
    hx_wad_class thing_class;
    const char *name;
    uint32_t glyph;
    hx_rgb color;
    int32_t height; /* in units: a monster's, or that of a light's source */
    hx_wad_lock opens;
} hx_wad_kind;

/* NULL for a type that is not shown. */
const hx_wad_kind *hx_wad_kind_of(hx_wad_game game, int32_t type);
/* Whether such a type is still one of the game's: a decoration, a start or a marker. */
bool hx_wad_is_scenery(hx_wad_game game, int32_t type);

#endif
