/* What lines do to sectors. A door is stored shut, and a scene wants it open; a floor that moves
 * stays where it is stored, and says how far it can carry a body. */
#include <string.h>

#include "formats/import/wad/build.h"

enum {
    BOSS_LOWERS_TAG = 666, /* when the last boss dies */
    BOSS_RAISES_TAG = 667,
    LINTEL = 4 * HX_WAD_UNIT,
    STAIR = 8 * HX_WAD_UNIT,
    LONGEST_RIDE = 1024 * HX_ONE,
};

static bool does(hx_wad_fate fate, hx_wad_deed deed)
{
    return (fate.deeds >> deed & 1) != 0;
}

static void join(hx_wad_fate *fate, hx_wad_fate more)
{
    fate->deeds |= more.deeds;
    fate->locks |= more.locks;
    fate->disguised |= more.disguised;
}

/* By tag first, so that many lines and many sectors with one tag cost only their sum. */
static hx_status find_fates(hx_wad_build *build, hx_wad_fate *tags)
{
    const hx_wad_level *level = &build->level;
    size_t reshaping = 0;
    for (size_t i = 0; i < level->lines.count; i++) {
        const hx_wad_line *line = &level->lines.items[i];
        const hx_wad_action action = hx_wad_action_of(level, line);
        const int32_t back = build->lines[i].sides[HX_BACK].sector;
        const hx_wad_fate fate = {
            (uint16_t)(1 << action.deed), (uint8_t)((action.deed == HX_WAD_OPENS) << action.lock),
            action.deed == HX_WAD_OPENS && (line->flags & HX_WAD_DISGUISED) != 0};
        reshaping += action.deed == HX_WAD_RESHAPES;
        if (action.on_back_sector && back != HX_NO_SECTOR) {
            join(&build->places[back].fate, fate);
        } else if (!action.on_back_sector && hx_wad_is_tag(line->arguments[0])) {
            join(&tags[line->arguments[0]], fate);
        }
    }
    tags[BOSS_LOWERS_TAG].deeds |= 1 << HX_WAD_SINKS;
    tags[BOSS_RAISES_TAG].deeds |= 1 << HX_WAD_RISES;
    for (size_t i = 0; i < level->sectors.count; i++) {
        if (hx_wad_is_tag(level->sectors.items[i].tag)) {
            join(&build->places[i].fate, tags[level->sectors.items[i].tag]);
        }
    }
    return hx_import_note_count(
        build->scene, build->err,
        "slopes, extra floors and false heights are not drawn; lines that make them", reshaping);
}

typedef struct surroundings {
    hx_fixed lowest_floor, highest_floor;
    hx_fixed lowest_ceiling; /* of those that are higher than the sector's own */
} surroundings;

static surroundings survey(const hx_wad_build *build, size_t sector)
{
    const hx_wad_sector *stored = build->level.sectors.items;
    const hx_wad_place *place = &build->places[sector];
    surroundings found = {INT32_MAX, INT32_MIN, INT32_MAX};
    for (size_t i = place->first_side; i < place->end_side; i++) {
        const int32_t other = hx_wad_beyond(build, build->sides[i]);
        if (other == HX_NO_SECTOR || (size_t)other == sector) {
            continue;
        }
        found.lowest_floor = hx_min(found.lowest_floor, stored[other].floor);
        found.highest_floor = hx_max(found.highest_floor, stored[other].floor);
        if (stored[other].ceiling - LINTEL > build->sectors[sector].ceiling_m) {
            found.lowest_ceiling = hx_min(found.lowest_ceiling, stored[other].ceiling);
        }
    }
    return found;
}

static hx_fixed ride(int64_t from, int64_t to)
{
    return hx_clamp_wide(to - from, 0, LONGEST_RIDE);
}

static void apply_fate(hx_wad_build *build, size_t index)
{
    hx_wad_place *place = &build->places[index];
    hx_sector *sector = &build->sectors[index];
    const hx_wad_fate fate = place->fate;
    const surroundings around = survey(build, index);
    if (around.lowest_floor > around.highest_floor) {
        return;
    }
    place->is_door = does(fate, HX_WAD_OPENS) && around.lowest_ceiling != INT32_MAX &&
                     ride(sector->floor_m, sector->ceiling_m) < HX_WAD_BODY_HEIGHT;
    if (place->is_door) {
        sector->ceiling_m = around.lowest_ceiling - LINTEL;
        sector->own_leaf = true;
    }
    if (does(fate, HX_WAD_SINKS) || does(fate, HX_WAD_SHUTTLES)) {
        sector->sinks_m = ride(around.lowest_floor, sector->floor_m);
    } else if (does(fate, HX_WAD_SINKS_SOME)) {
        sector->sinks_m = ride(around.highest_floor, sector->floor_m);
    }
    if (does(fate, HX_WAD_RISES) || does(fate, HX_WAD_SHUTTLES)) {
        sector->rises_m = ride(sector->floor_m, hx_min(around.highest_floor, sector->ceiling_m));
    }
}

/* The next step lies behind a line that faces this one, and has the same floor. */
static int32_t next_step(const hx_wad_build *build, int32_t step, const bool *built)
{
    const hx_wad_sector *stored = build->level.sectors.items;
    for (size_t i = build->places[step].first_side; i < build->places[step].end_side; i++) {
        const int32_t next = hx_wad_beyond(build, build->sides[i]);
        if (build->sides[i] % 2 == HX_FRONT && next != HX_NO_SECTOR && !built[next] &&
            strcmp(stored[next].floor_flat.text, stored[step].floor_flat.text) == 0) {
            return next;
        }
    }
    return HX_NO_SECTOR;
}

static void build_stairs(hx_wad_build *build, int32_t step, bool *built)
{
    const hx_wad_fate fate = build->places[step].fate;
    const int64_t rise = does(fate, HX_WAD_BUILDS_STEEP_STAIRS) ? 2 * STAIR
                         : does(fate, HX_WAD_BUILDS_STAIRS)     ? STAIR
                                                                : 0;
    int64_t height = build->sectors[step].floor_m;
    for (; rise > 0 && step != HX_NO_SECTOR && !built[step]; step = next_step(build, step, built)) {
        hx_sector *sector = &build->sectors[step];
        built[step] = true;
        height += rise;
        sector->rises_m =
            hx_min(ride(sector->floor_m, height), ride(sector->floor_m, sector->ceiling_m));
    }
}

static hx_status move_sectors(hx_wad_build *build)
{
    const size_t count = build->level.sectors.count;
    bool *built = hx_arena_allocate(&build->memory, count, sizeof *built);
    if (built == NULL) {
        return hx_fail_memory(build->err);
    }
    size_t moving = 0;
    for (size_t i = 0; i < count; i++) {
        apply_fate(build, i);
    }
    for (size_t i = 0; i < count; i++) {
        build_stairs(build, (int32_t)i, built);
    }
    for (size_t i = 0; i < count; i++) {
        moving += build->sectors[i].sinks_m > 0 || build->sectors[i].rises_m > 0;
    }
    return hx_import_note_count(build->scene, build->err,
                                "lifts, stairs and other floors that move are drawn as they start",
                                moving);
}

hx_status hx_wad_find_machinery(hx_wad_build *build)
{
    hx_wad_fate *tags = hx_arena_allocate(&build->memory, HX_WAD_TAGS, sizeof *tags);
    if (tags == NULL) {
        return hx_fail_memory(build->err);
    }
    HX_TRY(find_fates(build, tags));
    return move_sectors(build);
}
