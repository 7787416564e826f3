/* A Tiled map as it was written, with the files that it names. */
#ifndef HX_IMPORT_TILED_MAP_H
#define HX_IMPORT_TILED_MAP_H

#include "formats/import/import.h"
#include "formats/import/tiled/element.h"
#include "formats/import/tiled/numbering.h"
#include "formats/import/tiled/words.h"
#include "render/base/names.h"

enum {
    HX_TILED_MAX_LAYERS = 1024,
    HX_TILED_MAX_CELLS = 1 << 26, /* in all layers */
    HX_TILED_MAX_TILES = 1 << 18, /* that are used or described */
    HX_TILED_MAX_OBJECTS = HX_MAX_THINGS,
    HX_TILED_MAX_FILES = 4096,
    HX_TILED_MAX_FILE_BYTES = 256 << 20, /* in all that the map names */
    HX_TILED_MAX_STEPS = 1 << 27,        /* of applying templates and filling shapes */
    HX_TILED_MAX_TILE_SIDE = 65536,      /* pixels */
    HX_TILED_MAX_OFFSET = 1 << 24,       /* tiles */
    HX_TILE_ART_SIDE = 16,
    HX_TILE_ART_PIXELS = HX_TILE_ART_SIDE * HX_TILE_ART_SIDE,
    HX_NO_TILE = -1,
};

#define HX_GID_MASK 0x0FFFFFFFu
#define HX_FLIP_ACROSS 0x80000000u
#define HX_FLIP_DOWN 0x40000000u
#define HX_FLIP_DIAGONAL 0x20000000u

/* Tiles, with y running south; `right` and `bottom` are excluded. */
typedef struct hx_tile_area {
    int32_t left, top, right, bottom;
} hx_tile_area;

/* Q16 pixels. */
typedef struct hx_tiled_point {
    int64_t x, y;
} hx_tiled_point;

/* A whole layer of a finite map, or a chunk of an infinite one. */
typedef struct hx_tile_patch {
    int32_t layer;
    hx_tile_area area;
    hx_element holder; /* the layer or the chunk */
    hx_element data;
    const char *encoding, *compression;
} hx_tile_patch;

typedef enum hx_tiled_layer_kind {
    HX_TILE_LAYER,
    HX_OBJECT_LAYER,
    HX_IMAGE_LAYER,
    HX_GROUP_LAYER,
} hx_tiled_layer_kind;

/* All but its name and properties include those of the groups that it is in. */
typedef struct hx_tiled_layer {
    hx_element element, properties;
    hx_tiled_layer_kind kind;
    int32_t group; /* or -1 */
    const char *name;
    bool visible;
    int64_t opacity; /* Q16 */
    hx_tiled_point offset;
    hx_terrain terrain;
    hx_solidity solidity;
    hx_part part;
    bool is_used, is_wall;
} hx_tiled_layer;

typedef struct hx_tileset {
    hx_element element; /* with no node if its file is missing */
    hx_element image;   /* what names its one picture, if it has one */
    hx_terrain terrain;
    const char *alignment, *clear_color;
    int32_t width, height, margin, spacing, columns;
    uint32_t first_gid; /* in the map; 0 if only a template uses it */
} hx_tileset;

typedef struct hx_tile {
    int32_t set;
    uint32_t id;
    hx_element element, properties;
    const char *class_name;
    hx_terrain terrain;
    uint32_t *art; /* 0xAARRGGBB; NULL if it has no picture */
    uint32_t mean; /* its alpha is the share that is covered */
    bool is_used, is_wall;
} hx_tile;

typedef struct hx_tiled_object {
    hx_element element, template;
    int32_t layer, tile;
    uint32_t flips;
    const char *name, *class_name;
    hx_part part;
    bool is_wall;
} hx_tiled_object;

/* A tileset or template in a file of its own. */
typedef struct hx_tiled_file {
    hx_element root; /* with no node if it is missing */
    size_t size;
    int32_t set; /* or -1 */
} hx_tiled_file;

typedef struct hx_tiled_absence {
    size_t count;
    hx_error first;
} hx_tiled_absence;

typedef struct hx_gid_range {
    uint32_t first;
    int32_t set;
} hx_gid_range;

/* Zero it, and set the first two fields, to start. */
typedef struct hx_tiled_map {
    const hx_import *request;
    hx_error *err;
    hx_arena arena;
    hx_element root;
    int32_t width, height, tile_width, tile_height;
    bool infinite;
    HX_ARRAY(hx_tiled_layer) layers;
    HX_ARRAY(hx_tile_patch) patches;
    HX_ARRAY(hx_tiled_object) objects;
    HX_ARRAY(hx_tileset) sets;
    HX_ARRAY(hx_gid_range) ranges; /* in order */
    HX_ARRAY(hx_tile) tiles;
    hx_numbering tile_numbers;
    HX_ARRAY(hx_tiled_file) files;
    hx_names file_names;
    hx_tiled_absence lost_files, lost_pictures;
    int64_t cells, steps, opened_files, opened_bytes;
} hx_tiled_map;

/* Release it even after a failure. */
hx_status hx_tiled_read(hx_tiled_map *map);
void hx_tiled_release(hx_tiled_map *map);
hx_status hx_tiled_charge(hx_tiled_map *map, hx_element blamed, int64_t steps);

/* files.c */
hx_status hx_tiled_parse(hx_tiled_map *map, const hx_file *file, hx_tiled_file *parsed);
/* A file that cannot be opened is counted in `lost`, and gives a NULL path. */
hx_status hx_tiled_open(hx_tiled_map *map, hx_element from, const char *name,
                        hx_tiled_absence *lost, hx_file *file);
void hx_tiled_lose(hx_tiled_absence *lost, const hx_error *why);
/* Reads a file once, and gives its index among the map's. `kind` is its root's tag in XML. */
hx_status hx_tiled_include(hx_tiled_map *map, hx_element from, const char *name, const char *kind,
                           int32_t *index);
/* "map", "tileset", "template", or another tag of XML. */
const char *hx_tiled_kind_of(hx_element root);

/* data.c: patches are decoded one at a time, so that memory does not grow with the layers. */
hx_status hx_tiled_list_patches(hx_tiled_map *map, int32_t layer);
/* Zero it to start, and release `items` to end. */
typedef HX_ARRAY(uint32_t) hx_gids;
hx_status hx_tiled_decode_patch(const hx_tile_patch *patch, hx_gids *gids, hx_error *err);

/* tilesets.c */
hx_status hx_tiled_read_tileset(hx_tiled_map *map, hx_element entry, hx_gid_range *range);
/* Finds the tile, and marks it as used. A gid below every range gives one of no tileset. */
hx_status hx_tiled_use_tile(hx_tiled_map *map, const hx_gid_range *ranges, size_t range_count,
                            uint32_t gid, int32_t *tile);
uint32_t hx_tile_gid(const hx_tiled_map *map, const hx_tile *tile);

/* objects.c */
hx_status hx_tiled_read_object(hx_tiled_map *map, hx_element element, hx_tiled_object *object);
/* The object itself, or its template if only that has the field. */
hx_element hx_object_holder(const hx_tiled_object *object, const char *key);
/* Its own or its template's; NULL if neither has it. */
const char *hx_object_property(const hx_tiled_object *object, const char *name);

/* art.c: gives the tiles in use their art. */
hx_status hx_tiled_load_art(hx_tiled_map *map);

#endif
