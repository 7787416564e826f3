/* A snapshot's `materials` and `species`. Either node may be NULL. */
#ifndef HX_SNAP_CATALOG_H
#define HX_SNAP_CATALOG_H

#include "formats/snap/writer.h"

hx_status hx_read_materials(hx_reader *reader, const hx_node *node);
hx_status hx_read_species(hx_reader *reader, const hx_node *node);
/* Both keys, with only what differs from the built-in ones. */
void hx_write_catalog(hx_writer *writer);

#endif
