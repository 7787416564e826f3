/* Some games keep their list of walls in their code. If such a map is walled in, the tiles that lie
 * mostly along its edge are walls, and so are those that look more like them than like the floor.
 */
#include "formats/import/tiled/blend.h"
#include "formats/import/tiled/board.h"

enum { LIKE_THE_FLOOR = 40 * 40, SPARSE_ALPHA = 96, SOLID_ALPHA = 240 };

static uint32_t mean_of(const hx_board *board, const hx_piece *piece)
{
    const hx_tile *tile = hx_piece_tile(board, piece);
    return tile != NULL ? tile->mean : 0;
}

static bool lines_the_edge(const hx_board *board, const hx_piece *piece, const hx_piece *floor)
{
    const uint32_t mean = mean_of(board, piece);
    return piece != floor && piece->edge_cells > 0 && 3 * piece->edge_cells >= piece->cells &&
           (mean == 0 || hx_pixel_distance(mean, mean_of(board, floor)) > LIKE_THE_FLOOR);
}

bool hx_board_wall_the_rim(hx_board *board)
{
    hx_piece *pieces = board->pieces.items;
    const hx_piece *floor = pieces;
    int64_t edge = 0, inner = 0, walled = 0;
    for (size_t i = 0; i < board->pieces.count; i++) {
        const hx_piece *piece = &pieces[i];
        floor = piece->cells - piece->edge_cells > floor->cells - floor->edge_cells ? piece : floor;
        edge += piece->edge_cells;
        inner += piece->cells - piece->edge_cells;
    }
    hx_pixel_sum wall = {0};
    for (size_t i = 0; i < board->pieces.count; i++) {
        if (lines_the_edge(board, &pieces[i], floor)) {
            walled += pieces[i].edge_cells;
            hx_pixel_sum_add(&wall, mean_of(board, &pieces[i]));
        }
    }
    if (inner == 0 || 4 * walled < 3 * edge ||
        (int64_t)4 * (floor->cells - floor->edge_cells) < inner) {
        return false;
    }
    for (hx_piece *piece = pieces; piece < pieces + board->pieces.count; piece++) {
        const uint32_t mean = mean_of(board, piece);
        if (lines_the_edge(board, piece, floor)) {
            piece->outlined = HX_FORM_WALL;
        } else if (mean >> 24 >= SPARSE_ALPHA && wall.alpha > 0 &&
                   hx_pixel_distance(mean, hx_pixel_sum_mean(&wall)) <
                       hx_pixel_distance(mean, mean_of(board, floor))) {
            const bool is_built_in = mean >> 24 >= SOLID_ALPHA && piece->layer == floor->layer;
            piece->outlined = is_built_in ? HX_FORM_WALL : HX_FORM_PROP;
        }
    }
    return true;
}
