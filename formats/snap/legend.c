#include "formats/snap/legend.h"

#include <string.h>

#include "formats/snap/things.h"
#include "render/base/utf8.h"

enum { MAX_ENTRIES = 4096 };

typedef struct entry_record {
    hx_symbol symbol;
    const hx_node *things[HX_THING_KIND_COUNT];
} entry_record;

static const hx_field entry_fields[] = {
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

/* The index of that character's symbol, or of the first one after it. */
static size_t position_of(const hx_legend *legend, uint32_t character)
{
    size_t low = 0, high = legend->symbols.count;
    while (low < high) {
        const size_t middle = (low + high) / 2;
        if (legend->symbols.items[middle].character < character) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return low;
}

const hx_symbol *hx_legend_find(const hx_legend *legend, uint32_t character)
{
    const size_t at = position_of(legend, character);
    const bool found =
        at < legend->symbols.count && legend->symbols.items[at].character == character;
    return found ? &legend->symbols.items[at] : NULL;
}

static hx_status define(hx_legend *legend, const hx_symbol *symbol, hx_error *err)
{
    const size_t at = position_of(legend, symbol->character);
    if (!HX_RESERVE(NULL, legend->symbols, legend->symbols.count + 1)) {
        return hx_fail_memory(err);
    }
    hx_symbol *slot = legend->symbols.items + at;
    if (hx_legend_find(legend, symbol->character) == NULL) {
        memmove(slot + 1, slot, (legend->symbols.count++ - at) * sizeof *slot);
    }
    *slot = *symbol;
    return HX_OK;
}

static hx_symbol material_symbol(uint32_t character, int32_t material)
{
    return (hx_symbol){.character = character, .material = material, .floor = HX_NO_MATERIAL};
}

static hx_symbol thing_symbol(uint32_t character, hx_thing_kind kind, const char *name,
                              const char *lock)
{
    hx_symbol symbol = material_symbol(character, HX_AIR);
    symbol.has_thing = true;
    symbol.thing = hx_thing_defaults(kind);
    symbol.thing.name = name;
    symbol.thing.lock = lock;
    return symbol;
}

static hx_status define_standard(hx_legend *legend, hx_error *err)
{
    const hx_symbol standard[] = {
        material_symbol('#', HX_WALL_MATERIAL),
        material_symbol('.', HX_AIR),
        material_symbol('~', HX_WATER),
        thing_symbol('@', HX_THING_PLAYER, NULL, NULL),
        thing_symbol('+', HX_THING_DOOR, NULL, NULL),
        thing_symbol('L', HX_THING_DOOR, NULL, "key"),
        thing_symbol('k', HX_THING_LOOT, "key", "key"),
        thing_symbol('$', HX_THING_LOOT, "gold", NULL),
        thing_symbol('>', HX_THING_EXIT, "exit", NULL),
        thing_symbol('*', HX_THING_LIGHT, NULL, NULL),
    };
    for (size_t i = 0; i < HX_COUNT(standard); i++) {
        HX_TRY(define(legend, &standard[i], err));
    }
    return HX_OK;
}

/* A declared species takes its glyph from a built-in one. Any other clash is left for the legend to
 * settle, unless the species is a mimic, which is expected to borrow its looks. */
static hx_status define_species(hx_reader *reader, size_t builtin_count, hx_legend *legend)
{
    size_t count = 0;
    const hx_species *species = hx_scene_species(reader->scene, &count);
    for (size_t i = 0; i < count; i++) {
        const uint32_t glyph = species[i].glyph;
        hx_symbol symbol = thing_symbol(glyph, HX_THING_ACTOR, NULL, NULL);
        symbol.thing.species = (int32_t)i;
        const hx_symbol *taken = hx_legend_find(legend, glyph);
        const bool reserved = glyph == '#' || glyph == '.' || glyph == '@' || glyph == ' ';
        if (reserved || (taken != NULL && species[i].mimics != NULL)) {
            continue;
        }
        const bool displaces = taken != NULL && taken->thing.kind == HX_THING_ACTOR &&
                               (size_t)taken->thing.species < builtin_count && i >= builtin_count;
        if (taken != NULL && !displaces) {
            symbol = *taken;
            symbol.rival = species[i].name;
        }
        HX_TRY(define(legend, &symbol, reader->err));
    }
    return HX_OK;
}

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
    entry_record record = {.symbol = material_symbol(0, HX_AIR)};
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
    HX_TRY(hx_read_fields(reader, entry, entry_fields, &record, NULL));
    for (hx_thing_kind kind = 0; kind < HX_THING_KIND_COUNT; kind++) {
        if (record.things[kind] != NULL) {
            HX_TRY(read_entry_thing(reader, record.things[kind], kind, &record.symbol));
        }
    }
    return define(context, &record.symbol, reader->err);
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
    *legend = (hx_legend){0};
    HX_TRY(define_standard(legend, reader->err));
    HX_TRY(define_species(reader, builtin_species, legend));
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

void hx_legend_release(hx_legend *legend)
{
    hx_release(NULL, legend->symbols.items);
    *legend = (hx_legend){0};
}
