#include "formats/snap/lines.h"

enum { TELEPORTS = 1, HIGHEST_M = 1024 };

typedef struct line_record {
    hx_line line;
    unsigned unpegged;
    const hx_node *sides[2];
} line_record;

static const char *const unpegged_words[] = {"upper", "lower", NULL};

#define LINE(...) HX_FIELD(line_record, __VA_ARGS__)
const hx_field hx_line_fields[] = {
    LINE(line.number, "number", HX_VALUE_INTEGER, .high = INT32_MAX),
    LINE(line.from_m, "from", HX_VALUE_PAIR, .required = true),
    LINE(line.to_m, "to", HX_VALUE_PAIR, .required = true),
    LINE(unpegged, "unpegged", HX_VALUE_WORDS, .words = unpegged_words),
    LINE(line.blocks_bodies, "impassable", HX_VALUE_BOOL),
    LINE(line.arrival_m, "teleport", HX_VALUE_PAIR, TELEPORTS),
    LINE(sides[HX_FRONT], "front", HX_VALUE_NODE),
    LINE(sides[HX_BACK], "back", HX_VALUE_NODE),
    {0},
};

typedef struct side_record {
    int32_t sector, upper, middle, lower;
    hx_fixed offset_m[2], height_m;
} side_record;

#define SIDE(...) HX_FIELD(side_record, __VA_ARGS__)
const hx_field hx_side_fields[] = {
    SIDE(sector, "sector", HX_VALUE_INTEGER, .high = HX_MAX_SECTORS - 1, .required = true),
    SIDE(upper, "upper", HX_VALUE_MATERIAL),
    SIDE(middle, "middle", HX_VALUE_MATERIAL),
    SIDE(lower, "lower", HX_VALUE_MATERIAL),
    SIDE(offset_m, "offset", HX_VALUE_PAIR),
    SIDE(height_m, "height", HX_VALUE_FIXED, .high = HIGHEST_M),
    {0},
};

static hx_status read_side(hx_reader *reader, const hx_node *node, size_t sector_count,
                           hx_line_side *side)
{
    side_record given = {0};
    HX_TRY(node->kind == HX_NODE_SCALAR
               ? hx_read_value(reader, node, hx_side_fields, &given)
               : hx_read_fields(reader, node, hx_side_fields, &given, NULL));
    if ((size_t)given.sector >= sector_count) {
        return hx_reject(reader, node, "there is no sector %d: the %zu in \"sectors\" count from 0",
                         given.sector, sector_count);
    }
    *side = (hx_line_side){.sector = given.sector,
                           .upper = (hx_material_id)given.upper,
                           .middle = (hx_material_id)given.middle,
                           .lower = (hx_material_id)given.lower,
                           .offset_m = {given.offset_m[0], given.offset_m[1]},
                           .middle_height_m = given.height_m};
    return HX_OK;
}

hx_status hx_read_line(hx_reader *reader, const hx_node *node, size_t sector_count, hx_line *line)
{
    line_record record = {.line = hx_line_defaults()};
    record.line.number = node->index;
    unsigned given = 0;
    HX_TRY(hx_read_fields(reader, node, hx_line_fields, &record, &given));
    *line = record.line;
    line->teleports = (given & TELEPORTS) != 0;
    line->upper_unpegged = (record.unpegged & 1) != 0;
    line->lower_unpegged = (record.unpegged & 2) != 0;
    for (int i = 0; i < 2; i++) {
        HX_TRY(record.sides[i] != NULL
                   ? read_side(reader, record.sides[i], sector_count, &line->sides[i])
                   : HX_OK);
    }
    return HX_OK;
}

static void write_side(hx_writer *writer, const char *key, const hx_line_side *side)
{
    if (side->sector != HX_NO_SECTOR) {
        const side_record record = {side->sector,
                                    side->upper,
                                    side->middle,
                                    side->lower,
                                    {side->offset_m[0], side->offset_m[1]},
                                    side->middle_height_m};
        hx_emit_open(&writer->out, key, HX_FLOW_MAP);
        hx_write_fields(writer, hx_side_fields, &record, &(side_record){0}, 0);
        hx_emit_close(&writer->out);
    }
}

void hx_write_lines(hx_writer *writer)
{
    const hx_sector_plan plan = hx_scene_sectors(writer->scene);
    hx_section lines = {"lines", HX_BLOCK_LIST, false};
    for (size_t i = 0; i < plan.line_count; i++) {
        const hx_line *line = &plan.lines[i];
        const line_record record = {*line, .unpegged = (line->upper_unpegged ? 1U : 0) |
                                                       (line->lower_unpegged ? 2U : 0)};
        const line_record usual = {
            .line = {.number = (int32_t)i, .arrival_m = {line->arrival_m[0], line->arrival_m[1]}}};
        hx_section_enter(writer, &lines);
        hx_emit_open(&writer->out, NULL, HX_FLOW_MAP);
        hx_write_fields(writer, hx_line_fields, &record, &usual, line->teleports ? TELEPORTS : 0);
        write_side(writer, "front", &line->sides[HX_FRONT]);
        write_side(writer, "back", &line->sides[HX_BACK]);
        hx_emit_close(&writer->out);
    }
    hx_section_leave(writer, &lines);
}
