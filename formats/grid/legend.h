/* What each character of a map stands for. */
#ifndef HX_GRID_LEGEND_H
#define HX_GRID_LEGEND_H

#include "render/base/memory.h"

/* In place of a material. */
enum { HX_NO_MATERIAL = -1, HX_WALL_MATERIAL = -2 };

typedef struct hx_symbol {
    uint32_t character;
    int32_t material; /* or HX_WALL_MATERIAL, which each map chooses */
    int32_t floor;    /* or HX_NO_MATERIAL */
    int32_t height;   /* in voxels; 0 leaves it to the material */
    bool has_thing;
    hx_thing thing;    /* all but its place */
    const char *rival; /* a species that could be meant as well, or NULL */
} hx_symbol;

typedef struct hx_legend {
    HX_ARRAY(hx_symbol) symbols; /* in order of character */
} hx_legend;

hx_symbol hx_material_symbol(uint32_t character, int32_t material);
hx_symbol hx_thing_symbol(uint32_t character, hx_thing_kind kind, const char *name,
                          const char *lock);

/* The default legend and the species' glyphs. The scene's first `builtin_species` species give way
 * to the rest. Release it even after a failure. */
hx_status hx_legend_default(const hx_scene *scene, size_t builtin_species, hx_legend *legend,
                            hx_error *err);
/* Adds a symbol, or replaces the one for its character. */
hx_status hx_legend_define(hx_legend *legend, const hx_symbol *symbol, hx_error *err);
hx_status hx_legend_define_all(hx_legend *legend, const hx_symbol *symbols, size_t count,
                               hx_error *err);
/* NULL for a character that it lacks. */
const hx_symbol *hx_legend_find(const hx_legend *legend, uint32_t character);
void hx_legend_release(hx_legend *legend);

#endif
