#include "formats/grid/legend.h"

#include <string.h>

#include "render/base/error.h"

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

hx_status hx_legend_define(hx_legend *legend, const hx_symbol *symbol, hx_error *err)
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

hx_status hx_legend_define_all(hx_legend *legend, const hx_symbol *symbols, size_t count,
                               hx_error *err)
{
    for (size_t i = 0; i < count; i++) {
        HX_TRY(hx_legend_define(legend, &symbols[i], err));
    }
    return HX_OK;
}

hx_symbol hx_material_symbol(uint32_t character, int32_t material)
{
    return (hx_symbol){.character = character, .material = material, .floor = HX_NO_MATERIAL};
}

hx_symbol hx_thing_symbol(uint32_t character, hx_thing_kind kind, const char *name,
                          const char *lock)
{
    hx_symbol symbol = hx_material_symbol(character, HX_AIR);
    symbol.has_thing = true;
    symbol.thing = hx_thing_defaults(kind);
    symbol.thing.name = name;
    symbol.thing.lock = lock;
    return symbol;
}

static hx_status define_standard(hx_legend *legend, hx_error *err)
{
    const hx_symbol standard[] = {
        hx_material_symbol('#', HX_WALL_MATERIAL),
        hx_material_symbol('.', HX_AIR),
        hx_material_symbol('~', HX_WATER),
        hx_thing_symbol('@', HX_THING_PLAYER, NULL, NULL),
        hx_thing_symbol('+', HX_THING_DOOR, NULL, NULL),
        hx_thing_symbol('L', HX_THING_DOOR, NULL, "key"),
        hx_thing_symbol('k', HX_THING_LOOT, "key", "key"),
        hx_thing_symbol('$', HX_THING_LOOT, "gold", NULL),
        hx_thing_symbol('>', HX_THING_EXIT, "exit", NULL),
        hx_thing_symbol('*', HX_THING_LIGHT, NULL, NULL),
    };
    return hx_legend_define_all(legend, standard, HX_COUNT(standard), err);
}

/* A declared species takes its glyph from a built-in one. Any other clash is left for the legend to
 * settle, unless the species is a mimic, which is expected to borrow its looks. */
static hx_status define_species(const hx_scene *scene, size_t builtin_count, hx_legend *legend,
                                hx_error *err)
{
    size_t count = 0;
    const hx_species *species = hx_scene_species(scene, &count);
    for (size_t i = 0; i < count; i++) {
        const uint32_t glyph = species[i].glyph;
        hx_symbol symbol = hx_thing_symbol(glyph, HX_THING_ACTOR, NULL, NULL);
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
        HX_TRY(hx_legend_define(legend, &symbol, err));
    }
    return HX_OK;
}

hx_status hx_legend_default(const hx_scene *scene, size_t builtin_species, hx_legend *legend,
                            hx_error *err)
{
    *legend = (hx_legend){0};
    HX_TRY(define_standard(legend, err));
    return define_species(scene, builtin_species, legend, err);
}

void hx_legend_release(hx_legend *legend)
{
    hx_release(NULL, legend->symbols.items);
    *legend = (hx_legend){0};
}
