/* What the importers of floor plans share. */
#ifndef HX_IMPORT_FLOOR_H
#define HX_IMPORT_FLOOR_H

#include "formats/grid/plan.h"
#include "formats/import/import.h"
#include "render/base/error.h"

/* The default grid at the options' unit, under a sky if they ask for one or leave it to `sky`. */
hx_grid hx_import_grid(const hx_import *request, bool sky);
/* Adds the player at the map's start or, if it has none, at a chosen one. */
hx_status hx_import_start(const hx_import *request, hx_maps *maps, bool knows_facing,
                          hx_scene *scene, hx_error *err);
/* Games show their colours unlit, so a dark one is raised before light falls on it. */
hx_rgb hx_legible_color(hx_rgb color);
/* Declares a material, with a texture that need not be its class's. */
hx_status hx_import_material(hx_scene *scene, const char *name, hx_material_class material_class,
                             hx_texture texture, hx_rgb color, int32_t *id, hx_error *err);
hx_status hx_import_note(hx_scene *scene, hx_error *err, const char *format, ...) HX_PRINTF(3);
/* Adds a note if `count` is not 0, with the count after it. */
hx_status hx_import_note_count(hx_scene *scene, hx_error *err, const char *what, size_t count);

#endif
