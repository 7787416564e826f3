/* `sectors`: a world of polygons, or of the sectors that `lines` bound. */
#include <stdlib.h>

#include "formats/snap/lines.h"
#include "formats/snap/polygons.h"
#include "formats/snap/worlds.h"
#include "render/base/fixed.h"

enum { FARTHEST_M = HX_MAX_SECTOR_METRES, TELEPORTS = 1, HAS_CEILING = 2 };

typedef struct sector_record {
    hx_sector sector;
    int32_t ground, roof, wall, fence;
    hx_fixed fence_height_m, arrival_m[2];
    bool solid;
    unsigned given;
    const hx_node *polygon;
} sector_record;

#define SECTOR(...) HX_FIELD(sector_record, __VA_ARGS__)
#define HEIGHT HX_VALUE_FIXED, .low = -FARTHEST_M, .high = FARTHEST_M
const hx_field hx_sector_fields[] = {
    SECTOR(polygon, "polygon", HX_VALUE_NODE),
    SECTOR(sector.number, "number", HX_VALUE_INTEGER, .high = INT32_MAX),
    SECTOR(sector.floor_m, "floor", HEIGHT),
    SECTOR(sector.ceiling_m, "ceiling", HEIGHT, .bit = HAS_CEILING),
    SECTOR(sector.light, "light", HX_VALUE_FIXED, .high = HX_MAX_LIGHT_LEVEL),
    SECTOR(sector.light_color, "tint", HX_VALUE_COLOR),
    SECTOR(ground, "ground", HX_VALUE_MATERIAL),
    SECTOR(roof, "roof", HX_VALUE_MATERIAL),
    SECTOR(wall, "wall", HX_VALUE_MATERIAL),
    SECTOR(sector.sky, "sky", HX_VALUE_BOOL),
    SECTOR(sector.secret, "secret", HX_VALUE_BOOL),
    SECTOR(solid, "solid", HX_VALUE_BOOL),
    SECTOR(fence, "fence", HX_VALUE_MATERIAL),
    SECTOR(fence_height_m, "fence-height", HX_VALUE_LENGTH, .high = FARTHEST_M),
    SECTOR(sector.sinks_m, "sinks", HX_VALUE_FIXED, .high = FARTHEST_M),
    SECTOR(sector.rises_m, "rises", HX_VALUE_FIXED, .high = FARTHEST_M),
    SECTOR(arrival_m, "teleport", HX_VALUE_PAIR, TELEPORTS),
    SECTOR(sector.own_leaf, "own-leaf", HX_VALUE_BOOL),
    {0},
};

typedef struct builder {
    hx_polygon_layout layout; /* a polygon for each sector */
    HX_ARRAY(sector_record) records;
    HX_ARRAY(hx_sector) sectors;
    HX_ARRAY(hx_line) lines;
    const hx_node *listed_lines; /* or NULL */
} builder;

static sector_record record_of(hx_sector sector)
{
    return (sector_record){.sector = sector,
                           .ground = sector.floor_material,
                           .roof = sector.ceiling_material,
                           .wall = HX_STONE};
}

static hx_status read_corner(hx_reader *reader, const hx_node *node, void *context)
{
    hx_polygon_layout *layout = context;
    hx_fixed at[2];
    HX_TRY(hx_read_value(reader, node, &(hx_field){.type = HX_VALUE_PAIR}, at));
    if (layout->corners.count == HX_MAX_CORNERS) {
        return hx_fail_at(
            reader->err, HX_ERROR_LIMIT, hx_tree_source(reader->tree, node),
            "polygons have at most %d corners in all; give a larger world as \"lines\"",
            HX_MAX_CORNERS);
    }
    const hx_corner corner = {
        (int32_t)hx_floor_divide(at[0] + HX_CORNER_GRAIN / 2, HX_CORNER_GRAIN),
        (int32_t)hx_floor_divide(at[1] + HX_CORNER_GRAIN / 2, HX_CORNER_GRAIN)};
    return HX_PUSH(NULL, layout->corners, corner) ? HX_OK : hx_fail_memory(reader->err);
}

/* Checks all the keys, which are read again once the sector's parent is known. */
static hx_status read_polygon(hx_reader *reader, const hx_node *node, void *context)
{
    builder *work = context;
    hx_polygon_layout *layout = &work->layout;
    sector_record record = {0};
    HX_TRY(hx_read_fields(reader, node, hx_sector_fields, &record, NULL));
    if (record.polygon == NULL && work->listed_lines == NULL) {
        return hx_reject(reader, node,
                         "a sector needs a \"polygon\", unless the scene has \"lines\"");
    }
    if (layout->polygons.count == HX_MAX_SECTORS) {
        return hx_fail_at(reader->err, HX_ERROR_LIMIT, hx_tree_source(reader->tree, node),
                          "a world holds at most %d sectors", HX_MAX_SECTORS);
    }
    hx_polygon polygon = {.node = node, .first = layout->corners.count};
    HX_TRY(hx_read_each(reader, record.polygon, HX_NODE_LIST, read_corner, layout));
    polygon.count = layout->corners.count - polygon.first;
    if (record.polygon != NULL && polygon.count < 3) {
        return hx_reject(reader, record.polygon,
                         "a polygon has three corners or more, as in [[0, 0], [4, 0], [0, 3]]");
    }
    return HX_PUSH(NULL, layout->polygons, polygon) ? HX_OK : hx_fail_memory(reader->err);
}

