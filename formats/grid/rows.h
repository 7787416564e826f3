/* Rows of characters, and where each was written. */
#ifndef HX_GRID_ROWS_H
#define HX_GRID_ROWS_H

#include "formats/io/tree.h"

typedef struct hx_row {
    const char *text; /* UTF-8, not terminated, with no white space at its end */
    size_t size;
    int32_t width;  /* in characters */
    hx_place start; /* of its first character; 0 where the file does not show the row as it is */
} hx_row;

typedef struct hx_rows {
    hx_source source;
    hx_row *items;
    int32_t count, width;
} hx_rows;

/* `items` must have room, and `text` must lie in a terminated string. */
hx_status hx_rows_add(hx_rows *rows, const char *text, size_t size, hx_place start, hx_error *err);
/* Where a character was written or, failing that, where its rows were. */
hx_source hx_rows_source(const hx_rows *rows, int32_t row, int32_t column);

#endif
