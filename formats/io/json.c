/* JSON to the tree, by jansson. */
#include <ctype.h>
#include <string.h>

#include "formats/io/json_values.h"
#include "formats/io/tree_builder.h"
#include "render/base/error.h"

typedef struct container {
    json_t *value;
    void *member; /* an object's next one */
} container;

typedef struct converter {
    hx_tree_builder *builder;
    const char *unread, *end; /* the source, from just after the last number */
    const char *unseen;       /* from just after the last opening brace */
    int32_t line;
    container open[HX_TREE_MAX_DEPTH];
} converter;

/* jansson rounds numbers to doubles, so their digits are taken from the source. It has checked that
 * source, and keeps values in the order written. */
static const char *copy_next_number(converter *json)
{
    const char *at = json->unread;
    for (bool quoted = false; quoted || strchr("-0123456789", *at) == NULL; at++) {
        quoted ^= *at == '"';
        at += *at == '\\';
    }
    const char *start = at;
    while (at < json->end && strchr("+-.0123456789eE", *at) != NULL) {
        at++;
    }
    json->unread = at;
    return hx_arena_copy(&json->builder->tree->arena, start, (size_t)(at - start));
}

static int32_t line_of_next_object(converter *json)
{
    const char *at = json->unseen;
    for (bool quoted = false; quoted || *at != '{'; at++) {
        json->line += *at == '\n' || (*at == '\r' && at[1] != '\n');
        quoted ^= *at == '"';
        at += *at == '\\';
    }
    json->unseen = at + 1;
    return json->line;
}

static const char *text_of(converter *json, const json_t *value)
{
    switch (json_typeof(value)) {
    case JSON_STRING:
        return hx_arena_copy(&json->builder->tree->arena, json_string_value(value),
                             json_string_length(value));
    case JSON_INTEGER:
    case JSON_REAL:
        return copy_next_number(json);
    case JSON_TRUE:
        return "true";
    case JSON_FALSE:
        return "false";
    case JSON_NULL:
        return "null";
    default:
        return "";
    }
}

static hx_status add_value(converter *json, const char *key, json_t *value)
{
    hx_tree_builder *builder = json->builder;
    hx_node node = {
        .kind = json_is_null(value) ? HX_NODE_NULL : HX_NODE_SCALAR,
        .style = json_is_string(value) ? HX_STYLE_QUOTED : HX_STYLE_PLAIN,
        .text = text_of(json, value),
        .key = key != NULL ? hx_arena_copy(&builder->tree->arena, key, strlen(key)) : NULL,
    };
    if (node.text == NULL || (key != NULL && node.key == NULL)) {
        return hx_fail_memory(builder->err);
    }
    if (!json_is_object(value) && !json_is_array(value)) {
        return hx_builder_add(builder, &node);
    }
    node.kind = json_is_object(value) ? HX_NODE_MAP : HX_NODE_LIST;
    if (builder->tree->is_foreign && json_is_object(value)) {
        node.start.line = line_of_next_object(json);
    }
    HX_TRY(hx_builder_open(builder, &node));
    json->open[builder->depth - 1] = (container){value, json_object_iter(value)};
    return HX_OK;
}

static hx_status convert(converter *json, json_t *root)
{
    hx_tree_builder *builder = json->builder;
    HX_TRY(add_value(json, NULL, root));
    while (builder->depth > 0) {
        container *top = &json->open[builder->depth - 1];
        void *member = top->member;
        json_t *item = json_array_get(top->value, (size_t)builder->open->count);
        if (member != NULL) {
            top->member = json_object_iter_next(top->value, member);
            HX_TRY(add_value(json, json_object_iter_key(member), json_object_iter_value(member)));
        } else if (item != NULL) {
            HX_TRY(add_value(json, NULL, item));
        } else {
            hx_builder_close(builder);
        }
    }
    return HX_OK;
}

