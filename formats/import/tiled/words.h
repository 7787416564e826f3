/* What the names that designers give to layers, tiles and objects suggest. A name is split into
 * words at marks and capitals, so "water_nonblocking" does not say "blocking". */
#ifndef HX_IMPORT_TILED_WORDS_H
#define HX_IMPORT_TILED_WORDS_H

#include <stdbool.h>

typedef enum hx_terrain {
    HX_TERRAIN_UNKNOWN,
    HX_TERRAIN_FLOOR,
    HX_TERRAIN_GRASS,
    HX_TERRAIN_PATH,
    HX_TERRAIN_BRIDGE,
    HX_TERRAIN_WATER,
    HX_TERRAIN_PROP,
    HX_TERRAIN_TREE,
    HX_TERRAIN_WALL,
    HX_TERRAIN_OVERHEAD,
    HX_TERRAIN_COUNT,
} hx_terrain;

typedef enum hx_solidity {
    HX_SOLIDITY_UNKNOWN,
    HX_SOLIDITY_LIKELY, /* it names something that is usually solid */
    HX_SOLIDITY_SOLID,
    HX_SOLIDITY_PASSABLE,
    HX_SOLIDITY_COUNT,
} hx_solidity;

typedef enum hx_part {
    HX_PART_NONE,
    HX_PART_SPAWN, /* the player's, unless something says whose */
    HX_PART_PLAYER,
    HX_PART_NEUTRAL,
    HX_PART_THREAT,
    HX_PART_LOOT,
    HX_PART_KEY,
    HX_PART_DOOR,
    HX_PART_LIGHT,
    HX_PART_EXIT,
    HX_PART_COUNT,
} hx_part;

hx_terrain hx_terrain_of(const char *name);
hx_solidity hx_solidity_of(const char *name);
hx_part hx_part_of(const char *name);
/* `words` are in lower case, each between spaces. */
bool hx_says_any(const char *name, const char *words);

#endif
