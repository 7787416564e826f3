#include "formats/import/text/lines.h"

#include <string.h>

#include "formats/io/tally.h"
#include "formats/text.h"

/* About twice what the largest map takes, and the longest collection of boards. */
enum { LARGEST_FILE_MIB = 32, MOST_LINES = 2000000 };

static bool is_blank(char character)
{
    return character == ' ' || character == '\t';
}

hx_text_line hx_lines_of(hx_bytes bytes)
{
    bytes = hx_without_bom(bytes);
    const char *text = bytes.size > 0 ? (const char *)bytes.data : "";
    return (hx_text_line){.text = text, .rest = text, .end = text + bytes.size};
}

hx_status hx_check_text_size(const hx_file *file, hx_error *err)
{
    if (file->bytes.size > (size_t)LARGEST_FILE_MIB << 20 ||
        hx_tally_lines(file->bytes, MOST_LINES) > MOST_LINES) {
        return hx_fail_at(err, HX_ERROR_LIMIT, (hx_source){.file = file->path},
                          "a file of text maps has at most %d MiB and %d lines", LARGEST_FILE_MIB,
                          MOST_LINES);
    }
    return HX_OK;
}

bool hx_line_next(hx_text_line *line)
{
    const char *at = line->rest;
    line->text = at;
    line->size = 0;
    if (at == line->end) {
        return false;
    }
    for (; at < line->end && *at != '\n' && *at != '\r'; at++) {
        line->size = is_blank(*at) ? line->size : (size_t)(at - line->text) + 1;
    }
    at += line->end - at > 1 && at[0] == '\r' && at[1] == '\n';
    line->rest = at + (at < line->end);
    line->number++;
    return true;
}

size_t hx_line_count(const hx_text_line *line, const char *characters)
{
    size_t count = 0;
    for (size_t i = 0; i < line->size; i++) {
        count += line->text[i] != '\0' && strchr(characters, line->text[i]) != NULL;
    }
    return count;
}

bool hx_line_is_of(const hx_text_line *line, const char *characters)
{
    size_t i = 0;
    while (i < line->size && line->text[i] != '\0' && strchr(characters, line->text[i]) != NULL) {
        i++;
    }
    return i == line->size;
}

static hx_word word_of(const char *from, const char *to)
{
    hx_word word = {""};
    const size_t size = (size_t)(to - from);
    memcpy(word.text, from, size < sizeof word.text ? size : sizeof word.text - 1);
    return word;
}

static const char *skip(const char *at, const char *end, bool blanks)
{
    while (at < end && is_blank(*at) == blanks) {
        at++;
    }
    return at;
}

hx_word hx_line_word(const hx_text_line *line, hx_word *rest)
{
    const char *end = line->text + line->size;
    const char *from = skip(line->text, end, true), *to = skip(from, end, false);
    *rest = word_of(skip(to, end, true), end);
    return word_of(from, to);
}

static hx_status refuse_size(const hx_text_map *map, int32_t line)
{
    return hx_fail_at(
        map->err, HX_ERROR_LIMIT, ((hx_source){map->request->file->path, line, 0, NULL}),
        "a map has at most %d rows of %d characters", HX_MAX_WORLD_SIDE, HX_MAX_WORLD_SIDE);
}

hx_status hx_text_take_rows(hx_text_map *map, hx_text_line first,
                            bool (*is_row)(const hx_text_line *line))
{
    hx_rows *rows = &map->grid.plan.rows;
    int32_t count = 0;
    hx_text_line line = first;
    for (bool more = true; more && (is_row == NULL || is_row(&line)); more = hx_line_next(&line)) {
        count = line.size > 0 ? line.number - first.number + 1 : count;
        if (count > HX_MAX_WORLD_SIDE || line.size > (size_t)4 * HX_MAX_WORLD_SIDE) {
            return refuse_size(map, line.number);
        }
    }
    if (count == 0) {
        return hx_text_reject(map, 0, "the file holds no rows of a map");
    }
    rows->items = hx_arena_allocate(&map->arena, (size_t)count, sizeof *rows->items);
    for (line = first; rows->count < count; (void)hx_line_next(&line)) {
        const char *text = hx_arena_copy(&map->arena, line.text, line.size);
        if (text == NULL || rows->items == NULL) {
            return hx_fail_memory(map->err);
        }
        HX_TRY(hx_rows_add(rows, text, line.size, (hx_place){line.number, 1}, map->err));
        if (rows->width > HX_MAX_WORLD_SIDE) {
            return refuse_size(map, line.number);
        }
    }
    return HX_OK;
}

static hx_status build(hx_text_map *map, hx_status (*read)(hx_text_map *map))
{
    const hx_bytes bytes = map->request->file->bytes;
    if (bytes.size > 0 && memchr(bytes.data, 0, bytes.size) != NULL) {
        return hx_fail_at(map->err, HX_ERROR_UNSUPPORTED, map->grid.plan.rows.source,
                          "this is not a map in plain text; if it is UTF-16, save it as UTF-8");
    }
    HX_TRY(hx_check_text_size(map->request->file, map->err));
    HX_TRY(read(map));
    HX_TRY(hx_build_grid(map->scene, map->grid, &map->maps, map->err));
    return hx_import_start(map->request, &map->maps, map->knows_facing, map->scene, map->err);
}

hx_status hx_import_text(const hx_import *request, hx_status (*read)(hx_text_map *map), bool sky,
                         hx_scene *scene, hx_error *err)
{
    hx_text_map map = {request, scene, err, .grid = hx_import_grid(request, sky)};
    const hx_status status = build(&map, read);
    hx_legend_release(&map.maps.legend);
    hx_arena_release(&map.arena);
    return status;
}
