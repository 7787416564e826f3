#include "formats/io/tree.h"

#include <stdio.h>
#include <string.h>

#include "formats/io/glance.h"
#include "formats/io/tree_builder.h"
#include "formats/text.h"
#include "render/base/error.h"

enum { LONGEST_KEY_PATH = 256 };

hx_status hx_tree_refuse_size(const char *path, hx_error *err)
{
    return hx_fail_at(err, HX_ERROR_LIMIT, (hx_source){.file = path},
                      "the file holds more than %d values or lines", HX_TREE_MAX_NODES);
}

hx_status hx_tree_check_tally(const hx_file *file, hx_tally_function *tally, hx_error *err)
{
    const bool is_past = file->bytes.size > HX_TREE_MAX_NODES &&
                         (hx_tally_lines(file->bytes, HX_TREE_MAX_NODES) > HX_TREE_MAX_NODES ||
                          tally(file->bytes, HX_TREE_MAX_NODES) > HX_TREE_MAX_NODES);
    return is_past ? hx_tree_refuse_size(file->path, err) : HX_OK;
}

hx_status hx_builder_add(hx_tree_builder *builder, const hx_node *node)
{
    hx_tree *tree = builder->tree;
    if (++builder->node_count > HX_TREE_MAX_NODES) {
        return hx_tree_refuse_size(tree->path, builder->err);
    }
    hx_node *added = hx_arena_allocate(&tree->arena, 1, sizeof *added);
    if (added == NULL) {
        return hx_fail_memory(builder->err);
    }
    *added = *node;
    added->parent = builder->open;
    added->next = NULL;
    if (builder->open == NULL) {
        tree->root = added;
    } else {
        added->index = builder->open->count++;
        *(builder->last != NULL ? &builder->last->next : &builder->open->first) = added;
    }
    builder->last = added;
    return HX_OK;
}

hx_status hx_builder_open(hx_tree_builder *builder, const hx_node *node)
{
    HX_TRY(hx_builder_add(builder, node));
    if (builder->depth == HX_TREE_MAX_DEPTH) {
        return hx_fail_at(builder->err, HX_ERROR_LIMIT,
                          hx_tree_source(builder->tree, builder->last),
                          "lists and mappings are nested more than %d deep", HX_TREE_MAX_DEPTH);
    }
    builder->depth++;
    builder->open = builder->last;
    builder->last = NULL;
    return HX_OK;
}

void hx_builder_close(hx_tree_builder *builder)
{
    builder->depth--;
    builder->last = builder->open;
    builder->open = builder->open->parent;
}

hx_bytes hx_without_bom(hx_bytes bytes)
{
    const bool marked = bytes.size >= 3 && memcmp(bytes.data, "\xEF\xBB\xBF", 3) == 0;
    return marked ? (hx_bytes){bytes.data + 3, bytes.size - 3} : bytes;
}

static hx_status read_tree(const hx_file *file, hx_tree *tree, hx_error *err)
{
    const hx_source whole = {.file = file->path};
    if (file->bytes.size > HX_TREE_MAX_BYTES) {
        return hx_fail_at(err, HX_ERROR_LIMIT, whole, "the file is larger than %d MiB",
                          HX_TREE_MAX_BYTES >> 20);
    }
    hx_tree_builder builder = {.tree = tree, .err = err};
    if (hx_first_mark(file->bytes) == '{') {
        HX_TRY(hx_tree_check_tally(file, hx_tally_json, err));
        HX_TRY(hx_parse_json(hx_without_bom(file->bytes), &builder));
    } else if (file->bytes.size > 0) {
        HX_TRY(hx_tree_check_tally(file, tree->is_foreign ? hx_tally_xml : hx_tally_yaml, err));
        HX_TRY((tree->is_foreign ? hx_parse_xml : hx_parse_yaml)(file->bytes, &builder));
    }
    if (tree->root == NULL) {
        return hx_fail_at(err, HX_ERROR_SYNTAX, whole, "the file is empty, or holds only comments");
    }
    return HX_OK;
}

hx_status hx_tree_read(const hx_file *file, hx_tree *tree, hx_error *err)
{
    return hx_tree_read_with(file, NULL, tree, err);
}

hx_status hx_tree_read_with(const hx_file *file, const hx_allocator *allocator, hx_tree *tree,
                            hx_error *err)
{
    *tree = (hx_tree){.path = file->path, .arena.allocator = allocator};
    return read_tree(file, tree, err);
}

hx_status hx_tree_read_foreign(const hx_file *file, const hx_allocator *allocator, hx_tree *tree,
                               hx_error *err)
{
    *tree = (hx_tree){.path = file->path, .is_foreign = true, .arena.allocator = allocator};
    return read_tree(file, tree, err);
}

hx_status hx_tree_read_line(const hx_file *line, hx_tree *tree, hx_error *err)
{
    *tree = (hx_tree){.path = line->path, .is_line = true};
    HX_TRY(hx_tree_check_tally(line, hx_tally_json, err));
    return hx_parse_json(line->bytes, &(hx_tree_builder){.tree = tree, .err = err});
}

void hx_tree_release(hx_tree *tree)
{
    hx_release(NULL, (void *)tree->lines.items);
    hx_arena_release(&tree->arena);
    *tree = (hx_tree){0};
}

const char *hx_tree_line_from(const hx_tree *tree, hx_place place)
{
    if (place.line < 1 || (size_t)place.line > tree->lines.count) {
        return "";
    }
    const char *line = tree->lines.items[place.line - 1];
    return place.column - 1 < tree->lines_end - line ? line + place.column - 1 : tree->lines_end;
}

const char *hx_tree_line(const hx_tree *tree, int32_t line)
{
    return hx_tree_line_from(tree, (hx_place){line, 1});
}

static const char *key_path(hx_tree *tree, const hx_node *node)
{
    const hx_node *steps[HX_TREE_MAX_DEPTH + 1];
    size_t count = 0;
    for (; node->parent != NULL; node = node->parent) {
        steps[count++] = node;
    }
    char path[LONGEST_KEY_PATH] = "";
    size_t used = 0;
    while (count > 0) {
        const hx_node *step = steps[--count];
        if (step->key == NULL) {
            (void)snprintf(path + used, sizeof path - used, "[%d]", step->index);
        } else {
            (void)snprintf(path + used, sizeof path - used, "%s%.60s", used > 0 ? "." : "",
                           step->key);
        }
        used = strlen(path);
    }
    return hx_arena_copy(&tree->arena, path, used);
}

static hx_source source_at(hx_tree *tree, const hx_node *node, hx_place place)
{
    return (hx_source){tree->path, place.line, place.column,
                       place.line == 0 ? key_path(tree, node) : NULL};
}

hx_source hx_tree_source(hx_tree *tree, const hx_node *node)
{
    return source_at(tree, node, node->start);
}

hx_source hx_tree_key_source(hx_tree *tree, const hx_node *node)
{
    return source_at(tree, node, node->key_start);
}

const hx_node *hx_node_find(const hx_node *map, const char *key)
{
    for (const hx_node *child = map->first; child != NULL; child = child->next) {
        if (child->key != NULL && strcmp(child->key, key) == 0) {
            return child;
        }
    }
    return NULL;
}
