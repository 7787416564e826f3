/* JSON to the tree, in one pass. Going through jansson's own tree took half the time of loading a
 * snapshot, and rounds numbers to doubles. It still decodes escapes, and says what is wrong. */
#include <jansson.h>
#include <string.h>

#include "formats/io/tree_builder.h"
#include "render/base/error.h"
#include "render/base/names.h"

enum { MOST_KEYS_TO_SCAN = 16 };

/* A function that gives HX_ERROR_SYNTAX leaves the message to `explain`. */
typedef struct parser {
    hx_tree_builder *builder;
    const char *at, *end;
} parser;

static bool take(parser *json, char wanted)
{
    const bool found = json->at < json->end && *json->at == wanted;
    json->at += found;
    return found;
}

static void skip_space(parser *json)
{
    while (take(json, ' ') || take(json, '\n') || take(json, '\r') || take(json, '\t')) {
    }
}

static bool take_mark(parser *json, char wanted)
{
    skip_space(json);
    return take(json, wanted);
}

static bool take_digits(parser *json)
{
    const char *start = json->at;
    while (json->at < json->end && *json->at >= '0' && *json->at <= '9') {
        json->at++;
    }
    return json->at > start;
}

static bool take_number(parser *json)
{
    (void)take(json, '-');
    if ((!take(json, '0') && !take_digits(json)) || (take(json, '.') && !take_digits(json))) {
        return false;
    }
    if (take(json, 'e') || take(json, 'E')) {
        (void)(take(json, '-') || take(json, '+'));
        return take_digits(json);
    }
    return true;
}

static hx_status keep(const parser *json, const char *start, size_t size, const char **text)
{
    *text = hx_arena_copy(&json->builder->tree->arena, start, size);
    return *text != NULL ? HX_OK : hx_fail_memory(json->builder->err);
}

/* From just after its opening quote. */
static hx_status read_string(parser *json, const char **text)
{
    const char *start = json->at, *at = start;
    bool is_plain = true;
    for (; at < json->end && *at != '"'; at += *at == '\\' && at + 1 < json->end ? 2 : 1) {
        is_plain &= *at >= ' ' && *at <= '~' && *at != '\\';
    }
    if (at == json->end) {
        return HX_ERROR_SYNTAX;
    }
    json->at = at + 1;
    if (is_plain) {
        return keep(json, start, (size_t)(at - start), text);
    }
    json_t *decoded = json_loadb(start - 1, (size_t)(at - start) + 2, JSON_DECODE_ANY, NULL);
    const hx_status status =
        decoded != NULL ? keep(json, json_string_value(decoded), json_string_length(decoded), text)
                        : HX_ERROR_SYNTAX;
    json_decref(decoded);
    return status;
}

static hx_status read_scalar(parser *json, hx_node *node)
{
    static const char *const words[] = {"null", "true", "false"};
    const char *start = json->at;
    node->kind = HX_NODE_SCALAR;
    if (take(json, '"')) {
        node->style = HX_STYLE_QUOTED;
        return read_string(json, &node->text);
    }
    if (take_number(json)) {
        return keep(json, start, (size_t)(json->at - start), &node->text);
    }
    for (size_t i = 0; i < HX_COUNT(words); i++) {
        const size_t size = strlen(words[i]);
        if (size <= (size_t)(json->end - start) && memcmp(start, words[i], size) == 0) {
            json->at = start + size;
            node->kind = i == 0 ? HX_NODE_NULL : HX_NODE_SCALAR;
            node->text = words[i];
            return HX_OK;
        }
    }
    return HX_ERROR_SYNTAX;
}

static hx_status check_keys(const hx_node *map, hx_error *err)
{
    hx_names seen = {0};
    hx_status status = HX_OK;
    for (const hx_node *entry = map->first; entry != NULL && status == HX_OK; entry = entry->next) {
        if (map->count <= MOST_KEYS_TO_SCAN) {
            status = hx_node_find(map, entry->key) == entry ? HX_OK : HX_ERROR_SYNTAX;
        } else if (hx_names_find(&seen, entry->key) >= 0) {
            status = HX_ERROR_SYNTAX;
        } else if (!hx_names_set(&seen, entry->key, 0)) {
            status = hx_fail_memory(err);
        }
    }
    hx_names_release(&seen);
    return status;
}

static hx_status read_value(parser *json, const char *key);

static hx_status read_entry(parser *json)
{
    const char *key = NULL;
    HX_TRY(take_mark(json, '"') ? read_string(json, &key) : HX_ERROR_SYNTAX);
    return take_mark(json, ':') ? read_value(json, key) : HX_ERROR_SYNTAX;
}

static hx_status read_children(parser *json, bool is_map)
{
    const char closer = is_map ? '}' : ']';
    if (take_mark(json, closer)) {
        return HX_OK;
    }
    do {
        HX_TRY(is_map ? read_entry(json) : read_value(json, NULL));
    } while (take_mark(json, ','));
    HX_TRY(take(json, closer) ? HX_OK : HX_ERROR_SYNTAX);
    return is_map ? check_keys(json->builder->open, json->builder->err) : HX_OK;
}

static hx_status read_value(parser *json, const char *key)
{
    hx_node node = {.text = "", .key = key};
    const bool is_map = take_mark(json, '{');
    if (!is_map && !take(json, '[')) {
        HX_TRY(read_scalar(json, &node));
        return hx_builder_add(json->builder, &node);
    }
    node.kind = is_map ? HX_NODE_MAP : HX_NODE_LIST;
    HX_TRY(hx_builder_open(json->builder, &node));
    HX_TRY(read_children(json, is_map));
    hx_builder_close(json->builder);
    return HX_OK;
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
    switch (code) {
    case json_error_out_of_memory:
        return hx_fail_memory(err);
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

hx_status hx_parse_json(hx_bytes bytes, hx_tree_builder *builder)
{
    const char *source = (const char *)bytes.data;
    parser json = {builder, source, source + bytes.size};
    const hx_status status = read_value(&json, NULL);
    skip_space(&json);
    if (status != HX_ERROR_SYNTAX && (status != HX_OK || json.at == json.end)) {
        return status;
    }
    json_error_t error;
    json_t *root =
        json_loadb(source, bytes.size, JSON_REJECT_DUPLICATES | JSON_DECODE_INT_AS_REAL, &error);
    if (root == NULL) {
        return explain(&error, bytes, builder);
    }
    /* jansson passes over a NUL that follows a number or a word. */
    json_decref(root);
    return hx_fail_at(builder->err, HX_ERROR_SYNTAX, (hx_source){.file = builder->tree->path},
                      "byte %td: this is not JSON", json.at - source);
}
