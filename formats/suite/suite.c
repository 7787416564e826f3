/* Reading a suite, and spreading each matrix into cases. */
#include "formats/golden.h"

#include "formats/snap/reader.h"
#include "formats/text.h"
#include "render/base/names.h"

#include <ctype.h>
#include <stdio.h>
#include <string.h>
#include <strings.h>

enum { MOST_MATRIX_KEYS = 8 };

typedef struct written_case {
    const char *name, *scene;
    const hx_node *options, *matrix;
} written_case;

typedef struct written_suite {
    const hx_node *version, *options, *cases;
} written_suite;

typedef struct suite_reader {
    hx_suite *suite;
    hx_names by_stem;
} suite_reader;

/* Windows takes these for devices whatever follows a dot, and git cannot check them out there. */
static bool names_a_device(const char *name)
{
    static const char *const devices[] = {"con", "prn", "aux", "nul", "com", "lpt"};
    enum { LETTERS = 3, FIRST_NUMBERED = 4 };
    const size_t length = strcspn(name, "./");
    for (size_t i = 0; i < HX_COUNT(devices); i++) {
        if (strncasecmp(name, devices[i], LETTERS) == 0) {
            return i < FIRST_NUMBERED
                       ? length == LETTERS
                       : length == LETTERS + 1 && isdigit((unsigned char)name[LETTERS]) != 0;
        }
    }
    return false;
}

hx_stem hx_stem_of(const char *name)
{
    char shown[HX_MAX_STEM_BYTES + 1];
    hx_escape_text(name, shown, sizeof shown);
    const bool is_harmless = strcmp(shown, name) == 0;
    hx_stem stem = {""};
    size_t used = 0;
    for (const unsigned char *at = (const unsigned char *)name; *at != '\0'; at++) {
        const bool is_plain = *at >= 0x80 ? is_harmless
                              : used == 0
                                  ? (isalnum(*at) != 0 || *at == '_') && !names_a_device(name)
                                  : isalnum(*at) != 0 || strchr("_-+,.=@/", *at) != NULL;
        used += (size_t)snprintf(stem.text + used, sizeof stem.text - used,
                                 is_plain ? "%c" : "%%%02X", *at == '/' && is_plain ? '.' : *at);
        if (used > HX_MAX_STEM_BYTES) {
            return (hx_stem){""};
        }
    }
    return stem;
}

static char *keep(hx_suite *suite, const char *text)
{
    return hx_arena_copy(&suite->arena, text, strlen(text));
}

/* "--size 80x24" as one item means what it does as two. */
static hx_status read_words(hx_reader *reader, const hx_node *list, hx_suite *suite,
                            hx_words *words)
{
    *words = (hx_words){0};
    if (list == NULL || list->kind == HX_NODE_NULL) {
        return HX_OK;
    }
    HX_TRY(hx_expect(reader, list, HX_NODE_LIST));
    words->items =
        (char **)hx_arena_allocate(&suite->arena, (size_t)list->count + 2, sizeof(char *));
    if (words->items == NULL || (words->items[words->count++] = keep(suite, "")) == NULL) {
        return hx_fail_memory(reader->err);
    }
    for (const hx_node *item = list->first; item != NULL; item = item->next) {
        HX_TRY(hx_expect(reader, item, HX_NODE_SCALAR));
        char *word = words->items[words->count++] = keep(suite, item->text);
        if (word == NULL) {
            return hx_fail_memory(reader->err);
        }
        const size_t name_length = strcspn(word, " =");
        if (strncmp(word, "--", 2) == 0 && word[name_length] == ' ') {
            word[name_length] = '=';
        }
    }
    return HX_OK;
}

static hx_status keep_source(hx_reader *reader, const hx_node *node, hx_suite *suite,
                             hx_source *source)
{
    *source = hx_tree_source(reader->tree, node);
    if (source->key_path != NULL) {
        source->key_path = keep(suite, source->key_path);
        return source->key_path == NULL ? hx_fail_memory(reader->err) : HX_OK;
    }
    return HX_OK;
}

/* Takes a case whose name is still the reader's. */
static hx_status add_case(hx_reader *reader, suite_reader *state, hx_suite_case added)
{
    hx_suite *suite = state->suite;
    hx_stem stem = hx_stem_of(added.name);
    if (stem.text[0] == '\0') {
        return hx_fail_at(reader->err, HX_ERROR_LIMIT, added.source,
                          "the name \"%.60s...\" is too long for a file; the limit is %d bytes",
                          added.name, HX_MAX_STEM_BYTES);
    }
    for (char *letter = stem.text; *letter != '\0'; letter++) {
        *letter = (char)tolower((unsigned char)*letter);
    }
    const int32_t earlier = hx_names_find(&state->by_stem, stem.text);
    if (earlier >= 0) {
        return hx_fail_at(reader->err, HX_ERROR_INVALID, added.source,
                          "\"%s\" and the earlier \"%s\" would share a golden; names must differ "
                          "in more than capitals",
                          added.name, suite->cases.items[earlier].name);
    }
    if (suite->cases.count == HX_MAX_CASES) {
        return hx_fail_at(reader->err, HX_ERROR_LIMIT, added.source, "a suite has at most %d cases",
                          HX_MAX_CASES);
    }
    const char *key = keep(suite, stem.text);
    added.name = keep(suite, added.name);
    return key != NULL && added.name != NULL &&
                   hx_names_set(&state->by_stem, key, (int32_t)suite->cases.count) &&
                   HX_PUSH(NULL, suite->cases, added)
               ? HX_OK
               : hx_fail_memory(reader->err);
}