/* What a polygon takes from the one that it lies in. */
static sector_record inherited(const sector_record *parent)
{
    sector_record record = {.sector = parent->sector,
                            .ground = parent->ground,
                            .roof = parent->roof,
                            .wall = parent->wall};
    record.sector.sinks_m = record.sector.rises_m = 0;
    record.sector.own_leaf = false;
    return record;
}

static hx_status read_sector(hx_reader *reader, builder *work, size_t index)
{
    const hx_polygon *polygon = &work->layout.polygons.items[index];
    sector_record *record = &work->records.items[index];
    *record = polygon->parent >= 0 ? inherited(&work->records.items[polygon->parent])
                                   : record_of(hx_sector_defaults());
    record->sector.number = (int32_t)index;
    HX_TRY(hx_read_fields(reader, polygon->node, hx_sector_fields, record, &record->given));
    hx_sector *sector = &record->sector;
    if (polygon->parent < 0 && (record->given & HAS_CEILING) == 0) {
        sector->ceiling_m += sector->floor_m;
    }
    if (polygon->count > 0 && sector->ceiling_m < sector->floor_m) {
        return hx_reject(reader, polygon->node,
                         "the \"ceiling\" is below the \"floor\"; both are heights above zero");
    }
    sector->floor_material = (hx_material_id)record->ground;
    sector->ceiling_material = (hx_material_id)record->roof;
    work->sectors.items[index] = *sector;
    return hx_blame(reader, polygon->node,
                    hx_scene_check_sector(reader->scene, sector, reader->err));
}

static int largest_first(const void *first, const void *second)
{
    const hx_polygon *one = first, *other = second;
    return one->area != other->area ? (one->area < other->area) - (one->area > other->area)
                                    : one->node->index - other->node->index;
}

/* Parents come before what lies in them. */
static hx_status read_sectors(hx_reader *reader, builder *work)
{
    const size_t count = work->layout.polygons.count;
    hx_polygon *order = hx_arena_allocate(&reader->tree->arena, count, sizeof *order);
    if (order == NULL || !HX_RESERVE(NULL, work->records, count) ||
        !HX_RESERVE(NULL, work->sectors, count)) {
        return hx_fail_memory(reader->err);
    }
    for (size_t i = 0; i < count; i++) {
        order[i] = work->layout.polygons.items[i];
    }
    qsort(order, count, sizeof *order, largest_first);
    for (size_t i = 0; i < count; i++) {
        HX_TRY(read_sector(reader, work, (size_t)order[i].node->index));
    }
    work->sectors.count = count;
    return HX_OK;
}

static bool is_open(const builder *work, int32_t polygon)
{
    return polygon != HX_NO_POLYGON && !work->records.items[polygon].solid;
}

/* A wall is its own room's, unless it belongs to something solid or that stands in the room. */
static void add_side(const hx_scene *scene, const builder *work, const hx_seam *seam, int which,
                     hx_line *line)
{
    const int32_t here = seam->polygons[which], there = seam->polygons[1 - which];
    const sector_record *records = work->records.items;
    const bool is_theirs = there != HX_NO_POLYGON && (!seam->is_own[which] || records[there].solid);
    const hx_material_id wall = (hx_material_id)records[is_theirs ? there : here].wall;
    hx_line_side *side = &line->sides[which];
    side->sector = here;
    if (!is_open(work, there)) {
        side->middle = wall;
        return;
    }
    side->upper = side->lower = wall;
    for (int i = 0; i < 2; i++) {
        const sector_record *owner = &records[seam->polygons[i]];
        if (seam->is_own[i] && owner->fence != HX_AIR) {
            size_t count = 0;
            side->middle = (hx_material_id)owner->fence;
            side->middle_height_m = owner->fence_height_m;
            line->lower_unpegged = true;
            line->blocks_bodies =
                (hx_scene_materials(scene, &count)[owner->fence].blocks & HX_BLOCKS_BODIES) != 0;
        }
    }
}

static bool is_teleport(const builder *work, const hx_seam *seam, int which)
{
    return seam->is_own[which] &&
           (work->records.items[seam->polygons[which]].given & TELEPORTS) != 0;
}

