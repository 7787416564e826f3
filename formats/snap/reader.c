#include "formats/snap/reader.h"

#include <stdio.h>
#include <string.h>

#include "formats/text.h"

enum { FORMAT_VERSION = 1, MOST_FIELDS = 40, LONGEST_WORD_LIST = 400 };

hx_status hx_blame(hx_reader *reader, const hx_node *node, hx_status status)
{
    if (status != HX_OK) {
        hx_error_locate(reader->err, hx_tree_source(reader->tree, node));
    }
    return status;
}

const char *hx_label(const hx_node *node)
{
    while (node->key == NULL && node->parent != NULL) {
        node = node->parent;
    }
    return node->key != NULL ? node->key : "the file";
}

hx_status hx_expect(hx_reader *reader, const hx_node *node, hx_node_kind kind)
{
    static const char *const names[] = {
        [HX_NODE_NULL] = "nothing",
        [HX_NODE_SCALAR] = "a single value",
        [HX_NODE_LIST] = "a list",
        [HX_NODE_MAP] = "keys and values",
    };
    if (node->kind == kind) {
        return HX_OK;
    }
    const char *line = hx_tree_line(reader->tree, node->end.line);
    const char *advice = "";
    if (node->kind == HX_NODE_NULL && strchr(line, '#') != NULL) {
        advice = "; # starts a comment, so put quotes around a value such as \"#d9935f\"";
    } else if (kind == HX_NODE_MAP && strchr(node->text, ':') != NULL) {
        advice = "; put a space after each colon";
    } else if (kind == HX_NODE_LIST && node->kind == HX_NODE_MAP) {
        advice = "; start each item with a dash, or put them in [ ]";
    }
    return hx_reject(reader, node, "%s\"%.60s\" needs %s, but has %s%s",
                     node->key == NULL ? "each item of " : "", hx_label(node), names[kind],
                     names[node->kind], advice);
}

hx_status hx_reject_word(hx_reader *reader, hx_source source, const char *what, const char *word,
                         const char *const *words)
{
    char known[LONGEST_WORD_LIST] = "";
    size_t used = 0;
    for (size_t i = 0; words[i] != NULL && used + 1 < sizeof known; i++) {
        (void)snprintf(known + used, sizeof known - used, "%s%s", i == 0 ? " Known: " : ", ",
                       words[i]);
        used = strlen(known);
    }
    return hx_fail_at(reader->err, HX_ERROR_INVALID, source,
                      "unknown %s \"%.60s\"; did you mean \"%.60s\"?%s", what, word,
                      hx_nearest_word(words, word), used + 1 < sizeof known ? known : "");
}

static bool is_users_key(const char *key)
{
    return key != NULL && strncmp(key, "x-", 2) == 0;
}

static hx_status reject_key(hx_reader *reader, const hx_node *entry, const hx_field *fields)
{
    const hx_source source = hx_tree_key_source(reader->tree, entry);
    int64_t number = 0;
    if (entry->kind == HX_NODE_NULL && hx_parse_integer(entry->key, &number)) {
        return hx_fail_at(reader->err, HX_ERROR_INVALID, source,
                          "%.60s stands alone after a comma; write decimals with a point, as in "
                          "1.5, and positions in [ ]",
                          entry->key);
    }
    if (strchr(entry->key, ':') != NULL) {
        return hx_fail_at(reader->err, HX_ERROR_INVALID, source,
                          "unknown key \"%.60s\"; put a space after the colon", entry->key);
    }
    const char *keys[MOST_FIELDS + 1] = {NULL};
    for (size_t i = 0; i < MOST_FIELDS && fields[i].key != NULL; i++) {
        keys[i] = fields[i].key;
    }
    return hx_reject_word(reader, source, "key", entry->key, keys);
}

static bool is_pardoned(hx_reader *reader, const hx_node *entry)
{
    if (reader->pardon == NULL) {
        return false;
    }
    const hx_stray_key key = {entry->key, entry->text,
                              entry->parent->parent != NULL ? hx_label(entry->parent) : NULL,
                              hx_tree_key_source(reader->tree, entry)};
    return reader->pardon->is_granted(reader->pardon->context, &key);
}

static hx_status reject_missing(hx_reader *reader, const hx_node *map, const char *key)
{
    if (map->parent == NULL) {
        return hx_reject(reader, map, "the file needs the key \"%s\"", key);
    }
    return hx_reject(reader, map, "%s\"%.60s\" needs the key \"%s\"",
                     map->key == NULL ? "this item of " : "", hx_label(map), key);
}

hx_status hx_read_fields(hx_reader *reader, const hx_node *map, const hx_field *fields,
                         void *record, unsigned *given)
{
    HX_TRY(hx_expect(reader, map, HX_NODE_MAP));
    for (const hx_node *entry = map->first; entry != NULL; entry = entry->next) {
        if (is_users_key(entry->key)) {
            continue;
        }
        const hx_field *field = fields;
        while (field->key != NULL && strcmp(field->key, entry->key) != 0) {
            field++;
        }
        if (field->key == NULL && is_pardoned(reader, entry)) {
            continue;
        }
        if (field->key == NULL) {
            return reject_key(reader, entry, fields);
        }
        HX_TRY(hx_read_value(reader, entry, field, record));
        if (given != NULL) {
            *given |= field->bit;
        }
    }
    for (const hx_field *field = fields; field->key != NULL; field++) {
        if (field->required && hx_node_find(map, field->key) == NULL) {
            return reject_missing(reader, map, field->key);
        }
    }
    return HX_OK;
}

hx_status hx_require_fields(hx_reader *reader, const hx_node *map, const hx_field *fields,
                            unsigned missing)
{
    for (const hx_field *field = fields; field->key != NULL; field++) {
        if ((field->bit & missing) != 0) {
            return reject_missing(reader, map, field->key);
        }
    }
    return HX_OK;
}

hx_status hx_read_each(hx_reader *reader, const hx_node *node, hx_node_kind kind,
                       hx_child_reader *read, void *context)
{
    if (node == NULL || node->kind == HX_NODE_NULL) {
        return HX_OK;
    }
    HX_TRY(hx_expect(reader, node, kind));
    for (const hx_node *child = node->first; child != NULL; child = child->next) {
        if (!is_users_key(child->key)) {
            HX_TRY(read(reader, child, context));
        }
    }
    return HX_OK;
}

hx_status hx_check_version(hx_reader *reader, const char *key)
{
    const hx_node *root = reader->tree->root;
    const hx_node *written = hx_node_find(root, key);
    if (written == NULL) {
        const char *cause = "the format's version is missing";
        if (hx_node_find(root, "hexrender") != NULL) {
            cause = "this is a scene, not a camera path";
        } else if (hx_node_find(root, "hexrender-path") != NULL) {
            cause = "this is a camera path, not a scene";
        }
        return hx_reject(reader, root, "%s; the file must have the key `%s: %d`", cause, key,
                         FORMAT_VERSION);
    }
    int64_t version = 0;
    if (!hx_parse_integer(written->text, &version) || version < 1) {
        return hx_reject(reader, written, "\"%s\" is the format's version; write `%s: %d`", key,
                         key, FORMAT_VERSION);
    }
    if (version > FORMAT_VERSION) {
        return hx_fail_at(reader->err, HX_ERROR_UNSUPPORTED, hx_tree_source(reader->tree, written),
                          "the file is of format version %.20s, but hexrender %s reads version %d; "
                          "use a newer hexrender",
                          written->text, HX_VERSION, FORMAT_VERSION);
    }
    return HX_OK;
}
