/* Finding the cells in which a surface turns away from the eye, and so an edge lies. */
#include "render/base/lanes.h"
#include "render/lines/sector_edges.h"
#include "render/lines/voxel_edges.h"

#define USUAL_FRAME_M HX_FIXED(2.0)

/* Along one straight edge, only one cell in so many needs a look. */
enum { CELLS_A_LOOK = 4 };

typedef struct finder {
    hx_etcher etcher;
    const hx_surfaces *surfaces;
    hx_fixed lip_reach, rim_reach, frame_reach;
} finder;

/* Whether other samples lie behind the planes of these. In a crease they lie in front. */
HX_INLINE hx_lanes falls_away(const hx_surfaces *surfaces, int32_t first, int32_t other,
                              hx_lanes face)
{
    hx_lanes ahead = {0};
    HX_UNROLLED
    for (int axis = 0; axis < 3; axis++) {
        const hx_fixed *position = surfaces->position[axis];
        ahead |= ((face >> 1) == axis) & (hx_load(&position[other]) - hx_load(&position[first]));
    }
    return hx_select((face & 1) != 0, ahead <= 0, ahead >= 0);
}

/* Looks at the chosen samples from `first` on, whose neighbours on one side start at `other`. A
 * distant frame is found by its lintel alone. */
HX_INLINE void inspect(const finder *work, int32_t first, int32_t other, hx_lanes chosen,
                       unsigned side)
{
    const hx_surfaces *surfaces = work->surfaces;
    const hx_lanes face = hx_load(&surfaces->identity[first]) & HX_FACE_MASK;
    chosen &= (face < HX_DOWN) | ((face == HX_UP) & hx_splat(-(side == HX_ABOVE)));
    chosen &= hx_load(&surfaces->depth[first]) < (side == HX_ABOVE   ? work->lip_reach
                                                  : side == HX_BELOW ? work->frame_reach
                                                                     : work->rim_reach);
    if (work->etcher.space->world->map != NULL) {
        for (unsigned lanes = hx_bits(chosen); lanes != 0;) {
            hx_sector_edges_inspect(&work->etcher, first + hx_take_lane(&lanes));
        }
        return;
    }
    for (unsigned lanes = hx_bits(chosen & falls_away(surfaces, first, other, face)); lanes != 0;) {
        const int32_t sample = first + hx_take_lane(&lanes);
        if (hx_material_has_lines(&work->etcher.space->materials[surfaces->material[sample]])) {
            hx_voxel_edges_inspect(&work->etcher, sample, side);
        }
    }
}

/* `along` leads to the next cell of a straight edge. Those that `repeats` allows are left to it. */
HX_INLINE void compare(const finder *work, int32_t first, int32_t other, int32_t along,
                       hx_lanes inside, hx_lanes repeats, unsigned side)
{
    const int32_t *identity = work->surfaces->identity;
    const hx_lanes here = hx_load(&identity[first]);
    const hx_lanes there = hx_load(&identity[other]);
    repeats &=
        (here == hx_load(&identity[first + along])) & (there == hx_load(&identity[other + along]));
    const hx_lanes chosen = (here != there) & inside & ~repeats;
    if (hx_any(chosen)) {
        inspect(work, first, other, chosen, side);
        inspect(work, other, first, chosen, side == HX_RIGHT ? HX_LEFT : HX_ABOVE);
    }
}

void HX_FOR_CPU(hx_find_edges)(hx_lines *lines, const hx_stage *stage)
{
    const hx_etcher etcher = hx_etcher_for(lines, stage);
    const finder work = {
        etcher, &stage->samples->opaque,
        hx_stroke_reach(&etcher, HX_STROKE_LIP, hx_in_voxels(&etcher, HX_USUAL_RISER_M)),
        hx_stroke_reach(&etcher, HX_STROKE_RIM, hx_in_voxels(&etcher, HX_USUAL_UPRIGHT_M)),
        hx_stroke_reach(&etcher, HX_STROKE_FRAME, hx_in_voxels(&etcher, USUAL_FRAME_M))};
    const int32_t stride = stage->samples->stride;
    for (int32_t row = 0; row < lines->rows; row++) {
        const bool is_last = row + 1 == lines->rows;
        const int32_t down = is_last ? stride : 2 * stride;
        for (int32_t column = 0; column < lines->columns; column += HX_LANES) {
            const int32_t first = 2 * row * stride + column;
            const hx_lanes columns = hx_count_from(column);
            const hx_lanes has_next = columns < lines->columns - 1;
            compare(&work, first, first + 1, down, has_next,
                    hx_splat(-(row % CELLS_A_LOOK != 0 && !is_last)), HX_RIGHT);
            compare(&work, first, first + down, 1, columns < lines->columns,
                    has_next & ((columns & (2 * CELLS_A_LOOK - 1)) != 0), HX_BELOW);
        }
    }
}
