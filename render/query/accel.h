/* The tree of a world's boxes, built a chunk at a time as views come to need them. */
#ifndef HX_QUERY_ACCEL_H
#define HX_QUERY_ACCEL_H

#include "render/query/space.h"
#include "render/query/tree.h"

/* Zero it, and set the allocator, to start. */
typedef struct hx_accel {
    const hx_allocator *allocator;
    hx_node *root;
    hx_box covered;    /* chunks, all built and under `root` */
    hx_node **regions; /* a tree for each of the world's slots; NULL if unbuilt or all air */
    size_t region_count;
    hx_tree_items items;
} hx_accel;

/* Makes `root` hold at least the voxels within `wanted`. */
hx_status hx_accel_cover(hx_accel *accel, const hx_space *space, hx_box wanted, hx_error *err);
/* Drops what was built from voxels that have changed. */
void hx_accel_forget(hx_accel *accel, const hx_world *world, hx_box changed);
/* Drops what was built for earlier views, and is not under `root`. */
void hx_accel_trim(hx_accel *accel, const hx_world *world);
/* Leaves it ready for another world. */
void hx_accel_release(hx_accel *accel);

#endif
