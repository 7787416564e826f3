/* One map as its file states it, whichever layout that has. Lengths are in metres. */
#ifndef HX_IMPORT_WAD_LEVEL_H
#define HX_IMPORT_WAD_LEVEL_H

#include "formats/import/wad/archive.h"

enum {
    HX_WAD_UNIT = HX_ONE / 32,
    HX_WAD_NO_SIDE = -1,
    HX_WAD_ARGUMENTS = 5,
    HX_WAD_MAX_POINTS = 2 * HX_MAX_LINES, /* vertices, and sides */
};

enum {
    HX_WAD_IMPASSABLE = 1,
    HX_WAD_UPPER_UNPEGGED = 8,
    HX_WAD_LOWER_UNPEGGED = 16,
    HX_WAD_DISGUISED = 32,
};

typedef struct hx_wad_vertex {
    hx_fixed x, y;
} hx_wad_vertex;

/* Its indices are as written, and may be out of range. */
typedef struct hx_wad_line {
    int32_t from, to, sides[2];
    int32_t flags, special;
    int32_t arguments[HX_WAD_ARGUMENTS]; /* the first is a Doom line's tag */
} hx_wad_line;

typedef struct hx_wad_side {
    hx_fixed offset[2];
    hx_wad_name upper, lower, middle; /* empty or "-" for none */
    int32_t sector;
} hx_wad_side;

typedef struct hx_wad_sector {
    hx_fixed floor, ceiling;
    hx_wad_name floor_flat, ceiling_flat;
    int32_t light, special, tag;
} hx_wad_sector;

/* Below these, a thing's presence has a bit for each skill. */
enum { HX_WAD_ALONE = 1 << 5 };

typedef struct hx_wad_thing {
    hx_fixed x, y, height;
    int32_t degrees, type, tag;
    int32_t presence;
} hx_wad_thing;

typedef enum hx_wad_layout { HX_WAD_DOOM, HX_WAD_HEXEN, HX_WAD_UDMF } hx_wad_layout;

typedef enum hx_wad_game {
    HX_WAD_FOR_DOOM,
    HX_WAD_FOR_HERETIC,
    HX_WAD_FOR_HEXEN, /* from here on, things and locks are not known */
    HX_WAD_FOR_STRIFE,
} hx_wad_game;

/* Zero it to start. */
typedef struct hx_wad_level {
    hx_wad_name name;
    hx_wad_layout layout;
    hx_wad_game game;
    bool hexen_specials;
    HX_ARRAY(hx_wad_vertex) vertices;
    HX_ARRAY(hx_wad_line) lines;
    HX_ARRAY(hx_wad_side) sides;
    HX_ARRAY(hx_wad_sector) sectors;
    HX_ARRAY(hx_wad_thing) things;
} hx_wad_level;

hx_status hx_wad_read_level(const hx_archive *archive, size_t map, hx_wad_level *level,
                            hx_error *err);
hx_status hx_wad_read_udmf(const hx_lump *text, hx_wad_level *level, hx_error *err);
void hx_wad_level_release(hx_wad_level *level);

#endif
