/* Reading a binary snapshot. */
#ifndef HX_SNAP_BINARY_READ_H
#define HX_SNAP_BINARY_READ_H

#include "formats/read.h"

/* Builds a new scene, and leaves it unfinished. */
hx_status hx_read_snapb(const hx_file *file, const hx_import_options *options, hx_scene *scene,
                        hx_error *err);

#endif
