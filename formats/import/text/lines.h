/* A text file a line at a time, and a map made of some of its lines. */
#ifndef HX_IMPORT_TEXT_LINES_H
#define HX_IMPORT_TEXT_LINES_H

#include "formats/import/floor.h"

typedef struct hx_text_line {
    const char *text; /* not terminated, and with no white space at its end */
    size_t size;
    int32_t number; /* from 1 */
    const char *rest, *end;
} hx_text_line;

/* Before the first line. Lines end in LF, CRLF or CR. */
hx_text_line hx_lines_of(hx_bytes bytes);
/* Comes before any walk through all of a file's lines. */
hx_status hx_check_text_size(const hx_file *file, hx_error *err);
/* False, with an empty line, at the file's end. */
bool hx_line_next(hx_text_line *line);
/* Whether all its characters are among these. */
bool hx_line_is_of(const hx_text_line *line, const char *characters);
size_t hx_line_count(const hx_text_line *line, const char *characters);

typedef struct hx_word {
    char text[48];
} hx_word;

/* Splits off the first word. Both it and what follows are trimmed, and cut short to fit. */
hx_word hx_line_word(const hx_text_line *line, hx_word *rest);

/* What an importer of text fills in. */
typedef struct hx_text_map {
    const hx_import *request;
    hx_scene *scene;
    hx_error *err;
    hx_arena arena;
    hx_grid grid;
    hx_maps maps;
    bool knows_facing;
} hx_text_map;

/* Has `read` give the rows and the legend, and builds the scene from them. */
hx_status hx_import_text(const hx_import *request, hx_status (*read)(hx_text_map *map), bool sky,
                         hx_scene *scene, hx_error *err);
/* Takes the rows from `first` on, for as long as `is_row` holds, but for blank ones at the end. */
hx_status hx_text_take_rows(hx_text_map *map, hx_text_line first,
                            bool (*is_row)(const hx_text_line *line));

#define hx_text_reject(map, line, ...) \
    hx_fail_at((map)->err, HX_ERROR_INVALID, \
               ((hx_source){(map)->request->file->path, (line), 0, NULL}), __VA_ARGS__)

#endif
