#include "formats/import/tiled/board.h"

#include "render/base/fixed.h"

enum { FAINTEST_LAYER = HX_ONE / 16 };

/* A layer's offset counts to the nearest tile. */
static hx_tile_area area_of(const hx_tiled_map *map, const hx_tile_patch *patch)
{
    const hx_tiled_point offset = map->layers.items[patch->layer].offset;
    const int32_t x = hx_clamp_wide((offset.x / map->tile_width + HX_ONE / 2) >> 16,
                                    -HX_TILED_MAX_OFFSET, HX_TILED_MAX_OFFSET);
    const int32_t y = hx_clamp_wide((offset.y / map->tile_height + HX_ONE / 2) >> 16,
                                    -HX_TILED_MAX_OFFSET, HX_TILED_MAX_OFFSET);
    const hx_tile_area area = patch->area;
    return (hx_tile_area){area.left + x, area.top + y, area.right + x, area.bottom + y};
}

/* Leaves `all` inside out if nothing is painted. */
static hx_status find_painted_area(const hx_tiled_map *map, hx_gids *gids, hx_tile_area *all)
{
    *all = (hx_tile_area){INT32_MAX, INT32_MAX, INT32_MIN, INT32_MIN};
    for (size_t i = 0; i < map->patches.count; i++) {
        const hx_tile_area area = area_of(map, &map->patches.items[i]);
        HX_TRY(hx_tiled_decode_patch(&map->patches.items[i], gids, map->err));
        const uint32_t *gid = gids->items;
        for (int32_t y = area.top; y < area.bottom; y++) {
            for (int32_t x = area.left; x < area.right; x++) {
                if ((*gid++ & HX_GID_MASK) != 0) {
                    *all = (hx_tile_area){hx_min(all->left, x), hx_min(all->top, y),
                                          hx_max(all->right, x + 1), hx_max(all->bottom, y + 1)};
                }
            }
        }
    }
    return HX_OK;
}

static hx_status find_piece(hx_board *board, int32_t layer, uint32_t name, hx_piece fresh,
                            int32_t *piece)
{
    *piece = hx_number_key(&board->piece_numbers, hx_pair_key(layer, name));
    const bool is_new = (size_t)*piece == board->pieces.count;
    return *piece >= 0 && (!is_new || HX_PUSH(NULL, board->pieces, fresh))
               ? HX_OK
               : hx_fail_memory(board->map->err);
}

static hx_status stack_up(hx_board *board, int32_t piece, int32_t *cell)
{
    const hx_stack fresh = {.under = *cell, .piece = piece};
    *cell = 1 + hx_number_key(&board->stack_numbers, hx_pair_key(*cell, (uint32_t)piece));
    if (*cell > HX_TILED_MAX_STACKS) {
        return hx_element_fail(board->map->err, HX_ERROR_LIMIT, board->map->root,
                               "the layers combine tiles in more than %d ways",
                               HX_TILED_MAX_STACKS);
    }
    const bool is_new = (size_t)*cell == board->stacks.count;
    return *cell > 0 && (!is_new || HX_PUSH(NULL, board->stacks, fresh))
               ? HX_OK
               : hx_fail_memory(board->map->err);
}

static hx_status lay_tile(hx_board *board, int32_t layer, uint32_t gid, int32_t *cell)
{
    hx_tiled_map *map = board->map;
    const size_t known = board->pieces.count;
    int32_t piece = 0;
    HX_TRY(find_piece(board, layer, gid, (hx_piece){.layer = layer, .flips = gid & ~HX_GID_MASK},
                      &piece));
    if (board->pieces.count > known) {
        map->layers.items[layer].is_used = true;
        HX_TRY(hx_tiled_use_tile(map, map->ranges.items, map->ranges.count, gid,
                                 &board->pieces.items[piece].tile));
    }
    return stack_up(board, piece, cell);
}

