/* Doors and exits, which a map has as sectors and lines. */
#include "formats/import/wad/build.h"

enum { EXIT_SPACING = 4 * HX_ONE, MOST_DRAWN_EXITS = 64 };

/* One that any line opens without a key is not locked. */
static hx_wad_lock lock_of(hx_wad_fate fate)
{
    return (hx_wad_lock)__builtin_ctz(fate.locks);
}

static hx_status place_doors(hx_wad_build *build)
{
    for (size_t i = 0; i < build->level.sectors.count; i++) {
        const hx_wad_place *place = &build->places[i];
        hx_thing door = hx_thing_defaults(HX_THING_DOOR);
        if (place->is_door && hx_scene_sector_middle(build->scene, (int32_t)i, &door.at)) {
            door.lock = hx_wad_lock_name(lock_of(place->fate));
            door.secret = place->hidden || place->fate.disguised;
            HX_TRY(hx_wad_add(build, door, "sector", i));
        }
    }
    return HX_OK;
}

/* Where a body would stand to use it, or else the nearest place in front of it with headroom. */
static hx_vec3 before_line(const hx_wad_build *build, const hx_line *line, int side)
{
    const int32_t sector = line->sides[side].sector;
    const hx_vec3 along = {{line->to_m[0] - line->from_m[0], line->to_m[1] - line->from_m[1], 0}};
    const hx_fixed length = hx_max(hx_vec3_length(along), 1), sign = side == HX_FRONT ? 1 : -1;
    const hx_vec3 outward = {{sign * hx_div(along.y, length), -sign * hx_div(along.x, length), 0}};
    const hx_vec3 middle = {{line->from_m[0] + along.x / 2, line->from_m[1] + along.y / 2,
                             build->sectors[sector].floor_m}};
    static const int32_t units_out[] = {16, 8, 4, 2, 1, 28, 36, 44, 52, 60};
    for (size_t i = 0; i < HX_COUNT(units_out); i++) {
        hx_vec3 at = hx_vec3_add(middle, hx_vec3_scale(outward, units_out[i] * HX_WAD_UNIT));
        const int32_t found = hx_scene_sector_at(build->scene, at.x, at.y);
        if (found != HX_NO_SECTOR && !build->places[found].is_door &&
            build->sectors[found].ceiling_m - build->sectors[found].floor_m >= HX_WAD_BODY_HEIGHT) {
            at.z = build->sectors[found].floor_m;
            return at;
        }
    }
    return middle;
}

typedef struct drawn_exits {
    hx_vec3 at[MOST_DRAWN_EXITS];
    size_t count;
} drawn_exits;

/* The lines round one pad or pit are one way out. */
static bool is_drawn(drawn_exits *drawn, hx_vec3 at)
{
    for (size_t i = 0; i < drawn->count; i++) {
        if (hx_vec3_length(hx_vec3_subtract(drawn->at[i], at)) < EXIT_SPACING) {
            return false;
        }
    }
    if (drawn->count < MOST_DRAWN_EXITS) {
        drawn->at[drawn->count++] = at;
    }
    return true;
}

static hx_status place_exits(hx_wad_build *build)
{
    const hx_wad_level *level = &build->level;
    drawn_exits drawn[2] = {0};
    size_t repeated = 0;
    for (size_t i = 0; i < level->lines.count; i++) {
        const hx_line *line = &build->lines[i];
        const hx_wad_deed deed = hx_wad_action_of(level, &level->lines.items[i]).deed;
        const int side = line->sides[HX_FRONT].sector != HX_NO_SECTOR ? HX_FRONT : HX_BACK;
        const bool is_secret = deed == HX_WAD_EXITS_SECRETLY;
        if ((deed != HX_WAD_EXITS && !is_secret) || line->sides[side].sector == HX_NO_SECTOR) {
            continue;
        }
        hx_thing way_out = hx_thing_defaults(HX_THING_EXIT);
        way_out.name = is_secret ? "secret exit" : "exit";
        way_out.at = before_line(build, line, side);
        way_out.secret = is_secret || build->places[line->sides[side].sector].hidden;
        if (!is_drawn(&drawn[way_out.secret], way_out.at)) {
            way_out.visibility = HX_HIDDEN;
            repeated++;
        }
        HX_TRY(hx_wad_add(build, way_out, "line", i));
    }
    if (drawn[0].count + drawn[1].count == 0) {
        return hx_import_note(build->scene, build->err,
                              "there is no exit line; a boss, a floor or a script may end the map");
    }
    return hx_import_note_count(build->scene, build->err,
                                "exit lines within 4 m of an earlier one are not drawn", repeated);
}

hx_status hx_wad_place_fittings(hx_wad_build *build)
{
    HX_TRY(place_doors(build));
    return place_exits(build);
}