/* Whether the bad token, which ends at `end`, is the digits after a number and a comma. */
static bool follows_a_decimal_comma(hx_bytes bytes, size_t end)
{
    size_t start = end;
    while (start > 0 && isdigit(bytes.data[start - 1])) {
        start--;
    }
    return start < end && start >= 2 && bytes.data[start - 1] == ',' &&
           isdigit(bytes.data[start - 2]);
}

static hx_status explain(const json_error_t *error, hx_bytes bytes, const hx_tree_builder *builder)
{
    hx_error *err = builder->err;
    const hx_source source = {builder->tree->path, error->line, error->column, NULL};
    enum json_error_code code = json_error_code(error);
    if (code == json_error_invalid_syntax && (size_t)error->position == bytes.size &&
        bytes.data[bytes.size - 1] != '}') {
        code = json_error_premature_end_of_input; /* in the middle of a word or a number */
    }
    const char *remedy =
        code == json_error_invalid_syntax && follows_a_decimal_comma(bytes, (size_t)error->position)
            ? "write decimals with a point, as in 1.5"
            : NULL;
    if (builder->tree->is_line) {
        return hx_fail(err, HX_ERROR_SYNTAX, "%s:%d: %s; %s", source.file, error->column,
                       error->text,
                       remedy != NULL ? remedy : "a message is one whole JSON object on one line");
    }
    if (remedy != NULL) {
        return hx_fail_at(err, HX_ERROR_SYNTAX, source, "%s; %s", error->text, remedy);
    }
    if (builder->tree->is_foreign && code == json_error_invalid_syntax) {
        return hx_fail_at(err, HX_ERROR_SYNTAX, source, "bad JSON: %s", error->text);
    }
    switch (code) {
    case json_error_stack_overflow:
        return hx_fail_at(err, HX_ERROR_LIMIT, source,
                          "lists and mappings are nested more than %d deep", HX_TREE_MAX_DEPTH);
    case json_error_premature_end_of_input:
        return hx_fail_at(err, HX_ERROR_SYNTAX, source, "the file is cut short: %s", error->text);
    case json_error_invalid_utf8:
        return hx_fail_at(err, HX_ERROR_SYNTAX, source, "%s; save the file as UTF-8", error->text);
    case json_error_null_character:
    case json_error_null_byte_in_key:
        return hx_fail_at(err, HX_ERROR_SYNTAX, source, "text may not hold a NUL character");
    case json_error_end_of_input_expected:
        return hx_fail_at(err, HX_ERROR_SYNTAX, source, "%s; a file holds one document",
                          error->text);
    case json_error_invalid_syntax:
        return hx_fail_at(err, HX_ERROR_SYNTAX, source,
                          "%s. A file that starts with { is read as strict JSON, with no comments "
                          "or trailing commas; if this is YAML, put a line of --- before it",
                          error->text);
    default:
        return hx_fail_at(err, HX_ERROR_SYNTAX, source, "%s", error->text);
    }
}

static hx_status convert_document(json_t *root, hx_bytes bytes, hx_tree_builder *builder)
{
    const char *source = (const char *)bytes.data;
    converter json = {.builder = builder,
                      .unread = source,
                      .end = source + bytes.size,
                      .unseen = source,
                      .line = 1};
    /* jansson passes over a NUL that follows a number or a word. */
    const char *nul = memchr(source, 0, bytes.size);
    return nul == NULL
               ? convert(&json, root)
               : hx_fail_at(builder->err, HX_ERROR_SYNTAX, (hx_source){.file = builder->tree->path},
                            "byte %td: text may not hold a NUL character", nul - source);
}

hx_status hx_parse_json(hx_bytes bytes, hx_tree_builder *builder)
{
    hx_json parsed;
    hx_json_open(&parsed, bytes, JSON_REJECT_DUPLICATES | JSON_DECODE_INT_AS_REAL,
                 builder->tree->arena.allocator);
    const hx_status status = parsed.root != NULL ? convert_document(parsed.root, bytes, builder)
                                                 : explain(&parsed.error, bytes, builder);
    return hx_json_close(&parsed, status, builder->err);
}
