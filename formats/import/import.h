/* Levels in other programs' formats. */
#ifndef HX_IMPORT_IMPORT_H
#define HX_IMPORT_IMPORT_H

#include "formats/maps.h"

/* One file to be imported. */
typedef struct hx_import {
    const hx_file *file;
    hx_import_options options;
    const hx_resolver *resolver; /* NULL if no other file may be opened */
    size_t map;                  /* which of those that the importer lists */
} hx_import;

/* Its messages start with the file's path. */
typedef struct hx_importer {
    const char *extension; /* with its dot, in lower case */
    const char *magic;     /* what every such file starts with, or NULL */
    /* Shapes and fills the world of an unfinished scene. */
    hx_status (*import)(const hx_import *request, hx_scene *scene, hx_error *err);
    bool stands_alone; /* such a file never names another */
    /* NULL for a format that holds one scene. */
    hx_status (*list_maps)(const hx_file *file, hx_map_names *maps, hx_error *err);
    /* In place of a magic: whether a file is plainly of this format, whatever its name. Or NULL. */
    bool (*recognise)(const hx_file *file);
    /* Where other kinds of file share the extension, whether this one is a level. Or NULL. */
    bool (*is_level)(const hx_file *file);
} hx_importer;

/* Chooses by the first bytes or else by the name, so that a damaged file is refused in the terms of
 * its own format. NULL if neither fits. */
const hx_importer *hx_importer_for(const hx_file *file);
/* The importer whose extension ends a name, in any letter case; or NULL. */
const hx_importer *hx_importer_by_name(const char *name);
/* Whether a name ends in an extension that only levels have. */
bool hx_is_import_name(const char *name);

/* Finds the map that the options name, and imports it. */
hx_status hx_import_run(const hx_importer *importer, hx_import request, hx_scene *scene,
                        hx_error *err);
/* Fails if the options name a map, for a file that has none. */
hx_status hx_refuse_map_choice(const hx_file *file, const hx_import_options *options,
                               hx_error *err);
hx_status hx_map_names_add(hx_map_names *maps, const char *name, hx_error *err);

#endif
