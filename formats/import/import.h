/* Levels in other programs' formats. */
#ifndef HX_IMPORT_IMPORT_H
#define HX_IMPORT_IMPORT_H

#include "formats/io.h"

typedef struct hx_import_options {
    hx_fixed unit_m; /* metres a voxel; 0 leaves it to the importer */
} hx_import_options;

typedef struct hx_importer {
    const char *extension; /* with its dot, in lower case */
    const char *magic;     /* what every such file starts with */
    /* Shapes and fills the world of an unfinished scene. A message starts with the file's path. */
    hx_status (*import)(const hx_file *file, const hx_import_options *options, hx_scene *scene,
                        hx_error *err);
    bool stands_alone; /* such a file never names another */
} hx_importer;

/* Chooses by the first bytes or else by the name, so that a damaged file is refused in the terms of
 * its own format. NULL if neither fits. */
const hx_importer *hx_importer_for(const hx_file *file);
/* Whether a name ends in an importer's extension, in any letter case. */
bool hx_is_import_name(const char *name);

#endif
