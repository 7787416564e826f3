#include "formats/import/tiled/footprint.h"

#include <stdlib.h>
#include <string.h>

#include "formats/text.h"
#include "render/base/fixed.h"

enum { ELLIPSE_SIDES = 16, LONGEST_NUMBER = 40 };
/* In Q16 cells and Q16 pixels, so that products fit in 64 bits. */
#define FARTHEST_CELL (INT32_MAX / 2)
#define FARTHEST_PIXEL ((int64_t)1 << 44)

typedef struct tracer {
    hx_footprint *outline;
    hx_error *err;
    hx_tiled_point anchor, cell;
    int64_t cos, sin;
} tracer;

static int64_t in_cells(int64_t pixels, int64_t cell)
{
    pixels = pixels < -FARTHEST_PIXEL ? -FARTHEST_PIXEL : pixels;
    pixels = pixels > FARTHEST_PIXEL ? FARTHEST_PIXEL : pixels;
    return hx_clamp_wide(hx_floor_divide(pixels * HX_ONE, cell), -FARTHEST_CELL, FARTHEST_CELL);
}

static hx_status add_point(const tracer *pen, int64_t x, int64_t y)
{
    hx_footprint *outline = pen->outline;
    const hx_tiled_point at = {
        in_cells(pen->anchor.x + ((x * pen->cos - y * pen->sin) >> 16), pen->cell.x),
        in_cells(pen->anchor.y + ((x * pen->sin + y * pen->cos) >> 16), pen->cell.y)};
    const bool first = outline->points.count == 0;
    outline->least.x = first || at.x < outline->least.x ? at.x : outline->least.x;
    outline->least.y = first || at.y < outline->least.y ? at.y : outline->least.y;
    outline->most.x = first || at.x > outline->most.x ? at.x : outline->most.x;
    outline->most.y = first || at.y > outline->most.y ? at.y : outline->most.y;
    return HX_PUSH(NULL, outline->points, at) ? HX_OK : hx_fail_memory(pen->err);
}

static bool take_number(const char **text, int64_t *value)
{
    char number[LONGEST_NUMBER + 1] = "";
    const size_t size = strcspn(*text, ", \t\r\n");
    memcpy(number, *text, size <= LONGEST_NUMBER ? size : 0);
    *text += size + strspn(*text + size, ", \t\r\n");
    return hx_parse_decimal(number, HX_ONE, value) && llabs(*value) < FARTHEST_PIXEL;
}

static hx_status trace_points(const tracer *pen, hx_element shape)
{
    hx_tiled_point at = {0};
    const char *text = hx_element_text(shape, "points");
    for (text += strspn(text, " "); *text != '\0';) {
        if (!take_number(&text, &at.x) || !take_number(&text, &at.y)) {
            return hx_element_fail(pen->err, HX_ERROR_INVALID, shape,
                                   "\"points\" is a list of pairs, as in \"0,0 16,8\"");
        }
        HX_TRY(add_point(pen, at.x, at.y));
    }
    for (const hx_node *item = hx_element_is_xml(shape) ? NULL : shape.node->first; item != NULL;
         item = item->next) {
        HX_TRY(hx_element_fixed((hx_element){shape.tree, item}, "x", &at.x, pen->err));
        HX_TRY(hx_element_fixed((hx_element){shape.tree, item}, "y", &at.y, pen->err));
        HX_TRY(add_point(pen, at.x, at.y));
    }
    return pen->outline->points.count > 0 ? HX_OK : add_point(pen, 0, 0);
}

/* A tile hangs from its bottom left corner, unless its tileset names another place. */
static hx_tiled_point middle_of(const hx_tiled_map *map, const hx_tiled_object *object,
                                hx_tiled_point size)
{
    if (object->tile == HX_NO_TILE) {
        return (hx_tiled_point){size.x / 2, size.y / 2};
    }
    static const char *const alignments[] = {"topleft",     "top",   "topright",   "left",
                                             "center",      "right", "bottomleft", "bottom",
                                             "bottomright", NULL};
    const int32_t set = map->tiles.items[object->tile].set;
    int32_t place = set >= 0 ? hx_find_word(alignments, map->sets.items[set].alignment) : -1;
    place = place >= 0 ? place : hx_find_word(alignments, "bottomleft");
    return (hx_tiled_point){size.x * (1 - place % 3) / 2, size.y * (1 - place / 3) / 2};
}

static hx_status trace_box(const tracer *pen, const hx_tiled_map *map,
                           const hx_tiled_object *object)
{
    const int64_t tiles = object->tile != HX_NO_TILE ? HX_ONE : 0;
    hx_tiled_point size = {tiles * map->tile_width, tiles * map->tile_height};
    HX_TRY(hx_element_fixed(hx_object_holder(object, "width"), "width", &size.x, pen->err));
    HX_TRY(hx_element_fixed(hx_object_holder(object, "height"), "height", &size.y, pen->err));
    const hx_tiled_point middle = middle_of(map, object, size);
    if (size.x == 0 && size.y == 0) {
        pen->outline->is_open = true;
        return add_point(pen, 0, 0);
    }
    const hx_tiled_point half = {(size.x > pen->cell.x ? size.x : pen->cell.x) / 2,
                                 (size.y > pen->cell.y ? size.y : pen->cell.y) / 2};
    const hx_element holder = hx_object_holder(object, "ellipse");
    const bool is_round = hx_element_child(holder, "ellipse").node != NULL &&
                          hx_element_flag(holder, "ellipse", true) &&
                          (size.x > 2 * pen->cell.x || size.y > 2 * pen->cell.y);
    for (uint32_t i = 0; i < (is_round ? ELLIPSE_SIDES : 4); i++) {
        const hx_angle angle = i * (HX_QUARTER_TURN / (ELLIPSE_SIDES / 4));
        const int64_t x = is_round ? hx_cos(angle) : (i == 1 || i == 2 ? HX_ONE : -HX_ONE);
        const int64_t y = is_round ? hx_sin(angle) : (i >= 2 ? HX_ONE : -HX_ONE);
        HX_TRY(add_point(pen, middle.x + (half.x * x >> 16), middle.y + (half.y * y >> 16)));
    }
    return HX_OK;
}

