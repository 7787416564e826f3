/* YAML to the tree, from libyaml's events. */
#include <string.h>

#include "formats/io/tree_builder.h"
#include "formats/io/yaml_source.h"
#include "formats/text.h"
#include "render/base/error.h"
#include "render/base/names.h"

enum { TEXT_BYTES_A_VALUE = 16 };

/* Known by its address, since the same text in quotes is an ordinary key. */
static const char MERGE_KEY[] = "<<";
static const char STANDARD_TAGS[] = "tag:yaml.org,2002:";

/* `weight` is how many values it stands for, with the aliases inside it written out. */
typedef struct anchor {
    const char *name;
    const hx_node *node;
    int64_t weight;
} anchor;

typedef struct loader {
    hx_tree_builder *builder;
    hx_node pending; /* a key that waits for its value */
    hx_node last_scalar;
    hx_names anchor_names;
    HX_ARRAY(anchor) anchors;
    anchor open[HX_TREE_MAX_DEPTH]; /* with the weight so far when each was opened */
    int64_t weight, aliased;
} loader;

static hx_place place_of(yaml_mark_t mark)
{
    return (hx_place){(int32_t)mark.line + 1, (int32_t)mark.column + 1};
}

#define fail_on(yaml, status, node, ...) \
    hx_fail_at((yaml)->builder->err, status, hx_tree_source((yaml)->builder->tree, node), \
               __VA_ARGS__)

static hx_status copy_name(const loader *yaml, const yaml_char_t *name, const char **copy)
{
    *copy = NULL;
    if (name == NULL) {
        return HX_OK;
    }
    const char *text = (const char *)name;
    *copy = hx_arena_copy(&yaml->builder->tree->arena, text, strlen(text));
    return *copy != NULL ? HX_OK : hx_fail_memory(yaml->builder->err);
}

/* Called once the anchored node is whole, so that nothing can hold an alias to itself. */
static hx_status remember(loader *yaml, anchor begun)
{
    if (begun.name == NULL) {
        return HX_OK;
    }
    const anchor whole = {begun.name, yaml->builder->last, yaml->weight - begun.weight};
    if (!hx_names_set(&yaml->anchor_names, whole.name, (int32_t)yaml->anchors.count) ||
        !HX_PUSH(NULL, yaml->anchors, whole)) {
        return hx_fail_memory(yaml->builder->err);
    }
    return HX_OK;
}

static bool wants_key(const loader *yaml)
{
    const hx_node *open = yaml->builder->open;
    return open != NULL && open->kind == HX_NODE_MAP && yaml->pending.key == NULL;
}

/* Checks that a value may stand here, and gives it the waiting key. */
static hx_status place_value(loader *yaml, hx_node *node)
{
    if (wants_key(yaml)) {
        return fail_on(yaml, HX_ERROR_SYNTAX, node,
                       "a key must be a word; put quotes around one that starts with a symbol");
    }
    if (yaml->builder->open == NULL && yaml->builder->tree->root != NULL) {
        return fail_on(yaml, HX_ERROR_SYNTAX, node,
                       "a second document starts here; a file holds one, so remove the --- line "
                       "or split the file");
    }
    node->key = yaml->pending.key;
    node->key_start = yaml->pending.key_start;
    yaml->pending.key = NULL;
    return HX_OK;
}

/* An unquoted `!: {...}` is a tag, and the key would vanish. */
static hx_status check_tag(const loader *yaml, const hx_node *node, const yaml_char_t *tag)
{
    if (tag != NULL && strncmp((const char *)tag, STANDARD_TAGS, strlen(STANDARD_TAGS)) != 0) {
        return fail_on(yaml, HX_ERROR_SYNTAX, node,
                       "! starts a YAML tag, and none is known; put the text in quotes");
    }
    return HX_OK;
}

static hx_node_style style_of(yaml_scalar_style_t style)
{
    switch (style) {
    case YAML_PLAIN_SCALAR_STYLE:
        return HX_STYLE_PLAIN;
    case YAML_LITERAL_SCALAR_STYLE:
        return HX_STYLE_LITERAL;
    case YAML_FOLDED_SCALAR_STYLE:
        return HX_STYLE_FOLDED;
    default:
        return HX_STYLE_QUOTED;
    }
}

