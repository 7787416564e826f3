/* The maps of the Moving AI pathfinding benchmarks. */
#include <string.h>
#include <strings.h>

#include "formats/import/text/lines.h"
#include "formats/import/text/text.h"
#include "formats/io/glance.h"
#include "formats/text.h"
#include "render/base/fixed.h"

enum { NARROWEST_M = 2, SMALLEST_SIDE_M = 32, MOST_CELLS_A_METRE = 8, WIDEST_SCALED = 2048 };

static bool starts_with_type(hx_text_line *line)
{
    hx_word kind;
    while (hx_line_next(line) && line->size == 0) {
    }
    return strcasecmp(hx_line_word(line, &kind).text, "type") == 0 &&
           strcasecmp(kind.text, "octile") == 0;
}

bool hx_is_moving_ai_map(const hx_file *file)
{
    hx_text_line line = hx_lines_of(hx_opening_of(file->bytes));
    return (hx_first_mark(file->bytes) | 32) == 't' && starts_with_type(&line);
}

/* Leaves `line` at the word "map". */
static hx_status read_header(hx_text_map *map, hx_text_line *line, int64_t size[2])
{
    if (!starts_with_type(line)) {
        return hx_fail_at(map->err, HX_ERROR_UNSUPPORTED, map->grid.plan.rows.source,
                          "a .map is read as a Moving AI grid, which starts with \"type octile\"; "
                          "Quake's and other programs' .map files are not read");
    }
    while (hx_line_next(line)) {
        hx_word value;
        const hx_word key = hx_line_word(line, &value);
        const bool is_height = strcasecmp(key.text, "height") == 0;
        if (strcasecmp(key.text, "map") == 0 && size[0] > 0 && size[1] > 0) {
            return HX_OK;
        }
        const bool is_size = is_height || strcasecmp(key.text, "width") == 0;
        if (is_size && size[is_height] != 0) {
            return hx_text_reject(map, line->number, "the %s is already given; keep one", key.text);
        }
        if (line->size > 0 && (!is_size || !hx_parse_integer(value.text, &size[is_height]))) {
            break;
        }
    }
    return hx_text_reject(map, line->number,
                          "the header is \"type octile\", \"height H\", \"width W\" and \"map\", "
                          "a line each, with H and W from 1");
}

static hx_status check_size(hx_text_map *map, const int64_t size[2])
{
    const hx_rows *rows = &map->grid.plan.rows;
    for (const hx_row *row = rows->items; row < rows->items + rows->count; row++) {
        if (row->width != size[0]) {
            return hx_text_reject(map, row->start.line,
                                  "this row has %d characters, but the header's width is %lld",
                                  row->width, (long long)size[0]);
        }
    }
    if (rows->count != size[1]) {
        return hx_text_reject(map, rows->items[rows->count - 1].start.line,
                              "the map has %d rows, but the header's height is %lld", rows->count,
                              (long long)size[1]);
    }
    return HX_OK;
}

/* The shortest run of open cells along any row or column. */
static int32_t narrowest_passage(const hx_rows *rows)
{
    int32_t narrowest = INT32_MAX, across = 0, down[HX_MAX_WORLD_SIDE + 1] = {0};
    for (int32_t y = 0; y <= rows->count && narrowest > 1; y++) {
        for (int32_t x = 0; x <= rows->width; x++) {
            const char cell =
                (char)(x < rows->width && y < rows->count ? rows->items[y].text[x] : '@');
            const bool is_open = cell != '@' && cell != 'O' && cell != 'T';
            narrowest = !is_open && across > 0 ? hx_min(narrowest, across) : narrowest;
            narrowest = !is_open && down[x] > 0 ? hx_min(narrowest, down[x]) : narrowest;
            across = is_open ? across + 1 : 0;
            down[x] = is_open ? down[x] + 1 : 0;
        }
    }
    return narrowest;
}

/* At a metre a cell, a maze of wide corridors would be so many empty fields. */
static hx_status choose_scale(hx_text_map *map)
{
    hx_grid *grid = &map->grid;
    const hx_rows *rows = &grid->plan.rows;
    const int32_t side = hx_min(rows->width, rows->count);
    if (map->request->options.unit_m != 0) {
        return HX_OK;
    }
    const int32_t passage = narrowest_passage(rows);
    int32_t cells = 1;
    while (cells < MOST_CELLS_A_METRE && passage >= 2 * cells * NARROWEST_M &&
           side >= 2 * cells * SMALLEST_SIDE_M &&
           hx_max(rows->width, rows->count) <= WIDEST_SCALED) {
        cells *= 2;
    }
    grid->unit_m = HX_ONE / cells;
    grid->plan.height = hx_grid_defaults(grid->unit_m).plan.height;
    return hx_import_note(map->scene, map->err,
                          "the format has no scale: a cell is taken to be %s m",
                          hx_decimal_of(1, cells, 3).text);
}

static hx_status read_map(hx_text_map *map)
{
    hx_text_line line = hx_lines_of(map->request->file->bytes);
    int64_t size[2] = {0};
    HX_TRY(read_header(map, &line, size));
    (void)hx_line_next(&line);
    HX_TRY(hx_text_take_rows(map, line, NULL));
    HX_TRY(check_size(map, size));
    HX_TRY(choose_scale(map));
    hx_symbol swamp = hx_material_symbol('S', HX_AIR);
    swamp.floor = hx_scene_find_material(map->scene, "dirt");
    const hx_symbol symbols[] = {
        hx_material_symbol('.', HX_AIR),
        hx_material_symbol('G', HX_AIR),
        hx_material_symbol('@', HX_WALL_MATERIAL),
        hx_material_symbol('O', HX_WALL_MATERIAL),
        hx_material_symbol('T', hx_scene_find_material(map->scene, "leaves")),
        hx_material_symbol('W', HX_WATER),
        swamp,
    };
    map->grid.plan.advice = "a Moving AI map is made of . G @ O T S and W";
    return hx_legend_define_all(&map->maps.legend, symbols, HX_COUNT(symbols), map->err);
}

hx_status hx_moving_ai_import(const hx_import *request, hx_scene *scene, hx_error *err)
{
    return hx_import_text(request, read_map, true, scene, err);
}
