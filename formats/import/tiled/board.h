/* A map's layers flattened into one grid, and the steps that make a scene of it. Cells that hold
 * the same tiles in the same layers share a stack, and each guess is made once for a stack. */
#ifndef HX_IMPORT_TILED_BOARD_H
#define HX_IMPORT_TILED_BOARD_H

#include "formats/import/floor.h"
#include "formats/import/tiled/footprint.h"

enum { HX_TILED_MAX_STACKS = 1 << 20 };

/* What a cell becomes. Of those that a stack could be, the last wins. */
typedef enum hx_form {
    HX_FORM_EMPTY,
    HX_FORM_FLOOR,
    HX_FORM_WATER,
    HX_FORM_PROP,
    HX_FORM_TREE,
    HX_FORM_WALL,
    HX_FORM_COUNT,
} hx_form;

/* One tile, turned one way, in one layer. */
typedef struct hx_piece {
    int32_t layer, tile; /* a wall that is an object may have no tile */
    uint32_t flips;
    int32_t cells, edge_cells; /* of those that it is on top in */
    hx_form outlined;          /* what the map's outline makes it, or HX_FORM_EMPTY */
    bool is_object;
} hx_piece;

typedef struct hx_stack {
    int32_t under, piece; /* stack 0 is empty */
    int32_t cells, edge_cells;
    hx_form form;
    bool is_barred;     /* water that is among the walls */
    hx_terrain terrain; /* of the highest piece that has one */
    int32_t symbol;     /* in the legend, from 1; 0 until it is needed */
} hx_stack;

/* Zero it, and set the first two fields, to start. */
typedef struct hx_board {
    hx_tiled_map *map;
    hx_scene *scene;
    hx_tile_area area; /* in the map's own coordinates */
    int32_t width, height;
    int32_t *cells;    /* stacks, from the north-west */
    uint16_t *symbols; /* the plan's cells, once it is dressed */
    HX_ARRAY(hx_piece) pieces;
    HX_ARRAY(hx_stack) stacks;
    hx_numbering piece_numbers, stack_numbers;
    hx_footprint outline;
    bool is_pictured; /* some material has a tile's art */
    hx_grid grid;
    hx_maps maps;
    bool knows_facing;
} hx_board;

/* board.c */
hx_status hx_board_lay_tiles(hx_board *board);
hx_status hx_board_lay_wall_objects(hx_board *board);
/* Counts the cells of each stack and piece, and those at the edge of what is painted. */
void hx_board_count(hx_board *board);
/* Leaves an object's shape in the board's outline, in the board's cells. */
hx_status hx_board_trace(hx_board *board, const hx_tiled_object *object);
/* NULL if it has none. */
const hx_tile *hx_piece_tile(const hx_board *board, const hx_piece *piece);
hx_terrain hx_piece_terrain(const hx_board *board, const hx_piece *piece);
bool hx_piece_is_wall(const hx_board *board, const hx_piece *piece);
bool hx_piece_is_shown(const hx_board *board, const hx_piece *piece);
/* Gives back the memory that goes with the map's area. */
void hx_board_release_cells(hx_board *board);
void hx_board_release(hx_board *board);

/* walls.c: marks the layers, tiles and objects that are walls, by the options or by a guess. */
hx_status hx_board_find_walls(hx_board *board);
/* rim.c: takes the tiles around the edge of the map, and those like them, for walls. False if the
 * map does not look walled in. */
bool hx_board_wall_the_rim(hx_board *board);
/* forms.c: gives each stack its form, and the grid its sky or ceiling. */
hx_status hx_board_shape(hx_board *board);
/* Once the world is built: keeps bodies out of the water that is barred. */
hx_status hx_board_bar_water(const hx_board *board);
/* looks.c: declares the materials, and fills the legend and the plan's cells. */
hx_status hx_board_dress(hx_board *board);
/* things.c: the first comes before walls are found, and the second once the world is built. */
void hx_tiled_cast_objects(hx_tiled_map *map);
hx_status hx_board_place_things(hx_board *board);

#endif