/* Its text, and the source around it that a reader may search for lost rows. */
static size_t bytes_to_read(const hx_tree *tree, const hx_node *scalar)
{
    if (scalar->style != HX_STYLE_LITERAL) {
        return strlen(scalar->text) + strspn(hx_tree_line_from(tree, scalar->end), " ");
    }
    size_t size = 0;
    for (int32_t line = scalar->start.line + 1; line <= scalar->end.line; line++) {
        size += 1 + strlen(hx_tree_line(tree, line));
    }
    return size;
}

static hx_status take_scalar(loader *yaml, const yaml_event_t *event, hx_node node)
{
    static const char *const nulls[] = {"", "~", "null", "Null", "NULL", NULL};
    anchor begun = {.weight = yaml->weight};
    HX_TRY(check_tag(yaml, &node, event->data.scalar.tag));
    HX_TRY(copy_name(yaml, event->data.scalar.anchor, &begun.name));
    HX_TRY(copy_name(yaml, event->data.scalar.value, &node.text));
    if (node.text == NULL || strlen(node.text) != event->data.scalar.length) {
        return fail_on(yaml, HX_ERROR_SYNTAX, &node, "text may not hold a NUL character");
    }
    node.style = style_of(event->data.scalar.style);
    yaml->weight += 1 + (int64_t)(bytes_to_read(yaml->builder->tree, &node) / TEXT_BYTES_A_VALUE);
    yaml->last_scalar = node;
    if (wants_key(yaml)) {
        const bool merges = node.style == HX_STYLE_PLAIN && strcmp(node.text, MERGE_KEY) == 0;
        yaml->pending = (hx_node){.key = merges ? MERGE_KEY : node.text, .key_start = node.start};
        return HX_OK;
    }
    const bool is_null = node.style == HX_STYLE_PLAIN && hx_find_word(nulls, node.text) >= 0;
    node.kind = is_null ? HX_NODE_NULL : HX_NODE_SCALAR;
    if (is_null && yaml->builder->open == NULL) {
        return HX_OK; /* an empty document, as after a closing --- */
    }
    HX_TRY(place_value(yaml, &node));
    HX_TRY(hx_builder_add(yaml->builder, &node));
    return remember(yaml, begun);
}

/* The copy shares its children with the anchored node. */
static hx_status take_alias(loader *yaml, const char *name, const hx_node *written)
{
    const int32_t index = hx_names_find(&yaml->anchor_names, name);
    if (index < 0 || yaml->anchors.items == NULL) {
        return fail_on(yaml, HX_ERROR_SYNTAX, written,
                       "*%.60s is an alias, but no &%.60s is complete before it; if it is text, "
                       "put it in quotes",
                       name, name);
    }
    const anchor *target = &yaml->anchors.items[index];
    yaml->weight += target->weight;
    yaml->aliased += target->weight;
    if (yaml->aliased > HX_TREE_MAX_ALIASED) {
        return fail_on(yaml, HX_ERROR_LIMIT, written, "aliases repeat more than %d values",
                       HX_TREE_MAX_ALIASED);
    }
    hx_node node = *target->node;
    HX_TRY(place_value(yaml, &node));
    return hx_builder_add(yaml->builder, &node);
}

static hx_status open_container(loader *yaml, hx_node node, const yaml_char_t *name,
                                const yaml_char_t *tag)
{
    anchor begun = {.weight = yaml->weight++};
    HX_TRY(check_tag(yaml, &node, tag));
    HX_TRY(copy_name(yaml, name, &begun.name));
    HX_TRY(place_value(yaml, &node));
    HX_TRY(hx_builder_open(yaml->builder, &node));
    yaml->open[yaml->builder->depth - 1] = begun;
    return HX_OK;
}

/* Adds to the open map each key of `from` that is not yet among `keys`. */
static hx_status merge_map(loader *yaml, const hx_node *from, hx_names *keys)
{
    if (from->kind != HX_NODE_MAP) {
        return fail_on(yaml, HX_ERROR_SYNTAX, from, "<< merges a mapping, or a list of them");
    }
    for (const hx_node *child = from->first; child != NULL; child = child->next) {
        if (hx_names_find(keys, child->key) >= 0) {
            continue;
        }
        if (!hx_names_set(keys, child->key, child->key_start.line)) {
            return hx_fail_memory(yaml->builder->err);
        }
        HX_TRY(hx_builder_add(yaml->builder, child));
    }
    return HX_OK;
}