/* `partial` has values for the keys before `axis`. The last key varies fastest. */
static hx_status spread(hx_reader *reader, suite_reader *state, hx_suite_case partial,
                        const hx_node *axis)
{
    if (axis == NULL) {
        return add_case(reader, state, partial);
    }
    HX_TRY(hx_expect(reader, axis, HX_NODE_LIST));
    if (axis->count == 0) {
        return hx_reject(reader, axis, "\"%.60s\" lists no values, so the case would vanish",
                         axis->key);
    }
    for (const hx_node *value = axis->first; value != NULL; value = value->next) {
        HX_TRY(hx_expect(reader, value, HX_NODE_SCALAR));
        char name[HX_MAX_STEM_BYTES + 2];
        (void)snprintf(name, sizeof name, "%s/%s", partial.name, value->text);
        hx_suite_case next = partial;
        next.name = name;
        next.choices = (const char **)hx_arena_allocate(&state->suite->arena, ++next.key_count,
                                                        sizeof *next.choices);
        if (next.choices == NULL ||
            (next.choices[partial.key_count] = keep(state->suite, value->text)) == NULL) {
            return hx_fail_memory(reader->err);
        }
        for (size_t i = 0; i < partial.key_count; i++) {
            next.choices[i] = partial.choices[i];
        }
        HX_TRY(spread(reader, state, next, axis->next));
    }
    return HX_OK;
}

static hx_status read_matrix(hx_reader *reader, suite_reader *state, hx_suite_case base,
                             const hx_node *matrix)
{
    HX_TRY(hx_expect(reader, matrix, HX_NODE_MAP));
    if (matrix->count > MOST_MATRIX_KEYS) {
        return hx_reject(reader, matrix, "a matrix has at most %d keys", MOST_MATRIX_KEYS);
    }
    const char **keys =
        (const char **)hx_arena_allocate(&state->suite->arena, MOST_MATRIX_KEYS, sizeof *keys);
    for (const hx_node *axis = matrix->first; axis != NULL; axis = axis->next) {
        if (keys == NULL || (keys[axis->index] = keep(state->suite, axis->key)) == NULL) {
            return hx_fail_memory(reader->err);
        }
    }
    base.keys = keys;
    return spread(reader, state, base, matrix->first);
}

/* A stem could not leave the folder anyway, but whoever wrote this name expected it to. */
static bool looks_like_a_way_out(const char *name)
{
    for (const char *part = name;; part += strcspn(part, "/\\") + 1) {
        const size_t length = strcspn(part, "/\\");
        if (length <= 2 && strspn(part, ".") == length) {
            return true;
        }
        if (part[length] == '\0') {
            return false;
        }
    }
}

static hx_status read_case(hx_reader *reader, const hx_node *node, void *context)
{
    static const hx_field fields[] = {
        HX_FIELD(written_case, name, "name", HX_VALUE_TEXT, .required = true),
        HX_FIELD(written_case, scene, "scene", HX_VALUE_TEXT, .required = true),
        HX_FIELD(written_case, options, "options", HX_VALUE_NODE),
        HX_FIELD(written_case, matrix, "matrix", HX_VALUE_NODE),
        {0}};
    suite_reader *state = context;
    written_case written = {0};
    HX_TRY(hx_read_fields(reader, node, fields, &written, NULL));
    if (written.name == NULL || written.scene == NULL) {
        return hx_reject(reader, node, "a case needs a name and a scene");
    }
    if (looks_like_a_way_out(written.name)) {
        return hx_reject(reader, node,
                         "\"%.60s\" cannot name a case: goldens stay in the suite's folder, so no "
                         "part of a name may be empty, \".\" or \"..\"",
                         written.name);
    }
    hx_suite_case base = {.name = written.name, .scene = keep(state->suite, written.scene)};
    if (base.scene == NULL) {
        return hx_fail_memory(reader->err);
    }
    HX_TRY(keep_source(reader, node, state->suite, &base.source));
    HX_TRY(read_words(reader, written.options, state->suite, &base.options));
    return written.matrix != NULL ? read_matrix(reader, state, base, written.matrix)
                                  : add_case(reader, state, base);
}

static hx_status read_root(hx_reader *reader, suite_reader *state)
{
    static const hx_field fields[] = {
        HX_FIELD(written_suite, version, "hexrender-suite", HX_VALUE_NODE),
        HX_FIELD(written_suite, options, "options", HX_VALUE_NODE),
        HX_FIELD(written_suite, cases, "cases", HX_VALUE_NODE),
        {0}};
    const hx_node *root = reader->tree->root;
    written_suite written = {0};
    if (hx_node_find(root, "hexrender-suite") == NULL) {
        return hx_reject(reader, root, "not a suite, which has the key `hexrender-suite: 1`");
    }
    HX_TRY(hx_check_version(reader, "hexrender-suite"));
    HX_TRY(hx_read_fields(reader, root, fields, &written, NULL));
    HX_TRY(keep_source(reader, written.options != NULL ? written.options : root, state->suite,
                       &state->suite->source));
    HX_TRY(read_words(reader, written.options, state->suite, &state->suite->options));
    return hx_read_each(reader, written.cases, HX_NODE_LIST, read_case, state);
}

hx_status hx_read_suite(const hx_file *file, hx_suite *suite, hx_error *err)
{
    *suite = (hx_suite){0};
    hx_tree tree;
    suite_reader state = {.suite = suite};
    hx_status status = hx_tree_read(file, &tree, err);
    if (status == HX_OK) {
        status = read_root(&(hx_reader){.tree = &tree, .err = err}, &state);
    }
    hx_names_release(&state.by_stem);
    hx_tree_release(&tree);
    return status;
}

void hx_suite_release(hx_suite *suite)
{
    hx_release(NULL, suite->cases.items);
    hx_arena_release(&suite->arena);
}
