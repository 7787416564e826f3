/* Sokoban collections, Boxoban's among them: boards, with comments and titles between them. */
#include "formats/import/text/sokoban.h"

#include <stdio.h>
#include <string.h>

#include "formats/grid/sheet.h"
#include "formats/import/text/text.h"
#include "formats/io/glance.h"
#include "render/base/fixed.h"
#include "render/base/names.h"

enum { MOST_BOARDS = 100000, LONGEST_TITLE = 40 };
enum { UNREACHED = 1, REACHED };
#define WALL_HEIGHT_M HX_FIXED(2.0)

typedef struct board {
    hx_text_line first, after; /* its first row, and the line after its last */
    hx_text_line comment;      /* the one that heads it; empty if none does */
} board;

/* A row with a tab is one too, or a board could lose its top without a word. */
bool hx_is_sokoban_row(const hx_text_line *line)
{
    return memchr(line->text, '#', line->size) != NULL && hx_line_is_of(line, "#@+$*. -_\t");
}

/* A row with a stray character still belongs to its board, to be refused there. */
static bool continues_board(const hx_text_line *line)
{
    hx_word rest;
    return hx_line_word(line, &rest).text[0] == '#' || hx_is_sokoban_row(line);
}

static bool next_board(board *found)
{
    hx_text_line line = found->after;
    found->comment.size = 0;
    while (hx_line_next(&line) && !hx_is_sokoban_row(&line)) {
        found->comment = line.size > 0 && line.text[0] == ';' ? line : found->comment;
    }
    found->first = line;
    while (continues_board(&line) && hx_line_next(&line)) {
    }
    found->after = line;
    return found->first.size > 0;
}

static bool stands_by_a_space(const hx_text_line *row)
{
    for (size_t i = 1; i + 1 < row->size; i++) {
        const char cell = row->text[i];
        if ((cell == '$' || cell == '@') &&
            (strchr(" -_", row->text[i - 1]) != NULL || strchr(" -_", row->text[i + 1]) != NULL)) {
            return true;
        }
    }
    return false;
}

/* In the default legend a space is outside, where nothing would stand, and there is more floor than
 * gold. */
bool hx_is_sokoban(const hx_file *file)
{
    const hx_bytes opening = hx_opening_of(file->bytes);
    board first = {.after = hx_lines_of(opening)};
    size_t boxes = 0, goals = 0;
    bool spaced = false;
    (void)next_board(&first);
    for (hx_text_line row = first.first; continues_board(&row); (void)hx_line_next(&row)) {
        boxes += hx_line_count(&row, "$*");
        goals += hx_line_count(&row, ".*+");
        spaced |= stands_by_a_space(&row);
    }
    return hx_first_mark(file->bytes) == ';' || (boxes > 0 && (boxes == goals || spaced));
}

/* Adds each board's comment as its name, for as long as they are short, plain and all different. */
static hx_status list_comments(const hx_file *file, hx_map_names *maps, size_t *count,
                               hx_error *err)
{
    hx_names seen = {0};
    hx_status status = HX_OK;
    for (board next = {.after = hx_lines_of(file->bytes)}; status == HX_OK && next_board(&next);) {
        char title[LONGEST_TITLE + 1] = "";
        size_t size = 0;
        for (size_t i = 1; i < next.comment.size && next.comment.size <= LONGEST_TITLE; i++) {
            const char character = next.comment.text[i];
            if (character > ' ' && character <= '~') {
                title[size++] =
                    (char)(character >= 'A' && character <= 'Z' ? character | 32 : character);
            }
        }
        if (++*count > MOST_BOARDS) {
            status =
                hx_fail(err, HX_ERROR_LIMIT, "%s: more than %d boards", file->path, MOST_BOARDS);
        } else if (size > 0 && maps->names.count + 1 == *count && hx_names_find(&seen, title) < 0) {
            status = hx_map_names_add(maps, title, err);
            if (status == HX_OK && !hx_names_set(&seen, maps->names.items[*count - 1], 0)) {
                status = hx_fail_memory(err);
            }
        }
    }
    hx_names_release(&seen);
    return status;
}

hx_status hx_sokoban_list(const hx_file *file, hx_map_names *maps, hx_error *err)
{
    size_t count = 0;
    HX_TRY(hx_check_text_size(file, err));
    HX_TRY(list_comments(file, maps, &count, err));
    maps->names.count = maps->names.count == count ? count : 0;
    while (maps->names.count < count) {
        char number[24];
        (void)snprintf(number, sizeof number, "%zu", maps->names.count + 1);
        HX_TRY(hx_map_names_add(maps, number, err));
    }
    return HX_OK;
}

