/* Which edges of a voxel world have lines: doorframes, stair lips, and uprights that hide what is
 * behind them. */
#ifndef HX_LINES_VOXEL_EDGES_H
#define HX_LINES_VOXEL_EDGES_H

#include "render/lines/strokes.h"

#define HX_WIDEST_FRAME_M HX_FIXED(5.0)
#define HX_HIGHEST_RISER_M HX_FIXED(1.0)
#define HX_SHORTEST_LIP_M HX_FIXED(0.75)
#define HX_LOWEST_UPRIGHT_M HX_FIXED(1.5)

/* A larger step or upright counts as no larger than this, when its line fades with distance. */
#define HX_USUAL_RISER_M HX_FIXED(0.5)
#define HX_USUAL_UPRIGHT_M HX_FIXED(1.0)

/* Raw rock, like a hillside or a tree, has edges everywhere, and they explain nothing. */
static inline bool hx_material_has_lines(const hx_material *material)
{
    return (material->blocks & HX_BLOCKS_SIGHT) != 0 && hx_material_is_built(material) &&
           material->texture != HX_TEXTURE_ROUGH;
}

/* For an upright whose other face is this square to the eye. */
hx_fixed hx_rim_weight(const hx_etcher *etcher, hx_fixed other_facing, hx_fixed distance);

/* Strokes the edge, if it has a line, at which a sample's surface ends within the next cell on
 * that side. */
void hx_voxel_edges_inspect(const hx_etcher *etcher, int32_t sample, unsigned side);

#endif
