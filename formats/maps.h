/* The maps of a file that holds several. */
#ifndef HX_FORMATS_MAPS_H
#define HX_FORMATS_MAPS_H

#include "formats/import.h"
#include "render/base/memory.h"

/* The maps of one file, in its order and each once. Zero it to start. */
typedef struct hx_map_names {
    HX_ARRAY(const char *) names;
    hx_arena text;
} hx_map_names;

/* Lists none for a format that holds one scene. It reads little more than a table of contents. */
hx_status hx_list_maps(const hx_file *file, hx_map_names *maps, hx_error *err);
void hx_map_names_release(hx_map_names *maps);

enum { HX_ARCHIVE_HEAD_BYTES = 4 };

/* Whether a file holds many scenes, and only a small part of it is read for each. */
bool hx_starts_as_archive(const uint8_t head[HX_ARCHIVE_HEAD_BYTES]);

#endif
