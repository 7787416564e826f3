/* `lines`: a sector world's lines one by one, as an importer makes them. */
#ifndef HX_SNAP_LINES_H
#define HX_SNAP_LINES_H

#include "formats/snap/writer.h"

/* The line's number is its place in the list unless it gives one. */
hx_status hx_read_line(hx_reader *reader, const hx_node *node, size_t sector_count, hx_line *line);
void hx_write_lines(hx_writer *writer);

#endif
