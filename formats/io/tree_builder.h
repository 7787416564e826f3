/* What the YAML and JSON parsers share. */
#ifndef HX_FORMATS_IO_TREE_BUILDER_H
#define HX_FORMATS_IO_TREE_BUILDER_H

#include "formats/io/tree.h"

/* Zero it, and set the first two fields, to start. */
typedef struct hx_tree_builder {
    hx_tree *tree;
    hx_error *err;
    hx_node *open; /* the list or map that is being filled; NULL outside the root */
    hx_node *last; /* its last child so far */
    int32_t depth, node_count;
} hx_tree_builder;

/* Appends a copy of `node`, which becomes `last`. Its strings must last as long as the tree. */
hx_status hx_builder_add(hx_tree_builder *builder, const hx_node *node);
/* Appends an empty list or map, which takes what follows until it is closed. */
hx_status hx_builder_open(hx_tree_builder *builder, const hx_node *node);
void hx_builder_close(hx_tree_builder *builder);

hx_status hx_parse_json(hx_bytes bytes, hx_tree_builder *builder);
hx_status hx_parse_xml(hx_bytes bytes, hx_tree_builder *builder);
hx_status hx_parse_yaml(hx_bytes bytes, hx_tree_builder *builder);

#endif
