#include "formats/snap/polygons.h"

#include <stdlib.h>

#include "formats/text.h"
#include "render/base/fixed.h"

/* In grains. A corner this near an edge is on it, since few points of a slant have short decimals.
 */
enum { SLACK = 8, UNKNOWN = -2 };

/* An edge or a piece of one, running east, or else north. */
typedef struct edge {
    hx_corner from, to;
    int32_t polygon;
    int32_t side; /* that the polygon is on: 0 for the right */
    int64_t area; /* the polygon's */
} edge;

typedef struct cut {
    size_t edge;
    int64_t along;
    hx_corner at;
} cut;

typedef struct joiner {
    hx_reader *reader;
    hx_polygon_layout *layout;
    HX_ARRAY(edge) edges, pieces;
    HX_ARRAY(cut) cuts;
} joiner;

static int compare(int64_t one, int64_t other)
{
    return (one > other) - (one < other);
}

static int compare_corners(hx_corner one, hx_corner other)
{
    return one.x != other.x ? compare(one.x, other.x) : compare(one.y, other.y);
}

static int compare_places(const edge *one, const edge *other)
{
    const int order = compare_corners(one->from, other->from);
    return order != 0 ? order : compare_corners(one->to, other->to);
}

static int by_place_then_size(const void *first, const void *second)
{
    const edge *one = first, *other = second;
    const int order = compare_places(one, other);
    return order != 0                 ? order
           : one->area != other->area ? compare(one->area, other->area)
                                      : compare(one->polygon, other->polygon);
}

static int by_edge_then_distance(const void *first, const void *second)
{
    const cut *one = first, *other = second;
    return one->edge != other->edge     ? compare((int64_t)one->edge, (int64_t)other->edge)
           : one->along != other->along ? compare(one->along, other->along)
                                        : compare_corners(one->at, other->at);
}

/* Twice the area of the triangle: above zero if `point` is on the left. */
static int64_t turn(hx_corner from, hx_corner to, hx_corner point)
{
    return (int64_t)(to.x - from.x) * (point.y - from.y) -
           (int64_t)(to.y - from.y) * (point.x - from.x);
}

static int64_t along(const edge *line, hx_corner point)
{
    return (int64_t)(line->to.x - line->from.x) * (point.x - line->from.x) +
           (int64_t)(line->to.y - line->from.y) * (point.y - line->from.y);
}

/* -1, 1, or 0 for a point that is on the edge's line. */
static int side_of(const edge *line, hx_corner point)
{
    const int64_t slack = (int64_t)SLACK * hx_max(hx_abs(line->to.x - line->from.x),
                                                  hx_abs(line->to.y - line->from.y));
    const int64_t area = turn(line->from, line->to, point);
    return (area > slack) - (area < -slack);
}

static edge oriented(edge line)
{
    return compare_corners(line.from, line.to) < 0
               ? line
               : (edge){line.to, line.from, line.polygon, 1 - line.side, line.area};
}

static hx_status reject_pair(const joiner *work, int32_t one, int32_t other, const char *verb,
                             hx_corner near)
{
    const hx_node *later = work->layout->polygons.items[hx_max(one, other)].node;
    const hx_decimal x = hx_decimal_of(near.x, HX_ONE / HX_CORNER_GRAIN, 2);
    const hx_decimal y = hx_decimal_of(near.y, HX_ONE / HX_CORNER_GRAIN, 2);
    if (one == other) {
        return hx_reject(work->reader, later,
                         "this polygon %s itself near [%s, %s]; list its corners in order round it",
                         verb, x.text, y.text);
    }
    return hx_reject(work->reader, later,
                     "this polygon %s that of sector %d (counting from 0) near [%s, %s]; polygons "
                     "may share edges, or lie one inside another",
                     verb, hx_min(one, other), x.text, y.text);
}

static hx_status list_edges(joiner *work, int32_t index)
{
    hx_polygon *polygon = &work->layout->polygons.items[index];
    const hx_corner *corners = work->layout->corners.items + polygon->first;
    int64_t area = 0;
    polygon->low = polygon->high = corners[0];
    for (size_t i = 1; i < polygon->count; i++) {
        area += turn(corners[0], corners[i - 1], corners[i]);
        polygon->low =
            (hx_corner){hx_min(polygon->low.x, corners[i].x), hx_min(polygon->low.y, corners[i].y)};
        polygon->high = (hx_corner){hx_max(polygon->high.x, corners[i].x),
                                    hx_max(polygon->high.y, corners[i].y)};
    }
    polygon->area = llabs(area);
    if (area == 0) {
        return hx_reject(
            work->reader, polygon->node,
            "this polygon has no area, or crosses itself; list its corners in order round it");
    }
    for (size_t i = 0; i < polygon->count; i++) {
        const edge line = {corners[i], corners[(i + 1) % polygon->count], index, area > 0,
                           polygon->area};
        if (compare_corners(line.from, line.to) != 0 &&
            !HX_PUSH(NULL, work->edges, oriented(line))) {
            return hx_fail_memory(work->reader->err);
        }
    }
    return HX_OK;
}

