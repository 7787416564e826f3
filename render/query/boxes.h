/* Merging a chunk's voxels into few boxes. */
#ifndef HX_QUERY_BOXES_H
#define HX_QUERY_BOXES_H

#include "render/query/space.h"
#include "render/query/tree.h"

/* Appends the chunk's boxes. Opaque ones hold only voxels that block sight, cover each of those
 * that a ray could meet first, and may overlap. See-through ones cover each such voxel exactly
 * once, a material at a time. False if memory is short. */
bool hx_merge_boxes(const hx_allocator *allocator, const hx_space *space, hx_ivec3 chunk,
                    hx_tree_items *boxes);

/* Roughly how many opaque boxes the whole world would make, from a few rows of each chunk. */
size_t hx_guess_box_count(const hx_space *space);

#endif
