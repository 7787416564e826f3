#include "formats/import/tiled/tiled.h"

#include "formats/import/tiled/board.h"
#include "formats/io/glance.h"
#include "render/base/fixed.h"

/* Furniture is a metre high, and must not be stepped onto. */
#define STEP_M HX_FIXED(0.5)
/* Art is drawn to be seen whole, and not by a lantern alone. */
enum { PICTURED_AMBIENT = 12 };

static hx_status note_absence(const hx_board *board, const hx_tiled_absence *lost, const char *what,
                              const char *effect)
{
    if (lost->count == 0) {
        return HX_OK;
    }
    return hx_import_note(board->scene, board->map->err,
                          HX_NOTE_MISSING "%zu %s%s, so %s (%s%.600s)", lost->count, what,
                          lost->count > 1 ? "s" : "", effect,
                          lost->count > 1 ? "the first is " : "", lost->first.message);
}

static hx_status add_notes(const hx_board *board)
{
    const hx_tiled_map *map = board->map;
    HX_TRY(note_absence(board, &map->lost_files, "tileset or template file",
                        "properties and art are lost"));
    HX_TRY(note_absence(board, &map->lost_pictures, "picture", "colours go by the layers' names"));
    for (size_t i = 0; i < map->layers.count; i++) {
        const hx_tiled_layer *layer = &map->layers.items[i];
        const bool is_drawn = layer->visible && layer->terrain != HX_TERRAIN_OVERHEAD;
        if (layer->kind == HX_IMAGE_LAYER ||
            (layer->kind == HX_TILE_LAYER && !is_drawn && !layer->is_wall)) {
            const char *why = layer->visible ? "overhead" : "hidden";
            HX_TRY(hx_import_note(board->scene, map->err, "the %s layer \"%.100s\" is not drawn",
                                  layer->kind == HX_IMAGE_LAYER ? "image" : why, layer->name));
        }
    }
    return hx_import_note(board->scene, map->err, "tile (%d, %d) is the north-west corner%s",
                          board->area.left, board->area.top,
                          map->request->options.unit_m == 0 ? ", and a tile is taken to be 1 m"
                                                            : "");
}

static hx_status build(hx_board *board)
{
    hx_tiled_map *map = board->map;
    HX_TRY(hx_tiled_read(map));
    HX_TRY(hx_board_lay_tiles(board));
    HX_TRY(hx_tiled_load_art(map));
    hx_tiled_cast_objects(map);
    hx_board_count(board);
    HX_TRY(hx_board_find_walls(board));
    const size_t stack_count = board->stacks.count;
    HX_TRY(hx_board_lay_wall_objects(board));
    if (board->stacks.count > stack_count) {
        hx_board_count(board);
    }
    HX_TRY(add_notes(board));
    HX_TRY(hx_board_shape(board));
    HX_TRY(hx_board_dress(board));
    hx_settings settings = *hx_scene_settings(board->scene);
    settings.step_m = STEP_M;
    settings.ambient = board->is_pictured && !board->grid.sky ? PICTURED_AMBIENT : settings.ambient;
    HX_TRY(hx_scene_set_settings(board->scene, &settings, map->err));
    HX_TRY(hx_build_grid(board->scene, board->grid, &board->maps, map->err));
    HX_TRY(hx_board_bar_water(board));
    HX_TRY(hx_board_place_things(board));
    /* Choosing a start takes as much memory again. */
    hx_board_release_cells(board);
    return hx_import_start(map->request, &board->maps, board->knows_facing, board->scene, map->err);
}

hx_status hx_tiled_import(const hx_import *request, hx_scene *scene, hx_error *err)
{
    hx_tiled_map map = {
        .request = request, .err = err, .arena.allocator = request->options.allocator};
    hx_board board = {.map = &map, .scene = scene};
    const hx_status status = build(&board);
    hx_board_release(&board);
    hx_tiled_release(&map);
    return status;
}

static bool is_foreign_json(const hx_file *file)
{
    return hx_first_mark(file->bytes) == '{' && !hx_has_json_key(file->bytes, "hexrender");
}

bool hx_is_tiled_json_map(const hx_file *file)
{
    return is_foreign_json(file) && hx_has_json_key(file->bytes, "layers") &&
           (hx_has_json_key(file->bytes, "tileheight") ||
            hx_holds_text(file->bytes, "\"tilelayer\""));
}

bool hx_is_tiled_file(const hx_file *file)
{
    const hx_bytes bytes = file->bytes;
    if (hx_first_mark(bytes) == '<') {
        return hx_holds_text(bytes, "<map") || hx_holds_text(bytes, "<tileset") ||
               hx_holds_text(bytes, "<template");
    }
    return is_foreign_json(file) &&
           (hx_has_json_key(bytes, "tileheight") || hx_holds_text(bytes, "\"tilelayer\"") ||
            (hx_has_json_key(bytes, "object") && hx_holds_text(bytes, "\"template\"")));
}