static hx_status lay_patch(hx_board *board, const hx_tile_patch *patch, hx_gids *gids)
{
    HX_TRY(hx_tiled_decode_patch(patch, gids, board->map->err));
    const hx_tile_area area = area_of(board->map, patch), all = board->area;
    const int32_t left = hx_max(area.left, all.left), right = hx_min(area.right, all.right);
    uint32_t last_gid = 0;
    int32_t last_under = 0, last_stack = 0;
    for (int32_t y = hx_max(area.top, all.top); y < hx_min(area.bottom, all.bottom); y++) {
        for (int32_t x = left; x < right; x++) {
            const uint32_t gid =
                gids->items[(y - area.top) * (area.right - area.left) + x - area.left];
            int32_t *cell = &board->cells[(y - all.top) * board->width + x - all.left];
            if ((gid & HX_GID_MASK) == 0) {
                continue;
            }
            if (gid != last_gid || *cell != last_under) {
                last_gid = gid;
                last_stack = last_under = *cell;
                HX_TRY(lay_tile(board, patch->layer, gid, &last_stack));
            }
            *cell = last_stack;
        }
    }
    return HX_OK;
}

static hx_status lay_patches(hx_board *board, hx_gids *gids)
{
    hx_tiled_map *map = board->map;
    hx_tile_area painted = {0};
    HX_TRY(map->infinite ? find_painted_area(map, gids, &painted) : HX_OK);
    board->area =
        painted.right > painted.left ? painted : (hx_tile_area){0, 0, map->width, map->height};
    board->width = board->area.right - board->area.left;
    board->height = board->area.bottom - board->area.top;
    if (board->width > HX_MAX_WORLD_SIDE || board->height > HX_MAX_WORLD_SIDE) {
        return hx_element_fail(map->err, HX_ERROR_LIMIT, map->root,
                               "the tiles spread over %d by %d cells; the limit is %d a side",
                               board->width, board->height, HX_MAX_WORLD_SIDE);
    }
    board->cells = hx_allocate(NULL, (size_t)board->width * (size_t)board->height, sizeof(int32_t));
    if (board->cells == NULL || !HX_PUSH(NULL, board->stacks, ((hx_stack){0}))) {
        return hx_fail_memory(map->err);
    }
    for (size_t i = 0; i < map->patches.count; i++) {
        HX_TRY(lay_patch(board, &map->patches.items[i], gids));
    }
    return HX_OK;
}

hx_status hx_board_lay_tiles(hx_board *board)
{
    hx_gids gids = {0};
    const hx_status status = lay_patches(board, &gids);
    hx_release(NULL, gids.items);
    return status;
}

hx_status hx_board_trace(hx_board *board, const hx_tiled_object *object)
{
    hx_tiled_map *map = board->map;
    const hx_tiled_point cell = {(int64_t)map->tile_width * HX_ONE,
                                 (int64_t)map->tile_height * HX_ONE};
    const hx_tiled_point offset = map->layers.items[object->layer].offset;
    const hx_tiled_point origin = {offset.x - board->area.left * cell.x,
                                   offset.y - board->area.top * cell.y};
    return hx_footprint_trace(&board->outline, map, object, origin, cell);
}

typedef struct wall_brush {
    hx_board *board;
    int32_t piece;
} wall_brush;

static hx_status paint_wall(void *context, int32_t x, int32_t y)
{
    const wall_brush *brush = context;
    hx_board *board = brush->board;
    int32_t *cell = &board->cells[y * board->width + x];
    const bool is_walled =
        *cell > 0 && board->pieces.items[board->stacks.items[*cell].piece].is_object;
    return is_walled ? HX_OK : stack_up(board, brush->piece, cell);
}

