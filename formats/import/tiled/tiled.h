/* The importer of Tiled maps. docs/tiled.md says what it reads and what it guesses. */
#ifndef HX_IMPORT_TILED_H
#define HX_IMPORT_TILED_H

#include "formats/import/import.h"

hx_status hx_tiled_import(const hx_import *request, hx_scene *scene, hx_error *err);
/* Whether a glance shows it to be a map, a tileset or a template; and to be a map in JSON. */
bool hx_is_tiled_file(const hx_file *file);
bool hx_is_tiled_json_map(const hx_file *file);

#endif
