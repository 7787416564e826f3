/* Sectors and lines as they are stored, and each sector's sides. */
#include <string.h>

#include "formats/import/wad/build.h"
#include "render/level.h"

enum { SECRET_SPECIAL = 9, BOOM_SECRET = 0x80, HEXEN_SECRET = 0x400 };

static hx_sector sector_of(const hx_wad_level *level, size_t index)
{
    const hx_wad_sector *stored = &level->sectors.items[index];
    hx_sector sector = hx_sector_defaults();
    sector.number = (int32_t)index;
    sector.floor_m = stored->floor;
    sector.ceiling_m = hx_max(stored->ceiling, stored->floor);
    sector.light = hx_doom_light(stored->light);
    sector.sky = strcmp(stored->ceiling_flat.text, "F_SKY1") == 0;
    sector.secret = level->hexen_specials
                        ? (stored->special & HEXEN_SECRET) != 0
                        : stored->special == SECRET_SPECIAL || (stored->special & BOOM_SECRET) != 0;
    return sector;
}

/* False if it names a side or a sector that is not there. */
static bool find_side(const hx_wad_level *level, int32_t index, hx_line_side *side)
{
    if ((size_t)index >= level->sides.count) {
        return index == HX_WAD_NO_SIDE;
    }
    const hx_wad_side *stored = &level->sides.items[index];
    if ((size_t)stored->sector >= level->sectors.count) {
        return false;
    }
    *side = (hx_line_side){.sector = stored->sector,
                           .offset_m = {stored->offset[0], stored->offset[1]}};
    return true;
}

/* False if any part of it has to be left out. */
static bool find_line(const hx_wad_level *level, size_t index, hx_line *line)
{
    const hx_wad_line *stored = &level->lines.items[index];
    *line = hx_line_defaults();
    line->number = (int32_t)index;
    if ((size_t)stored->from >= level->vertices.count ||
        (size_t)stored->to >= level->vertices.count) {
        return false;
    }
    const hx_wad_vertex from = level->vertices.items[stored->from];
    const hx_wad_vertex to = level->vertices.items[stored->to];
    memcpy(line->from_m, &from, sizeof from);
    memcpy(line->to_m, &to, sizeof to);
    if (from.x == to.x && from.y == to.y) {
        return false;
    }
    line->upper_unpegged = (stored->flags & HX_WAD_UPPER_UNPEGGED) != 0;
    line->lower_unpegged = (stored->flags & HX_WAD_LOWER_UNPEGGED) != 0;
    const bool has_front = find_side(level, stored->sides[HX_FRONT], &line->sides[HX_FRONT]);
    const bool has_back = find_side(level, stored->sides[HX_BACK], &line->sides[HX_BACK]);
    line->blocks_bodies = (stored->flags & HX_WAD_IMPASSABLE) != 0 &&
                          hx_min(line->sides[HX_FRONT].sector, line->sides[HX_BACK].sector) >= 0;
    return has_front && has_back;
}

static void list_sides(hx_wad_build *build)
{
    const uint32_t side_count = 2 * (uint32_t)build->level.lines.count;
    for (uint32_t side = 0; side < side_count; side++) {
        const int32_t sector = build->lines[side / 2].sides[side % 2].sector;
        if (sector != HX_NO_SECTOR) {
            build->places[sector].end_side++;
        }
    }
    size_t listed = 0;
    for (size_t i = 0; i < build->level.sectors.count; i++) {
        hx_wad_place *place = &build->places[i];
        place->first_side = listed;
        listed += place->end_side;
        place->end_side = place->first_side;
    }
    for (uint32_t side = 0; side < side_count; side++) {
        const int32_t sector = build->lines[side / 2].sides[side % 2].sector;
        if (sector != HX_NO_SECTOR) {
            build->sides[build->places[sector].end_side++] = side;
        }
    }
}

hx_status hx_wad_lay_out(hx_wad_build *build)
{
    const hx_wad_level *level = &build->level;
    hx_arena *memory = &build->memory;
    build->sectors = hx_arena_allocate(memory, level->sectors.count, sizeof *build->sectors);
    build->places = hx_arena_allocate(memory, level->sectors.count, sizeof *build->places);
    build->lines = hx_arena_allocate(memory, level->lines.count, sizeof *build->lines);
    build->sides = hx_arena_allocate(memory, 2 * level->lines.count, sizeof *build->sides);
    if (build->sectors == NULL || build->places == NULL || build->lines == NULL ||
        build->sides == NULL) {
        return hx_fail_memory(build->err);
    }
    for (size_t i = 0; i < level->sectors.count; i++) {
        build->sectors[i] = sector_of(level, i);
    }
    size_t faulty = 0, first_faulty = 0;
    for (size_t i = 0; i < level->lines.count; i++) {
        if (!find_line(level, i, &build->lines[i]) && faulty++ == 0) {
            first_faulty = i;
        }
    }
    list_sides(build);
    return faulty == 0 ? HX_OK
                       : hx_import_note(build->scene, build->err,
                                        "lines that have no length, or name what is not there, are "
                                        "left out: %zu, from line %zu",
                                        faulty, first_faulty);
}
