/* Which sectors a player is not meant to see into on the way through. A window or a ledge counts as
 * a way in, since what is behind it is on show. */
#include "formats/import/wad/build.h"

static bool has_opening(const hx_sector *one, const hx_sector *other)
{
    return hx_max(one->floor_m - one->sinks_m, other->floor_m - other->sinks_m) <
           hx_min(one->ceiling_m, other->ceiling_m);
}

static bool is_exit(const hx_wad_build *build, uint32_t side)
{
    const hx_wad_level *level = &build->level;
    return hx_wad_action_of(level, &level->lines.items[side / 2]).deed == HX_WAD_EXITS;
}

/* Hides all that cannot be reached from the start, and says whether an exit can. */
static bool flood(hx_wad_build *build, int32_t *queue, bool through_secrets)
{
    for (size_t i = 0; i < build->level.sectors.count; i++) {
        build->places[i].hidden = (int32_t)i != build->start;
    }
    bool found_exit = false;
    queue[0] = build->start;
    for (size_t next = 0, count = 1; next < count; next++) {
        const hx_wad_place *place = &build->places[queue[next]];
        for (size_t i = place->first_side; i < place->end_side; i++) {
            const uint32_t side = build->sides[i];
            const hx_line *line = &build->lines[side / 2];
            const int32_t other = hx_wad_beyond(build, side);
            const int32_t ways[] = {
                other != HX_NO_SECTOR &&
                        has_opening(&build->sectors[queue[next]], &build->sectors[other])
                    ? other
                    : HX_NO_SECTOR,
                line->teleports
                    ? hx_scene_sector_at(build->scene, line->arrival_m[0], line->arrival_m[1])
                    : HX_NO_SECTOR};
            found_exit |= is_exit(build, side);
            for (size_t way = 0; way < HX_COUNT(ways); way++) {
                const int32_t to = ways[way];
                if (to != HX_NO_SECTOR && build->places[to].hidden &&
                    (through_secrets || !build->sectors[to].secret)) {
                    build->places[to].hidden = false;
                    queue[count++] = to;
                }
            }
        }
    }
    return found_exit;
}

/* A secret is often just the doorway of its room, so what lies behind one is secret too, unless
 * the way out does. */
hx_status hx_wad_find_secrets(hx_wad_build *build)
{
    const size_t count = build->level.sectors.count;
    int32_t *queue = hx_arena_allocate(&build->memory, count, sizeof *queue);
    if (queue == NULL) {
        return hx_fail_memory(build->err);
    }
    const bool has_exit = flood(build, queue, true);
    if (!flood(build, queue, false) && has_exit) {
        (void)flood(build, queue, true);
    }
    for (size_t i = 0; i < count; i++) {
        build->places[i].hidden |= build->sectors[i].secret;
    }
    return HX_OK;
}
