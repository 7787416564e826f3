/* A dungeon's stages, and its text: a map, and a legend for the characters that it uses. */
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

#include "render/base/error.h"
#include "render/base/memory.h"
#include "render/level/generate/plan.h"

enum { MAP_INDENT = 4, LONGEST_OTHER_TEXT = 4096 };

static const struct {
    char symbol;
    const char *meaning;
} legend[] = {
    {'B', "material: brick"},
    {'H', "material: metal"},
    {'M', "material: marble"},
    {'R', "material: rock"},
    {'S', "material: sandstone"},
    {'Y', "material: brass"},
    {'T', "material: tomb, height: 1"},
    {'o', "material: rock, height: 1"},
    {'x', "material: wood, height: 1"},
    {'=', "floor: carpet"},
    {'_', "floor: wood"},
    {',', "floor: dirt"},
    {':', "floor: metal"},
    {'*', "light: {level: 12}"},
    {'!', "light: {level: 12, color: \"#a8dcff\"}"},
    {'^', "light: {level: 12, color: \"#b0ffc8\"}"},
    {'/', "door: {open: true}"},
    {'q', "actor: cherub"},
    {'w', "actor: warden"},
    {'g', "loot: {name: gem, glyph: \"*\"}"},
    {'p', "loot: {name: potion, glyph: \"!\"}"},
    {'s', "loot: {name: scroll, glyph: \"?\"}"},
    {'u', "loot: chalice"},
    {'>', "exit: stairs down"},
};

static const char *const lock_names[HX_MOST_DUNGEON_LOCKS] = {"brass", "iron", "silver",
                                                              "bone",  "jade", "copper"};
static const char *const name_starts[] = {"Sunken", "Silent", "Old",     "Forgotten",
                                          "Lower",  "Hollow", "Winding", "Lantern"};
static const char *const name_ends[] = {"vaults",    "halls",    "cellars",
                                        "galleries", "cisterns", "catacombs"};

static void append(hx_dungeon *dungeon, size_t capacity, const char *format, ...) HX_PRINTF(3);
static void append(hx_dungeon *dungeon, size_t capacity, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    dungeon->size += (size_t)vsnprintf(dungeon->text + dungeon->size, capacity - dungeon->size,
                                       format, arguments);
    va_end(arguments);
}

static void write_map(const hx_dungeon_plan *plan, hx_dungeon *dungeon, size_t capacity)
{
    append(dungeon, capacity, "grid:\n  height: 4\n  map: |2\n");
    bool has_begun = false;
    for (int32_t y = plan->size.y; y-- > 0;) {
        const char *row = hx_map_at(plan, 0, y);
        int32_t width = plan->size.x;
        while (width > 0 && row[width - 1] == HX_MAP_OUTSIDE) {
            width--;
        }
        if (width > 0 || has_begun) {
            append(dungeon, capacity, "%*s%.*s\n", width > 0 ? MAP_INDENT : 0, "", width, row);
            has_begun = true;
        }
    }
}

static void write_legend(const hx_dungeon_plan *plan, hx_dungeon *dungeon, size_t capacity)
{
    append(dungeon, capacity, "legend:\n");
    for (size_t i = 0; i < HX_COUNT(legend); i++) {
        if (memchr(plan->map, legend[i].symbol, (size_t)plan->size.x * (size_t)plan->size.y) !=
            NULL) {
            append(dungeon, capacity, "  \"%c\": {%s}\n", legend[i].symbol, legend[i].meaning);
        }
    }
    for (int32_t lock = 0; lock < plan->locks; lock++) {
        const char *name = lock_names[lock];
        append(dungeon, capacity,
               "  \"%c\": {door: {name: %s door, lock: %s}}\n"
               "  \"%c\": {loot: {name: %s key, opens: %s, glyph: k}}\n",
               HX_MAP_FIRST_LOCK + lock, name, name, HX_MAP_FIRST_KEY + lock, name, name);
    }
}

static bool write_text(hx_dungeon_plan *plan, uint32_t seed, hx_dungeon *dungeon)
{
    const size_t capacity =
        (size_t)(plan->size.x + MAP_INDENT + 1) * (size_t)plan->size.y + LONGEST_OTHER_TEXT;
    dungeon->text = hx_allocate(plan->allocator, capacity, 1);
    if (dungeon->text == NULL) {
        return false;
    }
    const char *start = name_starts[hx_roll(plan, 0, HX_COUNT(name_starts) - 1)];
    const char *end = name_ends[hx_roll(plan, 0, HX_COUNT(name_ends) - 1)];
    const char *stratum = hx_stratum_names[hx_roll(plan, HX_SHALLOWS, HX_DEEP)];
    append(dungeon, capacity,
           "# hexrender generate --seed %lu --rooms %d\n"
           "hexrender: 1\n"
           "name: %s %s\n"
           "stratum: %s\n"
           "player: {yaw: %d}\n",
           (unsigned long)seed, plan->count, start, end, stratum, plan->start_yaw_degrees);
    write_map(plan, dungeon, capacity);
    write_legend(plan, dungeon, capacity);
    append(dungeon, capacity,
           "materials:\n"
           "  sandstone: {color: \"#c2ab8c\"}\n"
           "  tomb: {color: \"#c9c6c4\", texture: none}\n"
           "  carpet: {color: \"#6c7cb4\", class: plain}\n");
    return true;
}

hx_status hx_generate(const hx_allocator *allocator, uint32_t seed, int32_t rooms,
                      hx_dungeon *dungeon, hx_error *err)
{
    *dungeon = (hx_dungeon){.allocator = allocator};
    if (rooms < HX_FEWEST_ROOMS || rooms > HX_MOST_ROOMS) {
        return hx_fail(err, HX_ERROR_INVALID, "a dungeon has from %d to %d rooms", HX_FEWEST_ROOMS,
                       HX_MOST_ROOMS);
    }
    hx_dungeon_plan plan = {.allocator = allocator, .random = hx_mix(seed), .count = rooms};
    bool done = hx_dungeon_connect(&plan) && hx_dungeon_dig(&plan);
    for (int32_t i = 0; i < rooms && done; i++) {
        hx_dungeon_furnish(&plan, &plan.chambers[i]);
    }
    done = done && write_text(&plan, seed, dungeon);
    hx_release(allocator, plan.chambers);
    hx_release(allocator, plan.map);
    return done ? HX_OK : hx_fail_memory(err);
}

void hx_dungeon_release(hx_dungeon *dungeon)
{
    hx_release(dungeon->allocator, dungeon->text);
    *dungeon = (hx_dungeon){0};
}
