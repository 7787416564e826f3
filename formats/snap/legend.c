#include "formats/snap/legend.h"

#include <string.h>

#include "formats/snap/things.h"
#include "render/base/utf8.h"

enum { MAX_ENTRIES = 4096 };

typedef struct entry_record {
    hx_symbol symbol;
    const hx_node *things[HX_THING_KIND_COUNT];
} entry_record;

const hx_field hx_legend_fields[] = {
    HX_FIELD(entry_record, symbol.material, "material", HX_VALUE_MATERIAL),
    HX_FIELD(entry_record, symbol.floor, "floor", HX_VALUE_MATERIAL),
    HX_FIELD(entry_record, symbol.height, "height", HX_VALUE_INTEGER, .low = 1,
             .high = HX_MAX_WORLD_HEIGHT),
    HX_THINGS_FIELD(entry_record, HX_THING_PLAYER, "player"),
    HX_THINGS_FIELD(entry_record, HX_THING_ACTOR, "actor"),
    HX_THINGS_FIELD(entry_record, HX_THING_LOOT, "loot"),
    HX_THINGS_FIELD(entry_record, HX_THING_EXIT, "exit"),
    HX_THINGS_FIELD(entry_record, HX_THING_DOOR, "door"),
    HX_THINGS_FIELD(entry_record, HX_THING_LIGHT, "light"),
    {0},
};

static hx_status read_entry_thing(hx_reader *reader, const hx_node *node, hx_thing_kind kind,
                                  hx_symbol *symbol)
{
    if (symbol->has_thing) {
        return hx_reject(reader, node, "a character stands for one thing at most");
    }
    symbol->has_thing = true;
    symbol->thing = hx_thing_defaults(kind);
    unsigned given = 0;
    if (node->style != HX_STYLE_PLAIN || strcmp(node->text, "true") != 0) {
        HX_TRY(hx_read_thing(reader, node, &symbol->thing, &given));
    }
    if ((given & HX_FIELD_AT) != 0) {
        return hx_reject(reader, node, "leave out \"at\": the map says where this stands");
    }
    return hx_require_thing(reader, node, kind, given | HX_FIELD_AT);
}

static hx_status read_entry(hx_reader *reader, const hx_node *entry, void *context)
{
    entry_record record = {.symbol = hx_material_symbol(0, HX_AIR)};
    if (hx_utf8_decode(entry->key, &record.symbol.character) != strlen(entry->key)) {
        return hx_fail_at(reader->err, HX_ERROR_INVALID, hx_tree_key_source(reader->tree, entry),
                          "a legend's key is one character, not \"%.60s\"", entry->key);
    }
    if (entry->kind != HX_NODE_MAP) {
        return hx_reject(reader, entry,
                         "say what kind of thing \"%s\" is, as in {material: brick} or "
                         "{actor: warden}",
                         entry->key);
    }
    HX_TRY(hx_read_fields(reader, entry, hx_legend_fields, &record, NULL));
    for (hx_thing_kind kind = 0; kind < HX_THING_KIND_COUNT; kind++) {
        if (record.things[kind] != NULL) {
            HX_TRY(read_entry_thing(reader, record.things[kind], kind, &record.symbol));
        }
    }
    return hx_legend_define(context, &record.symbol, reader->err);
}

/* An entry for an unquoted # is a comment, and leaves no trace in the tree. */
static hx_status check_for_lost_wall(hx_reader *reader, const hx_node *node)
{
    const hx_node *next = node->next;
    const int32_t end = next != NULL && next->key_start.line >= node->key_start.line
                            ? next->key_start.line
                            : (int32_t)reader->tree->lines.count + 1;
    for (int32_t number = node->key_start.line; number < end; number++) {
        const char *line = hx_tree_line(reader->tree, number);
        const char *hash = strchr(line, '#');
        if (hash != NULL && hash[1 + strspn(hash + 1, " ")] == ':') {
            const hx_source source = {reader->tree->path, number, (int32_t)(hash - line) + 1, NULL};
            return hx_fail_at(reader->err, HX_ERROR_INVALID, source,
                              "YAML reads this legend entry as a comment; put quotes around its "
                              "key, as in \"#\": {material: brick}");
        }
    }
    return HX_OK;
}

hx_status hx_read_legend(hx_reader *reader, const hx_node *node, size_t builtin_species,
                         hx_legend *legend)
{
    HX_TRY(hx_legend_default(reader->scene, builtin_species, legend, reader->err));
    if (node == NULL) {
        return HX_OK;
    }
    if (node->count > MAX_ENTRIES) {
        return hx_fail_at(reader->err, HX_ERROR_LIMIT, hx_tree_source(reader->tree, node),
                          "a legend has at most %d entries", MAX_ENTRIES);
    }
    HX_TRY(check_for_lost_wall(reader, node));
    return hx_read_each(reader, node, HX_NODE_MAP, read_entry, legend);
}
