/* What each cell becomes, and whether there is a roof over it all. */
#include "formats/import/tiled/board.h"
#include "render/base/fixed.h"

static hx_form solid_form(hx_terrain terrain)
{
    switch (terrain) {
    case HX_TERRAIN_WATER:
        return HX_FORM_WATER;
    case HX_TERRAIN_PROP:
        return HX_FORM_PROP;
    case HX_TERRAIN_TREE:
        return HX_FORM_TREE;
    default:
        return HX_FORM_WALL;
    }
}

static void shape_stack(const hx_board *board, hx_stack *stack)
{
    const hx_stack *under = &board->stacks.items[stack->under];
    const hx_piece *piece = &board->pieces.items[stack->piece];
    const hx_terrain own = hx_piece_terrain(board, piece);
    const bool is_shown = hx_piece_is_shown(board, piece);
    stack->terrain = own != HX_TERRAIN_UNKNOWN && own != HX_TERRAIN_OVERHEAD ? own : under->terrain;
    hx_form form = is_shown ? HX_FORM_FLOOR : HX_FORM_EMPTY;
    if (piece->outlined != HX_FORM_EMPTY) {
        form = piece->outlined;
    } else if (hx_piece_is_wall(board, piece)) {
        /* A collision layer does not say what it is that stands there. */
        form = solid_form(is_shown && own != HX_TERRAIN_UNKNOWN ? own : stack->terrain);
    } else if (is_shown && own == HX_TERRAIN_WATER &&
               board->map->layers.items[piece->layer].solidity != HX_SOLIDITY_PASSABLE) {
        form = HX_FORM_WATER;
    }
    const bool spans = is_shown && own == HX_TERRAIN_BRIDGE && under->form == HX_FORM_WATER;
    stack->form = form > under->form || spans ? form : under->form;
    stack->is_barred =
        stack->form == HX_FORM_WATER && (under->is_barred || hx_piece_is_wall(board, piece));
}

hx_status hx_board_shape(hx_board *board)
{
    hx_stack *stacks = board->stacks.items;
    int64_t cells[HX_FORM_COUNT] = {0}, edge = 0, walled = 0, green = 0;
    for (size_t i = 1; i < board->stacks.count; i++) {
        shape_stack(board, &stacks[i]);
        cells[stacks[i].form] += stacks[i].cells;
        edge += stacks[i].edge_cells;
        walled += stacks[i].form == HX_FORM_WALL ? stacks[i].edge_cells : 0;
        green += stacks[i].terrain == HX_TERRAIN_GRASS ? stacks[i].cells : 0;
    }
    const bool is_bare = 4 * (cells[HX_FORM_FLOOR] + cells[HX_FORM_WATER]) <=
                             cells[HX_FORM_WALL] + cells[HX_FORM_TREE] &&
                         stacks[0].cells > 0;
    if (is_bare) {
        for (size_t i = 0; i < board->stacks.count; i++) {
            stacks[i].form = stacks[i].form == HX_FORM_EMPTY ? HX_FORM_FLOOR : stacks[i].form;
        }
        HX_TRY(hx_import_note(board->scene, board->map->err,
                              "little or no floor is painted, so empty cells are floor"));
    }
    const int64_t outdoors = green + cells[HX_FORM_TREE];
    const bool is_walled_in =
        edge > 0 && 4 * walled >= 3 * edge &&
        !(is_bare && stacks[0].edge_cells > 0 && stacks[0].cells > 4 * cells[HX_FORM_WALL]);
    board->grid =
        hx_import_grid(board->map->request, !is_walled_in || 4 * outdoors > cells[HX_FORM_FLOOR]);
    if (board->map->request->options.roof != HX_ROOF_AUTO) {
        return HX_OK;
    }
    return hx_import_note(board->scene, board->map->err,
                          "the map is taken to be %s (--roof chooses)",
                          board->grid.sky ? "under the sky" : "indoors, since walls surround it");
}

/* With air that stops a body, as high as furniture. */
hx_status hx_board_bar_water(const hx_board *board)
{
    hx_material barrier = hx_material_defaults(HX_CLASS_AIR);
    barrier.name = "water-barrier";
    barrier.blocks = HX_BLOCKS_BODIES;
    hx_material_id id = HX_AIR;
    const int32_t height = hx_grid_voxels(&board->grid, HX_ONE);
    for (int32_t cell = 0; cell < board->width * board->height; cell++) {
        if (!board->stacks.items[board->cells[cell]].is_barred) {
            continue;
        }
        if (id == HX_AIR) {
            HX_TRY(hx_scene_set_material(board->scene, &barrier, &id, board->map->err));
        }
        const int32_t x = cell % board->width, y = board->height - 1 - cell / board->width;
        const hx_box above = {{{x, y, 0}}, {{x + 1, y + 1, height}}};
        HX_TRY(hx_scene_fill(board->scene, above, id, board->map->err));
    }
    return HX_OK;
}
