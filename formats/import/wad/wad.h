/* The Doom importer. docs/doom.md says what it reads and what it guesses. */
#ifndef HX_IMPORT_WAD_H
#define HX_IMPORT_WAD_H

#include "formats/import/import.h"

hx_status hx_wad_import(const hx_import *request, hx_scene *scene, hx_error *err);
hx_status hx_wad_list_maps(const hx_file *file, hx_map_names *maps, hx_error *err);

#endif
