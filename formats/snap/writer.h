/* Writing structs as mappings, by the tables of fields that read them. */
#ifndef HX_SNAP_WRITER_H
#define HX_SNAP_WRITER_H

#include "formats/io/emitter.h"
#include "formats/snap/reader.h"

typedef struct hx_writer {
    hx_emitter out;
    const hx_scene *scene;
} hx_writer;

/* Writes the field's member of `record` under its key, with the fewest digits that read back the
 * same. An HX_VALUE_NODE is the caller's to write. */
void hx_write_value(hx_writer *writer, const hx_field *field, const void *record);
/* Writes the fields that are required, have a bit in `given`, or differ from `base`. */
void hx_write_fields(hx_writer *writer, const hx_field *fields, const void *record,
                     const void *base, unsigned given);
bool hx_fields_differ(const hx_field *fields, const void *record, const void *base);

/* Opens a map or list under `key` the first time that it is wanted, so that none is left empty. */
typedef struct hx_section {
    const char *key;
    hx_layout layout;
    bool is_open;
} hx_section;

void hx_section_enter(hx_writer *writer, hx_section *section);
void hx_section_leave(hx_writer *writer, hx_section *section);

#endif