static hx_status check_count(const joiner *work, size_t count, int32_t polygon)
{
    return count <= HX_MAX_LINES
               ? HX_OK
               : hx_fail_at(
                     work->reader->err, HX_ERROR_LIMIT,
                     hx_tree_source(work->reader->tree, work->layout->polygons.items[polygon].node),
                     "the polygons cut one another's edges at over %d places", HX_MAX_LINES);
}

/* Cuts an edge where another's ends lie on it. `straddles` says whether they are to either side. */
static hx_status cut_at_ends(joiner *work, size_t index, const edge *other, bool *straddles)
{
    const edge *line = &work->edges.items[index];
    const hx_corner ends[2] = {other->from, other->to};
    int sides[2];
    for (int i = 0; i < 2; i++) {
        const cut made = {index, along(line, ends[i]), ends[i]};
        sides[i] = side_of(line, ends[i]);
        if (sides[i] == 0 && made.along > 0 && made.along < along(line, line->to) &&
            line->polygon != other->polygon && !HX_PUSH(NULL, work->cuts, made)) {
            return hx_fail_memory(work->reader->err);
        }
    }
    *straddles = sides[0] * sides[1] < 0;
    return check_count(work, work->cuts.count, line->polygon);
}

static hx_status meet(joiner *work, size_t first, size_t second)
{
    const edge *one = &work->edges.items[first], *other = &work->edges.items[second];
    bool straddles[2] = {false, false};
    HX_TRY(cut_at_ends(work, first, other, &straddles[0]));
    HX_TRY(cut_at_ends(work, second, one, &straddles[1]));
    if (!straddles[0] || !straddles[1]) {
        return HX_OK;
    }
    const int64_t before = llabs(turn(other->from, other->to, one->from));
    const hx_fixed share =
        (hx_fixed)(before * HX_ONE / (before + llabs(turn(other->from, other->to, one->to))));
    return reject_pair(work, one->polygon, other->polygon, "crosses",
                       (hx_corner){hx_lerp(one->from.x, one->to.x, share),
                                   hx_lerp(one->from.y, one->to.y, share)});
}

/* A sweep from west to east. */
static hx_status find_cuts(joiner *work)
{
    const edge *edges = work->edges.items;
    qsort(work->edges.items, work->edges.count, sizeof *edges, by_place_then_size);
    for (size_t i = 0; i < work->edges.count; i++) {
        const int32_t south = hx_min(edges[i].from.y, edges[i].to.y) - SLACK;
        const int32_t north = hx_max(edges[i].from.y, edges[i].to.y) + SLACK;
        for (size_t j = i + 1; j < work->edges.count && edges[j].from.x <= edges[i].to.x + SLACK;
             j++) {
            if (hx_min(edges[j].from.y, edges[j].to.y) <= north &&
                hx_max(edges[j].from.y, edges[j].to.y) >= south) {
                HX_TRY(meet(work, i, j));
            }
        }
    }
    return HX_OK;
}

static bool cut_into_pieces(joiner *work)
{
    if (work->cuts.count > 0) {
        qsort(work->cuts.items, work->cuts.count, sizeof(cut), by_edge_then_distance);
    }
    for (size_t i = 0, next = 0; i < work->edges.count; i++) {
        edge piece = work->edges.items[i];
        for (bool is_last = false; !is_last; piece.from = piece.to) {
            is_last = next == work->cuts.count || work->cuts.items[next].edge != i;
            piece.to = is_last ? work->edges.items[i].to : work->cuts.items[next++].at;
            if (compare_corners(piece.from, piece.to) != 0 &&
                !HX_PUSH(NULL, work->pieces, oriented(piece))) {
                return false;
            }
        }
    }
    return true;
}

