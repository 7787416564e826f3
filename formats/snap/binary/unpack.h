/* From an entry's stored bytes to what they hold. */
#ifndef HX_SNAP_BINARY_UNPACK_H
#define HX_SNAP_BINARY_UNPACK_H

#include "formats/snap/binary/directory.h"

/* The material of each name in NAME. */
typedef struct hx_name_table {
    size_t count;
    hx_material_id materials[HX_MAX_MATERIALS];
} hx_name_table;

/* Passes on a status, pointing its message at an entry and its data. `path` may be NULL. */
hx_status hx_blame_entry(const char *path, const char kind[4], size_t index,
                         const hx_snapb_entry *entry, hx_status status, hx_error *err);
/* `bytes` has room for the entry's size. */
hx_status hx_unpack_entry(const hx_snapb_entry *entry, const uint8_t *stored, uint8_t *bytes,
                          hx_error *err);
/* Sets all but the block's number, for an entry that is within the world and the limits. */
hx_status hx_unpack_block(const hx_scene *scene, const hx_name_table *names,
                          const hx_snapb_entry *entry, const uint8_t *stored, hx_block *block,
                          hx_error *err);

#endif
