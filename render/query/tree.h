/* An eight-wide tree of boxes. */
#ifndef HX_QUERY_TREE_H
#define HX_QUERY_TREE_H

#include "render/base/memory.h"

enum { HX_TREE_WIDTH = 8 };

/* What a box is made of: a material, with HX_SEE_THROUGH if rays go on through it. An opaque box
 * that shows more than one is HX_MIXED_BOX. So is a node, with HX_SEE_THROUGH if all its boxes have
 * it. */
enum { HX_MIXED_BOX = 0, HX_SEE_THROUGH = 0x8000 };

/* Its first `inner_count` children are nodes, and the rest are boxes of voxels. */
typedef struct hx_node {
    int16_t from[3][HX_TREE_WIDTH], to[3][HX_TREE_WIDTH];
    hx_material_id material[HX_TREE_WIDTH];
    const struct hx_node *inner;
    int32_t inner_count, count;
} hx_node;

/* A box of voxels or, with `subtree`, the bounds of a tree that is already built. */
typedef struct hx_tree_item {
    hx_box box;
    hx_material_id material;
    const hx_node *subtree;
} hx_tree_item;

typedef HX_ARRAY(hx_tree_item) hx_tree_items;

/* Builds over the items, which it reorders. Returns the root, to be released, or NULL if memory is
 * short. Subtrees must outlive it. */
hx_node *hx_tree_build(const hx_allocator *allocator, hx_tree_items items);

hx_tree_item hx_tree_child(const hx_node *node, int32_t child);
/* The whole tree as one item. */
hx_tree_item hx_tree_as_item(const hx_node *root);

#endif
