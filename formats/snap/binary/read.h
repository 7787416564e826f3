/* Reading a binary snapshot. */
#ifndef HX_SNAP_BINARY_READ_H
#define HX_SNAP_BINARY_READ_H

#include "formats/import.h"

bool hx_starts_as_snapb(hx_bytes bytes);
/* Builds a new scene, and leaves it unfinished. */
hx_status hx_read_snapb(const hx_file *file, const hx_pardon *pardon, hx_scene *scene,
                        hx_error *err);

#endif
