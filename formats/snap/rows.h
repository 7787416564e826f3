/* Maps and art: a block of text or a list of rows, checked for the ways that YAML loses rows. */
#ifndef HX_SNAP_ROWS_H
#define HX_SNAP_ROWS_H

#include "formats/snap/reader.h"

typedef struct hx_row {
    const char *text; /* UTF-8, not terminated, with no white space at its end */
    size_t size;
    int32_t width;  /* in characters */
    hx_place start; /* of its first character; 0 where the file does not show the row as it is */
} hx_row;

typedef struct hx_rows {
    const hx_node *node;
    hx_row *items; /* they last as long as the tree */
    int32_t count, width;
} hx_rows;

/* At least one row has a character. Blank lines at the end of a text are dropped. */
hx_status hx_read_rows(hx_reader *reader, const hx_node *node, hx_rows *rows);
/* Where a character was written or, failing that, where its rows were. */
hx_source hx_rows_source(hx_reader *reader, const hx_rows *rows, int32_t row, int32_t column);

#endif
