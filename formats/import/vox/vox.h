/* The MagicaVoxel importer. docs/vox.md says what it reads and what it guesses. */
#ifndef HX_IMPORT_VOX_H
#define HX_IMPORT_VOX_H

#include "formats/import/import.h"

#define HX_VOX_MAGIC "VOX "

enum {
    HX_VOX_MAX_DEPTH = 256,           /* nodes from the root to a shape */
    HX_VOX_MAX_VISITS = 1000000,      /* nodes, counted once for each use */
    HX_VOX_MAX_PLACED = 200000000,    /* voxels, counted once for each use of their model */
    HX_VOX_MAX_TRANSLATION = 1000000, /* so that a chain of them cannot overflow */
};

hx_status hx_vox_import(const hx_import *request, hx_scene *scene, hx_error *err);

#endif