/* Floor and outside are both spaces. This marks as floor those that the player could walk to. */
static hx_status mark_floor(hx_text_map *map, hx_sheet *sheet)
{
    hx_rows *rows = &map->grid.plan.rows;
    HX_TRY(hx_sheet_init(sheet, rows->width, rows->count, map->err));
    for (int32_t y = 0; y < rows->count; y++) {
        for (int32_t x = 0; x < rows->items[y].width; x++) {
            sheet->cells[y * rows->width + x] = rows->items[y].text[x] != '#' ? UNREACHED : 0;
        }
    }
    for (int32_t y = 0; y < rows->count; y++) {
        for (int32_t x = 0; x < rows->items[y].width; x++) {
            if (strchr("@+$", rows->items[y].text[x]) != NULL &&
                hx_sheet_at(sheet, x, y) == UNREACHED) {
                (void)hx_sheet_flood(sheet, y * rows->width + x, REACHED);
            }
        }
    }
    for (int32_t y = 0; y < rows->count; y++) {
        hx_row *row = &rows->items[y];
        char *text = hx_arena_copy(&map->arena, row->text, row->size);
        if (text == NULL) {
            return hx_fail_memory(map->err);
        }
        for (int32_t x = 0; x < row->width; x++) {
            if (strchr(" -_", text[x]) != NULL) {
                text[x] = hx_sheet_at(sheet, x, y) == REACHED ? '-' : ' ';
            }
        }
        row->text = text;
    }
    return HX_OK;
}

static hx_status define_legend(hx_text_map *map)
{
    int32_t goal = 0, crate = 0, stowed = 0;
    HX_TRY(hx_import_material(map->scene, "goal", HX_CLASS_STONE, HX_TEXTURE_TILES, 0x58C878, &goal,
                              map->err));
    HX_TRY(hx_import_material(map->scene, "box", HX_CLASS_WOOD, HX_TEXTURE_PLANKS, 0xD89848, &crate,
                              map->err));
    HX_TRY(hx_import_material(map->scene, "box-on-goal", HX_CLASS_WOOD, HX_TEXTURE_PLANKS, 0x98C050,
                              &stowed, map->err));
    const struct {
        char character;
        hx_thing_kind kind;
        int32_t block, floor;
    } pieces[] = {
        {'@', HX_THING_PLAYER, HX_AIR, HX_NO_MATERIAL},
        {'+', HX_THING_PLAYER, HX_AIR, goal},
        {'$', HX_THING_CHALK, crate, HX_NO_MATERIAL},
        {'*', HX_THING_CHALK, stowed, goal},
        {'.', HX_THING_CHALK, HX_AIR, goal},
    };
    for (size_t i = 0; i < HX_COUNT(pieces); i++) {
        const bool is_box = pieces[i].block != HX_AIR;
        hx_symbol symbol =
            hx_thing_symbol((uint32_t)pieces[i].character, pieces[i].kind, NULL, NULL);
        symbol.thing.glyph = is_box ? '$' : symbol.thing.glyph;
        symbol.material = pieces[i].block;
        symbol.floor = pieces[i].floor;
        symbol.height = is_box ? hx_grid_voxels(&map->grid, HX_ONE) : 0;
        HX_TRY(hx_legend_define(&map->maps.legend, &symbol, map->err));
    }
    const hx_symbol ground[] = {hx_material_symbol('#', HX_WALL_MATERIAL),
                                hx_material_symbol('-', HX_AIR)};
    return hx_legend_define_all(&map->maps.legend, ground, HX_COUNT(ground), map->err);
}

static hx_status read_map(hx_text_map *map)
{
    board chosen = {.after = hx_lines_of(map->request->file->bytes)};
    for (size_t i = 0; i <= map->request->map; i++) {
        (void)next_board(&chosen);
    }
    hx_plan *plan = &map->grid.plan;
    HX_TRY(hx_text_take_rows(map, chosen.first, continues_board));
    size_t players = 0;
    for (hx_text_line row = chosen.first; continues_board(&row); (void)hx_line_next(&row)) {
        players += hx_line_count(&row, "@+");
    }
    if (players == 0) {
        return hx_text_reject(
            map, chosen.first.number,
            "this board has no player, @ or +; a blank line or a comment ends a board");
    }
    hx_sheet sheet = {0};
    const hx_status status = mark_floor(map, &sheet);
    hx_sheet_release(&sheet);
    HX_TRY(status);
    plan->wall = hx_scene_find_material(map->scene, "brick");
    plan->floor = HX_FLAGSTONE;
    plan->height = map->grid.sky ? hx_grid_voxels(&map->grid, WALL_HEIGHT_M) : plan->height;
    plan->advice = "a Sokoban board is made of # @ + $ * . and spaces";
    HX_TRY(define_legend(map));
    return hx_import_note(map->scene, map->err, "read as Sokoban: $ is a box and . is a goal");
}

hx_status hx_sokoban_import(const hx_import *request, hx_scene *scene, hx_error *err)
{
    return hx_import_text(request, read_map, true, scene, err);
}
