/* A binary snapshot as the source of a paged world's blocks. */
#ifndef HX_SNAP_BINARY_PAGED_H
#define HX_SNAP_BINARY_PAGED_H

#include "formats/import.h"
#include "formats/snap/binary/unpack.h"

typedef struct hx_paged_file hx_paged_file;

/* Makes it the scene's source, and the scene's to destroy. It takes over the options' backing or,
 * if there is none, copies the file. */
hx_status hx_page_from_file(hx_scene *scene, hx_bytes file, const hx_name_table *names,
                            const hx_import_options *options, hx_paged_file **paged, hx_error *err);
/* Leaves a stored block in the file. Each layer's come in rising order. */
hx_status hx_paged_file_add(hx_paged_file *paged, size_t index, const hx_snapb_entry *entry,
                            hx_error *err);

#endif