/* The point's coordinates are doubled. */
static bool holds(const hx_polygon_layout *layout, const hx_polygon *polygon, hx_corner point)
{
    if (point.x < 2 * polygon->low.x || point.x > 2 * polygon->high.x ||
        point.y < 2 * polygon->low.y || point.y > 2 * polygon->high.y) {
        return false;
    }
    const hx_corner *corners = layout->corners.items + polygon->first;
    bool is_inside = false;
    for (size_t i = 0, last = polygon->count - 1; i < polygon->count; last = i++) {
        const hx_corner from = {2 * corners[last].x, 2 * corners[last].y};
        const hx_corner to = {2 * corners[i].x, 2 * corners[i].y};
        is_inside ^= (from.y > point.y) != (to.y > point.y) &&
                     (turn(from, to, point) > 0) == (to.y > from.y);
    }
    return is_inside;
}

/* The smallest polygon that holds some equal pieces, which are in order of size, and owns none. */
static int32_t polygon_round(const hx_polygon_layout *layout, const edge *pieces, size_t count)
{
    const hx_corner middle = {pieces->from.x + pieces->to.x, pieces->from.y + pieces->to.y};
    const hx_polygon *polygons = layout->polygons.items;
    int32_t found = HX_NO_POLYGON;
    for (int32_t i = 0; i < (int32_t)layout->polygons.count; i++) {
        if (polygons[i].count == 0 || (found >= 0 && polygons[i].area >= polygons[found].area)) {
            continue;
        }
        size_t owner = 0;
        while (owner < count && pieces[owner].polygon != i) {
            owner++;
        }
        found = owner == count && holds(layout, &polygons[i], middle) ? i : found;
    }
    return found;
}

/* A polygon that has another parent at each of two places overlaps one of them. */
static hx_status adopt(const joiner *work, const edge *piece, int32_t parent)
{
    hx_polygon *polygons = work->layout->polygons.items;
    hx_polygon *child = &polygons[piece->polygon];
    const int32_t before = child->parent;
    child->parent = parent;
    if (parent >= 0 && polygons[parent].area <= child->area) {
        return reject_pair(work, piece->polygon, parent, "overlaps", piece->from);
    }
    if (before == UNKNOWN || before == parent) {
        return HX_OK;
    }
    const bool blames_new =
        before < 0 || (parent >= 0 && polygons[parent].area < polygons[before].area);
    return reject_pair(work, piece->polygon, blames_new ? parent : before, "overlaps", piece->from);
}

static hx_status add_seam(const joiner *work, const edge *pieces, size_t count)
{
    const int32_t round = polygon_round(work->layout, pieces, count);
    hx_seam seam = {pieces->from, pieces->to, {round, round}, {false, false}};
    for (size_t i = count; i-- > 0;) {
        HX_TRY(adopt(work, &pieces[i], seam.polygons[pieces[i].side]));
        seam.polygons[pieces[i].side] = pieces[i].polygon;
        seam.is_own[pieces[i].side] = true;
    }
    return HX_PUSH(NULL, work->layout->seams, seam) ? HX_OK : hx_fail_memory(work->reader->err);
}

static hx_status join(joiner *work)
{
    for (int32_t i = 0; i < (int32_t)work->layout->polygons.count; i++) {
        hx_polygon *polygon = &work->layout->polygons.items[i];
        polygon->parent = polygon->count > 0 ? UNKNOWN : HX_NO_POLYGON;
        HX_TRY(polygon->count > 0 ? list_edges(work, i) : HX_OK);
    }
    if (work->edges.count == 0) {
        return HX_OK;
    }
    HX_TRY(find_cuts(work));
    if (!cut_into_pieces(work) || work->pieces.items == NULL) {
        return hx_fail_memory(work->reader->err);
    }
    const edge *pieces = work->pieces.items;
    qsort(work->pieces.items, work->pieces.count, sizeof *pieces, by_place_then_size);
    for (size_t first = 0, end = 0; first < work->pieces.count; first = end) {
        while (end < work->pieces.count && compare_places(&pieces[first], &pieces[end]) == 0) {
            end++;
        }
        HX_TRY(add_seam(work, pieces + first, end - first));
    }
    return HX_OK;
}

hx_status hx_join_polygons(hx_reader *reader, hx_polygon_layout *layout)
{
    joiner work = {.reader = reader, .layout = layout};
    const hx_status status = join(&work);
    hx_release(NULL, work.edges.items);
    hx_release(NULL, work.pieces.items);
    hx_release(NULL, work.cuts.items);
    return status;
}

void hx_polygon_layout_release(hx_polygon_layout *layout)
{
    hx_release(NULL, layout->corners.items);
    hx_release(NULL, layout->polygons.items);
    hx_release(NULL, layout->seams.items);
}
