/* One tree for YAML and JSON. A scalar keeps its text as written, so both give the same numbers. */
#ifndef HX_FORMATS_IO_TREE_H
#define HX_FORMATS_IO_TREE_H

#include "formats/io/tally.h"
#include "render/base/memory.h"

enum {
    HX_TREE_MAX_BYTES = 256 << 20,
    HX_TREE_MAX_NODES = 16000000,
    HX_TREE_MAX_DEPTH = 64,
    HX_TREE_MAX_ALIASED = 1000000, /* values that aliases repeat; 16 bytes of text count as one */
};

#define HX_LINE_NO_BREAK_SPACE '\xA0'

typedef enum hx_node_kind { HX_NODE_NULL, HX_NODE_SCALAR, HX_NODE_LIST, HX_NODE_MAP } hx_node_kind;

typedef enum hx_node_style {
    HX_STYLE_PLAIN,
    HX_STYLE_QUOTED,
    HX_STYLE_LITERAL, /* | */
    HX_STYLE_FOLDED,  /* > */
} hx_node_style;

/* From 1, in characters; 0 in JSON. */
typedef struct hx_place {
    int32_t line, column;
} hx_place;

typedef struct hx_node {
    hx_node_kind kind;
    hx_node_style style;
    const char *text; /* never NULL; a null's is "", "~" or "null" */
    const char *key;  /* in a map; otherwise NULL */
    struct hx_node *parent, *first, *next;
    int32_t index, count; /* among its siblings; of its children */
    hx_place key_start, start, end;
} hx_node;

typedef struct hx_tree {
    const char *path;
    bool is_line;    /* of a stream, whose number is in the path */
    bool is_foreign; /* another program's, so JSON's objects have lines too */
    const hx_node *root;
    hx_arena arena;
    HX_ARRAY(const char *) lines; /* into one buffer, which ends at `lines_end` */
    const char *lines_end;
} hx_tree;

/* Reads JSON if the file starts with `{`, and otherwise YAML. No map repeats a key. Release the
 * tree even after a failure; it does not need the file's bytes, but does keep its path. */
hx_status hx_tree_read(const hx_file *file, hx_tree *tree, hx_error *err);
hx_status hx_tree_read_with(const hx_file *file, const hx_allocator *allocator, hx_tree *tree,
                            hx_error *err);
/* The same for one line of a stream, which is JSON. */
hx_status hx_tree_read_line(const hx_file *line, hx_tree *tree, hx_error *err);
/* The same for another program's JSON or XML. An element is a map whose key is its tag, and may
 * repeat; it holds its attributes and then its elements, and its text is what follows them. */
hx_status hx_tree_read_foreign(const hx_file *file, const hx_allocator *allocator, hx_tree *tree,
                               hx_error *err);
void hx_tree_release(hx_tree *tree);
/* Refuses a text of too many values or lines before a parser can fill memory with them. */
hx_status hx_tree_check_tally(const hx_file *file, hx_tally_function *tally, hx_error *err);
hx_status hx_tree_refuse_size(const char *path, hx_error *err);

/* A line of a YAML file, comments included, with `?` for each character outside ASCII but
 * HX_LINE_NO_BREAK_SPACE. Empty for JSON and past either end. */
const char *hx_tree_line(const hx_tree *tree, int32_t line);
/* The same, from that column on. */
const char *hx_tree_line_from(const hx_tree *tree, hx_place place);
/* Where a value was written. Its key path lasts as long as the tree. */
hx_source hx_tree_source(hx_tree *tree, const hx_node *node);
hx_source hx_tree_key_source(hx_tree *tree, const hx_node *node);

/* NULL if `map` has no such key. */
const hx_node *hx_node_find(const hx_node *map, const char *key);

#endif