/* Replaces the open map's << entry, which `link` points to, with the keys that it brings. */
static hx_status merge(loader *yaml, hx_node **link, hx_names *keys)
{
    const hx_node *entry = *link;
    if (entry->kind != HX_NODE_LIST) {
        HX_TRY(merge_map(yaml, entry, keys));
    } else {
        for (const hx_node *item = entry->first; item != NULL; item = item->next) {
            HX_TRY(merge_map(yaml, item, keys));
        }
    }
    *link = entry->next;
    hx_node *map = yaml->builder->open;
    map->count = 0;
    for (hx_node *child = map->first; child != NULL; child = child->next) {
        child->index = map->count++;
    }
    return HX_OK;
}

static hx_status settle_keys(loader *yaml, hx_names *keys)
{
    hx_tree_builder *builder = yaml->builder;
    hx_node **merge_link = NULL;
    for (hx_node **link = &builder->open->first; *link != NULL; link = &(*link)->next) {
        const hx_node *child = *link;
        const int32_t earlier = hx_names_find(keys, child->key);
        if (earlier >= 0) {
            return hx_fail_at(builder->err, HX_ERROR_SYNTAX,
                              hx_tree_key_source(builder->tree, child),
                              "the key \"%.60s\" is repeated from line %d; keep one of them",
                              child->key, earlier);
        }
        if (!hx_names_set(keys, child->key, child->key_start.line)) {
            return hx_fail_memory(builder->err);
        }
        merge_link = child->key == MERGE_KEY ? link : merge_link;
    }
    return merge_link != NULL ? merge(yaml, merge_link, keys) : HX_OK;
}

static hx_status close_container(loader *yaml, hx_place end)
{
    hx_tree_builder *builder = yaml->builder;
    if (builder->open->kind == HX_NODE_MAP) {
        hx_names keys = {0};
        const hx_status status = settle_keys(yaml, &keys);
        hx_names_release(&keys);
        HX_TRY(status);
    }
    builder->open->end = end;
    hx_builder_close(builder);
    return remember(yaml, yaml->open[builder->depth]);
}

static hx_status take_event(loader *yaml, const yaml_event_t *event, hx_bytes bytes)
{
    hx_node node = {
        .text = "", .start = place_of(event->start_mark), .end = place_of(event->end_mark)};
    switch (event->type) {
    case YAML_STREAM_START_EVENT:
        return hx_yaml_keep_lines(yaml->builder->tree, bytes, event->data.stream_start.encoding,
                                  yaml->builder->err);
    case YAML_SCALAR_EVENT:
        return take_scalar(yaml, event, node);
    case YAML_ALIAS_EVENT:
        return take_alias(yaml, (const char *)event->data.alias.anchor, &node);
    case YAML_SEQUENCE_START_EVENT:
        node.kind = HX_NODE_LIST;
        return open_container(yaml, node, event->data.sequence_start.anchor,
                              event->data.sequence_start.tag);
    case YAML_MAPPING_START_EVENT:
        node.kind = HX_NODE_MAP;
        return open_container(yaml, node, event->data.mapping_start.anchor,
                              event->data.mapping_start.tag);
    case YAML_SEQUENCE_END_EVENT:
    case YAML_MAPPING_END_EVENT:
        return close_container(yaml, node.end);
    default:
        return HX_OK;
    }
}

static hx_status take_events(loader *yaml, yaml_parser_t *parser, hx_bytes bytes)
{
    for (;;) {
        yaml_event_t event;
        if (!yaml_parser_parse(parser, &event)) {
            return hx_yaml_explain(yaml->builder->tree, bytes, parser, &yaml->last_scalar,
                                   yaml->builder->err);
        }
        const yaml_event_type_t type = event.type;
        const hx_status status = take_event(yaml, &event, bytes);
        yaml_event_delete(&event);
        if (status != HX_OK || type == YAML_STREAM_END_EVENT) {
            return status;
        }
    }
}

hx_status hx_parse_yaml(hx_bytes bytes, hx_tree_builder *builder)
{
    yaml_parser_t parser;
    if (!yaml_parser_initialize(&parser)) {
        return hx_fail_memory(builder->err);
    }
    yaml_parser_set_input_string(&parser, bytes.data, bytes.size);
    loader yaml = {.builder = builder};
    const hx_status status = take_events(&yaml, &parser, bytes);
    hx_names_release(&yaml.anchor_names);
    hx_release(NULL, yaml.anchors.items);
    yaml_parser_delete(&parser);
    return status;
}
