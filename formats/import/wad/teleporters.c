/* A teleporter leads to a target: one with the id that it gives, or in a sector with its tag. */
#include "formats/import/wad/build.h"

enum { TARGET_TYPE = 14, MAX_TESTS = 1 << 25, HEXEN_TELEPORT = 70 };

/* By whether an odd number of the sector's sides lie to its east. */
static bool is_inside(const hx_wad_build *build, const hx_wad_place *place,
                      const hx_wad_thing *thing)
{
    bool inside = false;
    for (size_t i = place->first_side; i < place->end_side; i++) {
        const hx_line *line = &build->lines[build->sides[i] / 2];
        const int64_t x = line->from_m[0] - thing->x, y = line->from_m[1] - thing->y;
        const int64_t to_x = line->to_m[0] - thing->x, to_y = line->to_m[1] - thing->y;
        inside ^= (y > 0) != (to_y > 0) && (x * to_y > to_x * y) == (to_y > y);
    }
    return inside;
}

typedef struct finder {
    hx_wad_build *build;
    const hx_wad_thing **targets;
    size_t target_count;
    const hx_wad_thing **by_id, **by_tag;
    bool *wanted; /* by tag */
} finder;

static hx_status find_by_sector(finder *work)
{
    const hx_wad_build *build = work->build;
    size_t tests = 0;
    for (size_t i = 0; i < build->level.sectors.count; i++) {
        const int32_t tag = build->level.sectors.items[i].tag;
        const hx_wad_place *place = &build->places[i];
        for (size_t j = 0; hx_wad_is_tag(tag) && work->wanted[tag] && j < work->target_count &&
                           work->by_tag[tag] == NULL;
             j++) {
            tests += 1 + place->end_side - place->first_side;
            if (tests > MAX_TESTS) {
                return hx_fail(
                    build->err, HX_ERROR_LIMIT,
                    "%s: %s: matching %zu teleport targets with their sectors takes over %d tests",
                    build->path, build->level.name.text, work->target_count, MAX_TESTS);
            }
            work->by_tag[tag] = is_inside(build, place, work->targets[j]) ? work->targets[j] : NULL;
        }
    }
    return HX_OK;
}

/* Each is 0 if it is not given. */
typedef struct address {
    int32_t id, tag;
} address;

static address address_of(const hx_wad_level *level, size_t index)
{
    const hx_wad_line *line = &level->lines.items[index];
    const int32_t *arguments = line->arguments;
    if (hx_wad_action_of(level, line).deed != HX_WAD_TELEPORTS) {
        return (address){0};
    }
    const int32_t id = level->hexen_specials ? arguments[0] : 0;
    const int32_t tag = arguments[!level->hexen_specials            ? 0
                                  : line->special == HEXEN_TELEPORT ? 1
                                                                    : 2];
    return (address){hx_wad_is_tag(id) ? id : 0, id == 0 && hx_wad_is_tag(tag) ? tag : 0};
}

hx_status hx_wad_link_teleporters(hx_wad_build *build)
{
    const hx_wad_level *level = &build->level;
    finder work = {.build = build,
                   .targets =
                       hx_arena_allocate(&build->memory, level->things.count, sizeof(void *)),
                   .by_id = hx_arena_allocate(&build->memory, HX_WAD_TAGS, sizeof(void *)),
                   .by_tag = hx_arena_allocate(&build->memory, HX_WAD_TAGS, sizeof(void *)),
                   .wanted = hx_arena_allocate(&build->memory, HX_WAD_TAGS, sizeof(bool))};
    if (work.targets == NULL || work.by_id == NULL || work.by_tag == NULL || work.wanted == NULL) {
        return hx_fail_memory(build->err);
    }
    for (size_t i = 0; i < level->lines.count; i++) {
        work.wanted[address_of(level, i).tag] = true;
    }
    for (size_t i = 0; i < level->things.count; i++) {
        const hx_wad_thing *thing = &level->things.items[i];
        if (thing->type == TARGET_TYPE) {
            work.targets[work.target_count++] = thing;
        }
        if (thing->type == TARGET_TYPE && hx_wad_is_tag(thing->tag)) {
            work.by_id[thing->tag] = thing;
        }
    }
    HX_TRY(find_by_sector(&work));
    for (size_t i = 0; i < level->lines.count; i++) {
        const address to = address_of(level, i);
        const hx_wad_thing *target = to.id != 0 ? work.by_id[to.id] : work.by_tag[to.tag];
        if (target != NULL) {
            build->lines[i].teleports = true;
            build->lines[i].arrival_m[0] = target->x;
            build->lines[i].arrival_m[1] = target->y;
        }
    }
    return HX_OK;
}
