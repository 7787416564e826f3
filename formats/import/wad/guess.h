/* What a surface is probably like, from its name alone. */
#ifndef HX_IMPORT_WAD_GUESS_H
#define HX_IMPORT_WAD_GUESS_H

#include "render/hexrender.h"

/* A nameless material. */
hx_material hx_wad_guess_material(const char *name, bool flat);

#endif
