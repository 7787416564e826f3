/* The player, monsters, pickups and lights. */
#include "formats/import/wad/build.h"
#include "formats/import/wad/kinds.h"

enum { FIRST_PLAYER = 1, LAST_PLAYER = 4, DEATHMATCH_START = 11 };
enum { LAMP_LEVEL = 9, TORCH_LEVEL = 8, CANDLE_LEVEL = 4, TALLEST_CANDLE = 16 };

static int32_t sector_under(const hx_wad_build *build, const hx_wad_thing *thing)
{
    return hx_scene_sector_at(build->scene, thing->x, thing->y);
}

/* A start that is no start has the rank 0. */
static int32_t rank_as_start(const hx_wad_build *build, const hx_wad_thing *thing)
{
    const int32_t rank = thing->type == FIRST_PLAYER ? 3
                         : thing->type == DEATHMATCH_START
                             ? 2
                             : thing->type > 0 && thing->type <= LAST_PLAYER;
    return rank > 0 && sector_under(build, thing) != HX_NO_SECTOR ? rank : 0;
}

static hx_status start_anywhere(hx_wad_build *build, hx_thing player)
{
    for (int32_t i = 0; (size_t)i < build->level.sectors.count; i++) {
        const hx_sector *sector = &build->sectors[i];
        if (sector->ceiling_m - sector->floor_m >= HX_WAD_BODY_HEIGHT &&
            !build->places[i].is_door && hx_scene_sector_middle(build->scene, i, &player.at)) {
            build->start = i;
            HX_TRY(hx_import_note(build->scene, build->err,
                                  "there is no player start: the player stands in sector %d", i));
            return hx_wad_add(build, player, "sector", (size_t)i);
        }
    }
    return hx_fail(build->err, HX_ERROR_INVALID, "the map has no start, and no sector to stand in");
}

/* Of several first players the last is the real one, and the rest are dummies. */
hx_status hx_wad_place_player(hx_wad_build *build)
{
    const hx_wad_thing *things = build->level.things.items;
    size_t best = 0;
    int32_t best_rank = 0;
    for (size_t i = 0; i < build->level.things.count; i++) {
        const int32_t rank = rank_as_start(build, &things[i]);
        if (rank > best_rank || (rank > 0 && things[i].type == FIRST_PLAYER)) {
            best = i;
            best_rank = rank;
        }
    }
    hx_thing player = hx_thing_defaults(HX_THING_PLAYER);
    if (best_rank == 0) {
        return start_anywhere(build, player);
    }
    const hx_wad_thing *start = &things[best];
    if (start->type != FIRST_PLAYER) {
        HX_TRY(hx_import_note(build->scene, build->err,
                              "there is no start for player 1: thing %zu is used", best));
    }
    build->start = sector_under(build, start);
    player.at = (hx_vec3){{start->x, start->y, build->sectors[build->start].floor_m}};
    player.yaw = hx_angle_from_degrees((450 - start->degrees % 360) % 360 * HX_ONE);
    return hx_wad_add(build, player, "thing", best);
}

static hx_status find_species(hx_wad_build *build, const hx_wad_kind *kind, int32_t *index)
{
    if (hx_scene_find_species(build->scene, kind->name) < 0) {
        const hx_species species = {.name = kind->name,
                                    .glyph = kind->glyph,
                                    .color = kind->color,
                                    .role = HX_ROLE_THREAT,
                                    .height_m = kind->height * HX_WAD_UNIT};
        HX_TRY(hx_scene_set_species(build->scene, &species, build->err));
    }
    *index = hx_scene_find_species(build->scene, kind->name);
    return HX_OK;
}

static hx_status describe(hx_wad_build *build, const hx_wad_kind *kind, hx_thing *thing)
{
    if (kind->thing_class == HX_WAD_MONSTER) {
        *thing = hx_thing_defaults(HX_THING_ACTOR);
        return find_species(build, kind, &thing->species);
    }
    if (kind->thing_class >= HX_WAD_TORCH) {
        *thing = hx_thing_defaults(HX_THING_LIGHT);
        thing->level = kind->thing_class == HX_WAD_LAMP ? LAMP_LEVEL
                       : kind->height > TALLEST_CANDLE  ? TORCH_LEVEL
                                                        : CANDLE_LEVEL;
    } else {
        *thing = hx_thing_defaults(HX_THING_LOOT);
        thing->name = kind->name;
        thing->glyph = kind->glyph;
        thing->lock = hx_wad_lock_name(kind->opens);
        thing->minor = kind->thing_class == HX_WAD_SUPPLY;
    }
    thing->color = kind->color;
    return HX_OK;
}

static hx_status place(hx_wad_build *build, size_t index, const hx_wad_kind *kind, int32_t sector)
{
    const hx_wad_thing *stored = &build->level.things.items[index];
    const hx_sector *room = &build->sectors[sector];
    hx_thing thing;
    HX_TRY(describe(build, kind, &thing));
    const bool is_light = thing.kind == HX_THING_LIGHT;
    const hx_fixed lift = stored->height + (is_light ? kind->height * HX_WAD_UNIT : 0);
    const hx_fixed headroom = hx_max(room->ceiling_m - room->floor_m - 4 * HX_WAD_UNIT, 0);
    thing.at = (hx_vec3){{stored->x, stored->y, room->floor_m + hx_clamp(lift, 0, headroom)}};
    thing.secret = !is_light && build->places[sector].hidden;
    return hx_wad_add(build, thing, "thing", index);
}

hx_status hx_wad_place_things(hx_wad_build *build)
{
    const int32_t wanted = HX_WAD_ALONE | 1 << (build->skill - 1);
    size_t absent = 0, unknown = 0, outside = 0, hidden = 0;
    for (size_t i = 0; i < build->level.things.count; i++) {
        const hx_wad_thing *thing = &build->level.things.items[i];
        const hx_wad_kind *kind = hx_wad_kind_of(build->level.game, thing->type);
        const int32_t sector = sector_under(build, thing);
        if (kind == NULL) {
            unknown += !hx_wad_is_scenery(build->level.game, thing->type);
        } else if ((thing->presence & wanted) != wanted) {
            absent++;
        } else if (sector == HX_NO_SECTOR) {
            outside++;
        } else {
            hidden += kind->thing_class < HX_WAD_TORCH && build->places[sector].hidden;
            HX_TRY(place(build, i, kind, sector));
        }
    }
    HX_TRY(hx_import_note_count(build->scene, build->err,
                                "things for other skills, or for several players, are left out",
                                absent));
    HX_TRY(hx_import_note_count(build->scene, build->err, "things of unknown types are left out",
                                unknown));
    HX_TRY(hx_import_note_count(build->scene, build->err,
                                "things that are in no sector are left out", outside));
    return hx_import_note_count(build->scene, build->err,
                                "things in secret or sealed sectors, or behind them, are secret",
                                hidden);
}
