/* A file that is nothing but a map: in the default legend, unless it is Sokoban. */
#include "formats/import/text/sokoban.h"
#include "formats/import/text/text.h"
#include "formats/io/glance.h"

/* With the bytes of the built-in species' glyphs. */
#define LEGEND_BYTES "#.~@+Lk$>* r&%VO§✦"

static hx_status read_map(hx_text_map *map)
{
    hx_text_line line = hx_lines_of(map->request->file->bytes);
    while (hx_line_next(&line) && line.size == 0) {
    }
    HX_TRY(hx_text_take_rows(map, line, NULL));
    size_t species = 0;
    (void)hx_scene_species(map->scene, &species);
    map->knows_facing = true;
    map->grid.plan.advice = "a text grid is made of # . ~ @ + L k $ > * and species' glyphs. For a "
                            "legend of your own, put the map under \"grid\" in a .snap";
    return hx_legend_default(map->scene, species, &map->maps.legend, map->err);
}

hx_status hx_text_grid_import(const hx_import *request, hx_scene *scene, hx_error *err)
{
    return hx_is_sokoban(request->file) ? hx_sokoban_import(request, scene, err)
                                        : hx_import_text(request, read_map, false, scene, err);
}

hx_status hx_text_grid_list(const hx_file *file, hx_map_names *maps, hx_error *err)
{
    return hx_is_sokoban(file) ? hx_sokoban_list(file, maps, err) : HX_OK;
}

bool hx_is_text_grid(const hx_file *file)
{
    size_t rows = 0, board_rows = 0, bytes = 0, known = 0, walls = 0, floors = 0, players = 0;
    bool walled = false;
    const hx_bytes opening = hx_opening_of(file->bytes);
    for (hx_text_line line = hx_lines_of(opening); hx_line_next(&line);) {
        walled |= rows == 0 && line.size > 0 && hx_line_is_of(&line, "# ");
        rows += line.size > 0;
        board_rows += hx_is_sokoban_row(&line);
        bytes += line.size;
        known += hx_line_count(&line, LEGEND_BYTES);
        walls += hx_line_count(&line, "#");
        floors += hx_line_count(&line, ".");
        players += hx_line_count(&line, "@");
    }
    if (board_rows > 0 && 2 * board_rows >= rows && hx_is_sokoban(file)) {
        return true;
    }
    /* A map with a slip in it must be refused, and not passed over. */
    const bool mistyped = walled && players == 1 && 10 * known >= 9 * bytes;
    const bool may_have_room = floors + players > 0 || opening.size < file->bytes.size;
    return rows > 1 && walls > 0 && may_have_room && (known == bytes || mistyped);
}
