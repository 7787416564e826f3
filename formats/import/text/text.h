/* The importers of maps that are typed as text. docs/grids.md says what they read. */
#ifndef HX_IMPORT_TEXT_H
#define HX_IMPORT_TEXT_H

#include "formats/import/import.h"

hx_status hx_cub_import(const hx_import *request, hx_scene *scene, hx_error *err);
hx_status hx_moving_ai_import(const hx_import *request, hx_scene *scene, hx_error *err);
bool hx_is_moving_ai_map(const hx_file *file);

hx_status hx_sokoban_import(const hx_import *request, hx_scene *scene, hx_error *err);
hx_status hx_sokoban_list(const hx_file *file, hx_map_names *maps, hx_error *err);

/* Sokoban, or the default legend, by what the file holds. */
hx_status hx_text_grid_import(const hx_import *request, hx_scene *scene, hx_error *err);
hx_status hx_text_grid_list(const hx_file *file, hx_map_names *maps, hx_error *err);
/* Tells a map from prose and other text. */
bool hx_is_text_grid(const hx_file *file);

#endif