hx_status hx_footprint_trace(hx_footprint *outline, hx_tiled_map *map,
                             const hx_tiled_object *object, hx_tiled_point origin,
                             hx_tiled_point cell)
{
    hx_tiled_point at = {0};
    int64_t degrees = 0;
    HX_TRY(hx_element_fixed(object->element, "x", &at.x, map->err));
    HX_TRY(hx_element_fixed(object->element, "y", &at.y, map->err));
    HX_TRY(hx_element_fixed(hx_object_holder(object, "rotation"), "rotation", &degrees, map->err));
    const hx_angle turn = hx_angle_from_degrees((hx_fixed)(degrees % ((int64_t)360 * HX_ONE)));
    const tracer pen = {outline, map->err,     {origin.x + at.x, origin.y + at.y},
                        cell,    hx_cos(turn), hx_sin(turn)};
    const hx_element line = hx_element_child(hx_object_holder(object, "polyline"), "polyline");
    const hx_element polygon = hx_element_child(hx_object_holder(object, "polygon"), "polygon");
    outline->points.count = 0;
    outline->is_open = line.node != NULL;
    if (line.node != NULL || polygon.node != NULL) {
        return trace_points(&pen, line.node != NULL ? line : polygon);
    }
    return trace_box(&pen, map, object);
}

typedef struct painter {
    hx_tiled_map *map;
    hx_element blamed;
    hx_tile_area area;
    hx_cell_visitor *visit;
    void *context;
} painter;

static hx_status paint_run(const painter *brush, int64_t y, int64_t from, int64_t to)
{
    const hx_tile_area area = brush->area;
    const int32_t first = hx_clamp_wide(from, area.left, area.right);
    const int32_t end =
        y >= area.top && y < area.bottom ? hx_clamp_wide(to, first, area.right) : first;
    HX_TRY(hx_tiled_charge(brush->map, brush->blamed, 1 + end - first));
    for (int32_t x = first; x < end; x++) {
        HX_TRY(brush->visit(brush->context, x, (int32_t)y));
    }
    return HX_OK;
}

/* Its cells meet side to side, so that nothing slips through at a corner. */
static hx_status paint_line(const painter *brush, hx_tiled_point from, hx_tiled_point to)
{
    const int64_t steps = (llabs(to.x - from.x) + llabs(to.y - from.y)) / HX_ONE + 1;
    int64_t last_x = from.x >> 16;
    for (int64_t step = 0; step <= steps; step++) {
        const int64_t x = (from.x + (to.x - from.x) * step / steps) >> 16;
        const int64_t y = (from.y + (to.y - from.y) * step / steps) >> 16;
        HX_TRY(paint_run(brush, y, x < last_x ? x : last_x, (x < last_x ? last_x : x) + 1));
        last_x = x;
    }
    return HX_OK;
}

static int compare_crossings(const void *first, const void *second)
{
    const int64_t one = *(const int64_t *)first, other = *(const int64_t *)second;
    return (one > other) - (one < other);
}

/* The first cell whose centre is at or past a place. */
static int64_t cell_from(int64_t place)
{
    return (place + HX_ONE / 2 - 1) >> 16;
}

static hx_status paint_row(const painter *brush, hx_footprint *outline, int32_t row)
{
    const hx_tiled_point *points = outline->points.items;
    const int64_t y = (int64_t)row * HX_ONE + HX_ONE / 2;
    int64_t *crossings = outline->crossings.items;
    size_t count = 0;
    HX_TRY(hx_tiled_charge(brush->map, brush->blamed, (int64_t)outline->points.count));
    for (size_t i = 0; i < outline->points.count; i++) {
        const hx_tiled_point one = points[i], other = points[(i + 1) % outline->points.count];
        if ((one.y <= y) != (other.y <= y)) {
            crossings[count++] = one.x + (other.x - one.x) * (y - one.y) / (other.y - one.y);
        }
    }
    qsort(crossings, count, sizeof *crossings, compare_crossings);
    for (size_t i = 0; i + 1 < count; i += 2) {
        HX_TRY(paint_run(brush, row, cell_from(crossings[i]), cell_from(crossings[i + 1])));
    }
    return HX_OK;
}

hx_status hx_footprint_fill(hx_footprint *outline, hx_tiled_map *map, hx_element blamed,
                            hx_tile_area area, hx_cell_visitor *visit, void *context)
{
    const painter brush = {map, blamed, area, visit, context};
    const hx_tiled_point *points = outline->points.items;
    if (outline->is_open) {
        for (size_t i = 0; i < outline->points.count; i++) {
            HX_TRY(paint_line(&brush, points[i > 0 ? i - 1 : 0], points[i]));
        }
        return HX_OK;
    }
    if (!HX_RESERVE(NULL, outline->crossings, outline->points.count)) {
        return hx_fail_memory(map->err);
    }
    const int32_t end = hx_clamp_wide(cell_from(outline->most.y), area.top, area.bottom);
    for (int32_t row = hx_clamp_wide(cell_from(outline->least.y), area.top, end); row < end;
         row++) {
        HX_TRY(paint_row(&brush, outline, row));
    }
    return HX_OK;
}

void hx_footprint_release(hx_footprint *outline)
{
    hx_release(NULL, outline->points.items);
    hx_release(NULL, outline->crossings.items);
}