static hx_status add_seam(hx_reader *reader, builder *work, hx_seam seam)
{
    if (!is_open(work, seam.polygons[HX_FRONT]) ||
        (is_teleport(work, &seam, HX_FRONT) && is_open(work, seam.polygons[HX_BACK]))) {
        seam = (hx_seam){seam.to,
                         seam.from,
                         {seam.polygons[1], seam.polygons[0]},
                         {seam.is_own[1], seam.is_own[0]}};
    }
    if (!is_open(work, seam.polygons[HX_FRONT])) {
        return HX_OK;
    }
    hx_line line = hx_line_defaults();
    line.number = (int32_t)work->lines.count;
    line.from_m[0] = seam.from.x * HX_CORNER_GRAIN;
    line.from_m[1] = seam.from.y * HX_CORNER_GRAIN;
    line.to_m[0] = seam.to.x * HX_CORNER_GRAIN;
    line.to_m[1] = seam.to.y * HX_CORNER_GRAIN;
    add_side(reader->scene, work, &seam, HX_FRONT, &line);
    if (is_open(work, seam.polygons[HX_BACK])) {
        add_side(reader->scene, work, &seam, HX_BACK, &line);
        line.teleports = is_teleport(work, &seam, HX_BACK);
        for (int axis = 0; axis < 2 && line.teleports; axis++) {
            line.arrival_m[axis] = work->records.items[seam.polygons[HX_BACK]].arrival_m[axis];
        }
    }
    const hx_node *owner =
        work->layout.polygons.items[seam.polygons[seam.is_own[HX_FRONT] ? HX_FRONT : HX_BACK]].node;
    HX_TRY(hx_blame(reader, owner,
                    hx_scene_check_line(reader->scene, &line, work->sectors.count, reader->err)));
    return HX_PUSH(NULL, work->lines, line) ? HX_OK : hx_fail_memory(reader->err);
}

static hx_status add_line(hx_reader *reader, const hx_node *node, void *context)
{
    builder *work = context;
    hx_line line;
    HX_TRY(hx_read_line(reader, node, work->sectors.count, &line));
    HX_TRY(hx_blame(reader, node,
                    hx_scene_check_line(reader->scene, &line, work->sectors.count, reader->err)));
    return HX_PUSH(NULL, work->lines, line) ? HX_OK : hx_fail_memory(reader->err);
}

static hx_status check_arrivals(hx_reader *reader, const builder *work)
{
    for (size_t i = 0; i < work->sectors.count; i++) {
        const sector_record *record = &work->records.items[i];
        if ((record->given & TELEPORTS) != 0 &&
            hx_scene_sector_at(reader->scene, record->arrival_m[0], record->arrival_m[1]) ==
                HX_NO_SECTOR) {
            return hx_reject(reader, hx_node_find(work->layout.polygons.items[i].node, "teleport"),
                             "this leads into rock; give a place that is in a sector");
        }
    }
    return HX_OK;
}

static hx_status build(hx_reader *reader, const hx_node *node, builder *work)
{
    HX_TRY(hx_read_each(reader, node, HX_NODE_LIST, read_polygon, work));
    if (work->layout.polygons.count == 0) {
        return hx_reject(reader, node, "\"sectors\" needs at least one sector");
    }
    HX_TRY(hx_join_polygons(reader, &work->layout));
    HX_TRY(read_sectors(reader, work));
    HX_TRY(hx_read_each(reader, work->listed_lines, HX_NODE_LIST, add_line, work));
    for (size_t i = 0; i < work->layout.seams.count; i++) {
        HX_TRY(add_seam(reader, work, work->layout.seams.items[i]));
    }
    const hx_sector_plan plan = {work->sectors.items, work->lines.items, work->sectors.count,
                                 work->lines.count};
    HX_TRY(hx_blame(reader, node, hx_scene_set_sectors(reader->scene, &plan, reader->err)));
    return check_arrivals(reader, work);
}

hx_status hx_read_sector_world(hx_reader *reader, const hx_node *node, const hx_node *lines)
{
    builder work = {.listed_lines = lines};
    const hx_status status = build(reader, node, &work);
    hx_polygon_layout_release(&work.layout);
    hx_release(NULL, work.records.items);
    hx_release(NULL, work.sectors.items);
    hx_release(NULL, work.lines.items);
    return status;
}

void hx_write_sector_world(hx_writer *writer)
{
    const hx_sector_plan plan = hx_scene_sectors(writer->scene);
    sector_record usual = record_of(hx_sector_defaults());
    hx_emit_open(&writer->out, "sectors", HX_BLOCK_LIST);
    for (size_t i = 0; i < plan.sector_count; i++) {
        const sector_record record = record_of(plan.sectors[i]);
        usual.sector.number = (int32_t)i;
        hx_emit_open(&writer->out, NULL, HX_FLOW_MAP);
        hx_write_fields(writer, hx_sector_fields, &record, &usual, HAS_CEILING);
        hx_emit_close(&writer->out);
    }
    hx_emit_close(&writer->out);
    hx_write_lines(writer);
}
