/* The scenes of cub3D, the ray-casting exercise. Each project adds keys and cells of its own. */
#include <string.h>

#include "formats/import/text/lines.h"
#include "formats/import/text/text.h"
#include "formats/text.h"
#include "render/base/fixed.h"

static const char *const standard_keys[] = {"F", "C", "NO", "SO", "WE", "EA", NULL};

static bool starts_the_map(const hx_text_line *line)
{
    hx_word rest;
    const char first = hx_line_word(line, &rest).text[0];
    return (first == '0' || first == '1') && hx_line_count(line, "_/.,") == 0;
}

static bool parse_color(char *text, hx_rgb *color)
{
    for (int channel = 0; channel < 3; channel++) {
        char *digits = text + strspn(text, " \t"), *end = digits + strspn(digits, "0123456789");
        text = end + strspn(end, " \t");
        if (*text++ != (channel < 2 ? ',' : '\0')) {
            return false;
        }
        *end = '\0';
        int64_t value = 0;
        if (!hx_parse_integer(digits, &value) || value > UINT8_MAX) {
            return false;
        }
        *color = *color << 8 | (hx_rgb)value;
    }
    return true;
}

static hx_status read_surface(hx_text_map *map, const hx_text_line *line, bool is_floor,
                              hx_word value, bool *is_textured)
{
    int32_t *material = is_floor ? &map->grid.plan.floor : &map->grid.plan.ceiling;
    const char *name = is_floor ? "floor" : "ceiling";
    hx_rgb color = 0;
    if (*material != HX_NO_MATERIAL) {
        return hx_text_reject(map, line->number, "the %s has a colour already; keep one", name);
    }
    if (strchr(value.text, '/') != NULL) {
        const bool is_noted = *is_textured;
        *is_textured = true;
        return is_noted
                   ? HX_OK
                   : hx_import_note(map->scene, map->err, "the %s's texture is not read", name);
    }
    if (!parse_color(value.text, &color)) {
        return hx_text_reject(map, line->number,
                              "the %s's colour is three numbers from 0 to 255, as in 220,100,0",
                              name);
    }
    return hx_import_material(map->scene, is_floor ? "cub-floor" : "cub-ceiling", HX_CLASS_STONE,
                              HX_TEXTURE_FLAGSTONES, color, material, map->err);
}

static hx_status read_header_line(hx_text_map *map, const hx_text_line *line, bool textured[2])
{
    hx_word value;
    const hx_word key = hx_line_word(line, &value);
    if (strcmp(key.text, "F") == 0 || strcmp(key.text, "C") == 0) {
        const bool is_floor = key.text[0] == 'F';
        return read_surface(map, line, is_floor, value, &textured[is_floor]);
    }
    const bool is_door = strcmp(value.text, "DOOR") == 0;
    if (strcmp(key.text + 1, "_TYPE") != 0 || (!is_door && strcmp(value.text, "WALL") != 0)) {
        return HX_OK;
    }
    const uint8_t character = (uint8_t)key.text[0];
    const hx_symbol symbol =
        is_door ? hx_thing_symbol(character, HX_THING_DOOR, NULL, NULL)
                : hx_material_symbol(character, hx_scene_find_material(map->scene, "brick"));
    return hx_legend_define(&map->maps.legend, &symbol, map->err);
}

static hx_status define_standard(hx_text_map *map)
{
    const hx_symbol symbols[] = {
        hx_material_symbol('0', HX_AIR),
        hx_material_symbol('1', HX_WALL_MATERIAL),
        hx_thing_symbol('D', HX_THING_DOOR, NULL, NULL),
        hx_thing_symbol('2', HX_THING_LOOT, "sprite", NULL),
    };
    for (uint32_t quarter = 0; quarter < 4; quarter++) {
        hx_symbol start = hx_thing_symbol((uint32_t) "NESW"[quarter], HX_THING_PLAYER, NULL, NULL);
        start.thing.yaw = quarter * HX_QUARTER_TURN;
        HX_TRY(hx_legend_define(&map->maps.legend, &start, map->err));
    }
    return hx_legend_define_all(&map->maps.legend, symbols, HX_COUNT(symbols), map->err);
}

/* Projects mostly number their further walls, and give letters to what stands on the floor. */
static hx_status guess_own_cells(hx_text_map *map, const hx_row *row)
{
    for (size_t i = 0; i < row->size; i++) {
        const char cell = row->text[i];
        const bool is_digit = cell >= '0' && cell <= '9';
        const bool is_letter = (cell | 32) >= 'a' && (cell | 32) <= 'z';
        if (cell > '1' && (is_digit || is_letter) &&
            hx_legend_find(&map->maps.legend, (uint32_t)cell) == NULL) {
            const hx_symbol symbol = hx_material_symbol(
                (uint32_t)cell, is_digit ? hx_scene_find_material(map->scene, "brick") : HX_AIR);
            HX_TRY(hx_legend_define(&map->maps.legend, &symbol, map->err));
            HX_TRY(hx_import_note(map->scene, map->err,
                                  HX_NOTE_WALLS "the project's own cell \"%c\" is taken for %s",
                                  cell, is_digit ? "a wall" : "floor"));
        }
    }
    return HX_OK;
}

static hx_status read_map(hx_text_map *map)
{
    hx_text_line line = hx_lines_of(map->request->file->bytes);
    bool textured[2] = {false, false}; /* the ceiling, and the floor */
    HX_TRY(define_standard(map));
    while (hx_line_next(&line) && !starts_the_map(&line)) {
        HX_TRY(read_header_line(map, &line, textured));
    }
    HX_TRY(hx_text_take_rows(map, line, NULL));
    const hx_rows *rows = &map->grid.plan.rows;
    for (int32_t i = 0; i < rows->count; i++, (void)hx_line_next(&line)) {
        hx_word value;
        if (hx_find_word(standard_keys, hx_line_word(&line, &value).text) >= 0) {
            return hx_text_reject(map, line.number, "the map comes last; move this line above it");
        }
        HX_TRY(guess_own_cells(map, &rows->items[i]));
    }
    map->knows_facing = true;
    map->grid.plan.advice = "a cub3D map is made of digits, letters and spaces";
    return hx_import_note(map->scene, map->err,
                          "wall textures are not read, and dark colours are raised to show in "
                          "lantern light");
}

hx_status hx_cub_import(const hx_import *request, hx_scene *scene, hx_error *err)
{
    return hx_import_text(request, read_map, false, scene, err);
}
