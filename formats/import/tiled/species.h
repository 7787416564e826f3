/* Species for the actors of a map, which only names them. */
#ifndef HX_IMPORT_TILED_SPECIES_H
#define HX_IMPORT_TILED_SPECIES_H

#include "render/hexrender.h"

/* Finds the species of that name and role, declaring it if it is new. */
hx_status hx_tiled_species(hx_scene *scene, const char *name, bool threatens, int32_t *index,
                           hx_error *err);

#endif
