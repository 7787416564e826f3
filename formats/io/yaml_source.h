/* What libyaml's events leave out: the lines as typed, and what to do about its complaints. */
#ifndef HX_FORMATS_IO_YAML_SOURCE_H
#define HX_FORMATS_IO_YAML_SOURCE_H

#include <yaml.h>

#include "formats/io/tree.h"

/* Fills the tree's lines, so that they agree with libyaml's lines and columns. */
hx_status hx_yaml_keep_lines(hx_tree *tree, hx_bytes bytes, yaml_encoding_t encoding,
                             hx_error *err);
/* Turns the parser's failure into a message. `previous` is the last scalar read, key or value. */
hx_status hx_yaml_explain(const hx_tree *tree, hx_bytes bytes, const yaml_parser_t *parser,
                          const hx_node *previous, hx_error *err);

#endif
