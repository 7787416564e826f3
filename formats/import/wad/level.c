/* The binary layouts. */
#include "formats/import/wad/level.h"

enum { THINGS, LINEDEFS, SIDEDEFS, VERTEXES, SECTORS, TABLE_COUNT };

static const struct {
    const char *name;
    size_t record_bytes[2]; /* by layout */
    size_t most;
} tables[TABLE_COUNT] = {
    [THINGS] = {"THINGS", {10, 20}, HX_MAX_THINGS},
    [LINEDEFS] = {"LINEDEFS", {14, 16}, HX_MAX_LINES},
    [SIDEDEFS] = {"SIDEDEFS", {30, 30}, HX_WAD_MAX_POINTS},
    [VERTEXES] = {"VERTEXES", {4, 4}, HX_WAD_MAX_POINTS},
    [SECTORS] = {"SECTORS", {26, 26}, HX_MAX_SECTORS},
};

static hx_fixed length_at(const uint8_t *bytes)
{
    return hx_wad_i16(bytes) * HX_WAD_UNIT;
}

static hx_wad_name name_at(const uint8_t *bytes)
{
    return hx_wad_name_of(bytes, HX_WAD_NAME_BYTES);
}

static int32_t side_at(const uint8_t *bytes)
{
    const int32_t side = hx_wad_u16(bytes);
    return side == UINT16_MAX ? HX_WAD_NO_SIDE : side;
}

/* Three flags serve the five skills. */
static int32_t presence_of(int32_t flags, bool alone)
{
    return (flags & 1) * 3 | (flags & 2) * 2 | (flags & 4) * 6 | (alone ? HX_WAD_ALONE : 0);
}

static hx_wad_thing thing_at(const uint8_t *record, hx_wad_layout layout)
{
    if (layout == HX_WAD_DOOM) {
        const int32_t flags = hx_wad_u16(record + 8);
        return (hx_wad_thing){.x = length_at(record),
                              .y = length_at(record + 2),
                              .degrees = hx_wad_i16(record + 4),
                              .type = hx_wad_u16(record + 6),
                              .presence = presence_of(flags, (flags & 16) == 0)};
    }
    const int32_t flags = hx_wad_u16(record + 12);
    return (hx_wad_thing){.tag = hx_wad_u16(record),
                          .x = length_at(record + 2),
                          .y = length_at(record + 4),
                          .height = length_at(record + 6),
                          .degrees = hx_wad_i16(record + 8),
                          .type = hx_wad_u16(record + 10),
                          .presence = presence_of(flags, (flags & 256) != 0)};
}

static hx_wad_line line_at(const uint8_t *record, hx_wad_layout layout)
{
    const uint8_t *sides = record + tables[LINEDEFS].record_bytes[layout] - 4;
    hx_wad_line line = {.from = hx_wad_u16(record),
                        .to = hx_wad_u16(record + 2),
                        .flags = hx_wad_u16(record + 4),
                        .sides = {side_at(sides), side_at(sides + 2)}};
    if (layout == HX_WAD_DOOM) {
        line.special = hx_wad_u16(record + 6);
        line.arguments[0] = hx_wad_u16(record + 8);
        return line;
    }
    line.special = record[6];
    for (int i = 0; i < HX_WAD_ARGUMENTS; i++) {
        line.arguments[i] = record[7 + i];
    }
    return line;
}

static bool add_record(hx_wad_level *level, int table, const uint8_t *record)
{
    switch (table) {
    case THINGS:
        return HX_PUSH(NULL, level->things, thing_at(record, level->layout));
    case LINEDEFS:
        return HX_PUSH(NULL, level->lines, line_at(record, level->layout));
    case SIDEDEFS:
        return HX_PUSH(NULL, level->sides,
                       ((hx_wad_side){{length_at(record), length_at(record + 2)},
                                      name_at(record + 4),
                                      name_at(record + 12),
                                      name_at(record + 20),
                                      hx_wad_u16(record + 28)}));
    case VERTEXES:
        return HX_PUSH(NULL, level->vertices,
                       ((hx_wad_vertex){length_at(record), length_at(record + 2)}));
    default:
        return HX_PUSH(
            NULL, level->sectors,
            ((hx_wad_sector){length_at(record), length_at(record + 2), name_at(record + 4),
                             name_at(record + 12), hx_wad_i16(record + 20), hx_wad_u16(record + 22),
                             hx_wad_u16(record + 24)}));
    }
}

static hx_status read_table(const hx_lump *lump, int table, hx_wad_level *level, hx_error *err)
{
    const size_t size = tables[table].record_bytes[level->layout];
    const size_t count = lump->bytes.size / size;
    if (count * size != lump->bytes.size) {
        return hx_lump_fail(err, HX_ERROR_SYNTAX, lump, 0,
                            "its %zu bytes are not a whole number of %zu-byte records, as %s has "
                            "%s BEHAVIOR lump",
                            lump->bytes.size, size, level->name.text,
                            level->layout == HX_WAD_HEXEN ? "a" : "no");
    }
    if (count > tables[table].most) {
        return hx_lump_fail(err, HX_ERROR_LIMIT, lump, 0, "%zu records are past the limit of %zu",
                            count, tables[table].most);
    }
    for (size_t i = 0; i < count; i++) {
        if (!add_record(level, table, lump->bytes.data + i * size)) {
            return hx_fail_memory(err);
        }
    }
    return HX_OK;
}

hx_status hx_wad_read_level(const hx_archive *archive, size_t map, hx_wad_level *level,
                            hx_error *err)
{
    const hx_lump *marker = &archive->lumps[archive->maps.items[map]];
    const hx_lump *text = hx_archive_find_in_map(archive, map, "TEXTMAP");
    level->name = marker->name;
    if (text != NULL) {
        return hx_wad_read_udmf(text, level, err);
    }
    if (hx_archive_find_in_map(archive, map, "LEAFS") != NULL) {
        return hx_lump_fail(err, HX_ERROR_UNSUPPORTED, marker, 0, "Doom 64 maps are not supported");
    }
    level->hexen_specials = hx_archive_find_in_map(archive, map, "BEHAVIOR") != NULL;
    level->layout = level->hexen_specials ? HX_WAD_HEXEN : HX_WAD_DOOM;
    for (int table = 0; table < TABLE_COUNT; table++) {
        const hx_lump *lump = hx_archive_find_in_map(archive, map, tables[table].name);
        if (lump == NULL) {
            return hx_lump_fail(err, HX_ERROR_SYNTAX, marker, 0, "the map has no %s lump",
                                tables[table].name);
        }
        HX_TRY(read_table(lump, table, level, err));
    }
    return HX_OK;
}

void hx_wad_level_release(hx_wad_level *level)
{
    hx_release(NULL, level->vertices.items);
    hx_release(NULL, level->lines.items);
    hx_release(NULL, level->sides.items);
    hx_release(NULL, level->sectors.items);
    hx_release(NULL, level->things.items);
}