hx_status hx_board_lay_wall_objects(hx_board *board)
{
    hx_tiled_map *map = board->map;
    for (size_t i = 0; i < map->objects.count; i++) {
        const hx_tiled_object *object = &map->objects.items[i];
        if (!object->is_wall) {
            continue;
        }
        const hx_piece fresh = {.layer = object->layer,
                                .tile = object->tile,
                                .flips = object->flips,
                                .is_object = true};
        wall_brush brush = {board, 0};
        HX_TRY(find_piece(board, object->layer, (uint32_t)(object->tile + 1) | object->flips, fresh,
                          &brush.piece));
        HX_TRY(hx_board_trace(board, object));
        HX_TRY(hx_footprint_fill(&board->outline, map, object->element,
                                 (hx_tile_area){0, 0, board->width, board->height}, paint_wall,
                                 &brush));
    }
    return HX_OK;
}

void hx_board_count(hx_board *board)
{
    hx_stack *stacks = board->stacks.items;
    for (size_t i = 0; i < board->stacks.count; i++) {
        stacks[i].cells = stacks[i].edge_cells = 0;
    }
    for (size_t i = 0; i < board->pieces.count; i++) {
        board->pieces.items[i].cells = board->pieces.items[i].edge_cells = 0;
    }
    const int32_t width = board->width, *cell = board->cells;
    for (int32_t y = 0; y < board->height; y++) {
        for (int32_t x = 0; x < width; x++, cell++) {
            stacks[*cell].cells++;
            stacks[*cell].edge_cells += x == 0 || y == 0 || x + 1 == width ||
                                        y + 1 == board->height || cell[-1] == 0 || cell[1] == 0 ||
                                        cell[-width] == 0 || cell[width] == 0;
        }
    }
    for (size_t i = 1; i < board->stacks.count; i++) {
        board->pieces.items[stacks[i].piece].cells += stacks[i].cells;
        board->pieces.items[stacks[i].piece].edge_cells += stacks[i].edge_cells;
    }
}

const hx_tile *hx_piece_tile(const hx_board *board, const hx_piece *piece)
{
    return piece->tile != HX_NO_TILE ? &board->map->tiles.items[piece->tile] : NULL;
}

hx_terrain hx_piece_terrain(const hx_board *board, const hx_piece *piece)
{
    const hx_tile *tile = hx_piece_tile(board, piece);
    const hx_terrain of_layer = board->map->layers.items[piece->layer].terrain;
    if (tile != NULL && tile->terrain != HX_TERRAIN_UNKNOWN) {
        return tile->terrain;
    }
    if (of_layer != HX_TERRAIN_UNKNOWN || tile == NULL || tile->set < 0) {
        return of_layer;
    }
    /* A tileset's name may be that of a whole game, so it is trusted only for the ground. */
    const hx_terrain of_set = board->map->sets.items[tile->set].terrain;
    const bool is_ground =
        of_set == HX_TERRAIN_GRASS || (of_set == HX_TERRAIN_WATER && board->map->ranges.count > 1);
    return is_ground ? of_set : HX_TERRAIN_UNKNOWN;
}

bool hx_piece_is_wall(const hx_board *board, const hx_piece *piece)
{
    return piece->is_object || piece->outlined != HX_FORM_EMPTY ||
           board->map->layers.items[piece->layer].is_wall || hx_piece_tile(board, piece)->is_wall;
}

bool hx_piece_is_shown(const hx_board *board, const hx_piece *piece)
{
    const hx_tiled_layer *layer = &board->map->layers.items[piece->layer];
    return piece->tile != HX_NO_TILE && layer->visible && layer->opacity >= FAINTEST_LAYER &&
           (layer->terrain != HX_TERRAIN_OVERHEAD || layer->is_wall);
}

void hx_board_release_cells(hx_board *board)
{
    hx_release(NULL, board->cells);
    hx_release(NULL, board->symbols);
    board->cells = NULL;
    board->symbols = NULL;
}

void hx_board_release(hx_board *board)
{
    hx_board_release_cells(board);
    hx_release(NULL, board->pieces.items);
    hx_release(NULL, board->stacks.items);
    hx_numbering_release(&board->piece_numbers);
    hx_numbering_release(&board->stack_numbers);
    hx_footprint_release(&board->outline);
    hx_legend_release(&board->maps.legend);
}
