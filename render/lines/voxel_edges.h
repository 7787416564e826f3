/* Which edges of a voxel world have lines: doorframes, stair lips, and uprights that hide what is
 * behind them. */
#ifndef HX_LINES_VOXEL_EDGES_H
#define HX_LINES_VOXEL_EDGES_H

#include "render/lines/strokes.h"

/* A larger step or upright counts as no larger than this, when its line fades with distance. */
#define HX_USUAL_RISER_M HX_FIXED(0.5)
#define HX_USUAL_UPRIGHT_M HX_FIXED(1.0)

/* Raw rock, like a hillside or a tree, has edges everywhere, and they explain nothing. */
static inline bool hx_material_has_lines(const hx_material *material)
{
    return (material->blocks & HX_BLOCKS_SIGHT) != 0 && hx_material_is_built(material) &&
           material->texture != HX_TEXTURE_ROUGH;
}

/* Strokes the edge, if it has a line, at which a sample's surface ends within the next cell on
 * that side. */
void hx_voxel_edges_inspect(const hx_etcher *etcher, int32_t sample, unsigned side);

#endif
