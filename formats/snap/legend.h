/* What each character of a map stands for. */
#ifndef HX_SNAP_LEGEND_H
#define HX_SNAP_LEGEND_H

#include "formats/snap/reader.h"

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

/* The default legend and the species' glyphs, under the entries of `node`, which may be NULL. The
 * scene's first `builtin_species` species give way to the rest. Release it even after a failure. */
hx_status hx_read_legend(hx_reader *reader, const hx_node *node, size_t builtin_species,
                         hx_legend *legend);
void hx_legend_release(hx_legend *legend);
/* NULL for a character that it lacks. */
const hx_symbol *hx_legend_find(const hx_legend *legend, uint32_t character);

#endif
