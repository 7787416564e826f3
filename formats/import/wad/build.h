/* The steps from a level to a scene, in their order, and what they share. */
#ifndef HX_IMPORT_WAD_BUILD_H
#define HX_IMPORT_WAD_BUILD_H

#include "formats/import/floor.h"
#include "formats/import/wad/actions.h"
#include "formats/import/wad/pictures.h"
#include "render/base/fixed.h"

enum {
    HX_WAD_TAGS = 65536,
    HX_WAD_EYE = 41 * HX_WAD_UNIT,
    HX_WAD_BODY_HEIGHT = 56 * HX_WAD_UNIT,
    HX_WAD_BODY_RADIUS = 16 * HX_WAD_UNIT,
    HX_WAD_STEP = 24 * HX_WAD_UNIT,
};

/* What the lines that act on a sector, or on a tag, add up to. */
typedef struct hx_wad_fate {
    uint16_t deeds; /* a bit for each hx_wad_deed */
    uint8_t locks;  /* a bit for each hx_wad_lock that opens it */
    bool disguised;
} hx_wad_fate;

/* Beside the sector of the same index. */
typedef struct hx_wad_place {
    hx_wad_fate fate;
    size_t first_side, end_side; /* in `sides` */
    bool is_door;
    bool hidden; /* secret, sealed, or reached only through a secret */
} hx_wad_place;

typedef struct hx_wad_build {
    const char *path;
    int32_t skill;
    hx_wad_level level;
    hx_wad_gallery gallery;
    hx_scene *scene;
    hx_error *err;

    hx_arena memory; /* holds the rest */
    hx_sector *sectors;
    hx_line *lines;
    hx_wad_place *places;
    uint32_t *sides; /* sector by sector: twice a line's index, plus HX_FRONT or HX_BACK */
    int32_t start;   /* the player's sector */
} hx_wad_build;

/* The heights, lines and light as they are stored. */
hx_status hx_wad_lay_out(hx_wad_build *build);
/* Doors, lifts and stairs. */
hx_status hx_wad_find_machinery(hx_wad_build *build);
hx_status hx_wad_link_teleporters(hx_wad_build *build);
hx_status hx_wad_dress(hx_wad_build *build);
/* From here on the scene has its sectors. */
hx_status hx_wad_place_player(hx_wad_build *build);
hx_status hx_wad_find_secrets(hx_wad_build *build);
hx_status hx_wad_place_things(hx_wad_build *build);
hx_status hx_wad_place_fittings(hx_wad_build *build);

/* Adds a thing with an id such as "MAP01/thing/57". */
hx_status hx_wad_add(hx_wad_build *build, hx_thing thing, const char *table, size_t number);

static inline bool hx_wad_is_tag(int32_t tag)
{
    return tag > 0 && tag < HX_WAD_TAGS;
}

/* The sector across a side, or HX_NO_SECTOR. */
static inline int32_t hx_wad_beyond(const hx_wad_build *build, uint32_t side)
{
    return build->lines[side / 2].sides[1 - side % 2].sector;
}

#endif
