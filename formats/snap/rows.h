/* Maps and art: a block of text or a list of rows, checked for the ways that YAML loses rows. */
#ifndef HX_SNAP_ROWS_H
#define HX_SNAP_ROWS_H

#include "formats/grid/rows.h"
#include "formats/snap/reader.h"

/* At least one row has a character. Blank lines at the end of a text are dropped. The rows last as
 * long as the tree. */
hx_status hx_read_rows(hx_reader *reader, const hx_node *node, hx_rows *rows);

#endif
