/* Which edges are worth a line, in either kind of world. */
#ifndef HX_LINES_WORTH_H
#define HX_LINES_WORTH_H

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

/* For an upright whose other face is this square to the eye. The rim grows as that face turns away,
 * so that it does not spring up when the eye crosses its plane. Close by, the body is plain enough
 * without one. */
static inline hx_fixed hx_rim_weight(const hx_etcher *etcher, hx_fixed other_facing,
                                     hx_fixed distance)
{
    const hx_fixed nearest = hx_in_voxels(etcher, HX_FIXED(4.0)), turned_away = HX_FIXED(0.15);
    return hx_min(hx_ramp_between(-other_facing, 0, turned_away),
                  hx_ramp_between(distance, nearest, 2 * nearest)) /
           2;
}

#endif
