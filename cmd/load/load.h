/* Loading scenes and paths from files. Every file that is read is claimed as an input. */
#ifndef HX_CMD_LOAD_LOAD_H
#define HX_CMD_LOAD_LOAD_H

#include "cmd/load/claims.h"
#include "formats/maps.h"

/* "-" is standard input. */
hx_status hx_load_scene(const char *name, const hx_import_options *options, hx_claims *claims,
                        hx_scene **scene, hx_error *err);
/* Lists the file's maps and, unless `scene` is NULL, loads the one that the options choose. Release
 * `maps` whether or not this succeeds. */
hx_status hx_load_maps(const char *name, const hx_import_options *options, hx_claims *claims,
                       hx_map_names *maps, hx_scene **scene, hx_error *err);
/* For a scene that is already in memory. */
hx_status hx_load_from(const hx_file *file, const hx_import_options *options, hx_claims *claims,
                       hx_scene **scene, hx_error *err);
void hx_say_pressing_notes(const hx_scene *scene, const char *label);
hx_status hx_load_path(const char *name, hx_claims *claims, hx_path **path, hx_error *err);
/* Claims the files that a scene imports, reading no more than it must. Fails, with no message,
 * if a fault in the scene got in the way. */
hx_status hx_load_survey(const char *name, const hx_import_options *options, hx_claims *claims);

#endif
