/* Chambers and corridors on the map. Each chamber keeps clear of its plot's edges, along which
 * corridors may turn, and covers its plot's middle, so that a straight one always fits. */
#include <string.h>

#include "render/base/memory.h"
#include "render/level/generate/plan.h"

enum {
    NARROWEST = 7,
    WIDEST = 11,
    MARGIN = 1,        /* of wall, on each side */
    MOST_PLOTS = 128,  /* along a side of the lattice */
    DOOR_INSET = 2,    /* from a corner */
    SHORTEST_BEND = 5, /* the least gap in which a corridor can turn */
    LONGEST_UNLIT = 4,
};
_Static_assert((MOST_PLOTS - 3) * (MOST_PLOTS - 3) > HX_MOST_ROOMS, "the lattice must fit");

/* Neighbouring plots share their edge. */
typedef struct lattice {
    int32_t edges[2][MOST_PLOTS];
} lattice;

static void place_chamber(hx_dungeon_plan *plan, const lattice *plots, int32_t index)
{
    hx_chamber *chamber = &plan->chambers[index];
    const hx_square plot = {{index % plan->across, index / plan->across}};
    for (int axis = 0; axis < 2; axis++) {
        const int32_t low = plots->edges[axis][plot.axis[axis]] + 1 + MARGIN;
        const int32_t room = plots->edges[axis][plot.axis[axis] + 1] - MARGIN - low;
        const int32_t least = index == plan->start ? hx_min(room, NARROWEST + 2) : NARROWEST;
        /* An odd size has a middle row, on which furniture can be centred. */
        const int32_t size = (hx_roll(plan, least, hx_min(room, WIDEST) + 1) - 1) | 1;
        const int32_t fitted = size > room ? size - 2 : size;
        chamber->from.axis[axis] = low + hx_roll(plan, 0, room - fitted);
        chamber->to.axis[axis] = chamber->from.axis[axis] + fitted - 1;
    }
    for (int32_t y = chamber->from.y; y <= chamber->to.y; y++) {
        for (int32_t x = chamber->from.x; x <= chamber->to.x; x++) {
            *hx_map_at(plan, x, y) = HX_MAP_FLOOR;
        }
    }
}

/* A corridor from one chamber to the next along `axis`. */
typedef struct corridor {
    hx_chamber *ends[2];
    int axis;
    int32_t rows[2]; /* where it leaves each, across the axis */
    int32_t bend;    /* along the axis */
} corridor;

static char *square_of(const hx_dungeon_plan *plan, int axis, int32_t along, int32_t across)
{
    return axis == 0 ? hx_map_at(plan, along, across) : hx_map_at(plan, across, along);
}

static void add_vantage(const corridor *way, int end)
{
    hx_chamber *chamber = way->ends[end];
    hx_vantage *vantage = &chamber->vantages[chamber->vantage_count++];
    vantage->square.axis[way->axis] = (end == 0 ? chamber->to : chamber->from).axis[way->axis];
    vantage->square.axis[1 - way->axis] = way->rows[end];
    vantage->facing.axis[way->axis] = 2 * end - 1;
}

static void dig_corridor(hx_dungeon_plan *plan, const corridor *way)
{
    const int axis = way->axis;
    const int32_t mouths[2] = {way->ends[0]->to.axis[axis] + 1, way->ends[1]->from.axis[axis] - 1};
    for (int32_t along = mouths[0]; along <= mouths[1]; along++) {
        *square_of(plan, axis, along, way->rows[along > way->bend]) = HX_MAP_FLOOR;
    }
    for (int32_t across = hx_min(way->rows[0], way->rows[1]);
         across <= hx_max(way->rows[0], way->rows[1]); across++) {
        *square_of(plan, axis, way->bend, across) = HX_MAP_FLOOR;
    }
    if (mouths[1] - mouths[0] >= LONGEST_UNLIT) {
        *square_of(plan, axis, way->bend, way->rows[0]) = HX_MAP_TORCH;
    }
    const int32_t wards[2] = {way->ends[0]->ward, way->ends[1]->ward};
    const hx_chamber *start = &plan->chambers[plan->start];
    if (wards[0] != wards[1]) {
        const int near = wards[1] < wards[0];
        *square_of(plan, axis, mouths[near], way->rows[near]) =
            (char)(HX_MAP_FIRST_LOCK + wards[1 - near] - 1);
    } else if (way->ends[0] == start || way->ends[1] == start) {
        const int end = way->ends[1] == start;
        *square_of(plan, axis, mouths[end], way->rows[end]) = HX_MAP_ARCH;
    } else if (!hx_one_in(plan, 5)) {
        const int end = hx_roll(plan, 0, 1);
        *square_of(plan, axis, mouths[end], way->rows[end]) =
            hx_one_in(plan, 4) ? HX_MAP_ARCH : HX_MAP_DOOR;
    }
    add_vantage(way, 0);
    add_vantage(way, 1);
}

static void join(hx_dungeon_plan *plan, const lattice *plots, int32_t index, int axis)
{
    const hx_square plot = {{index % plan->across, index / plan->across}};
    corridor way = {
        .ends = {&plan->chambers[index], &plan->chambers[index + (axis == 0 ? 1 : plan->across)]},
        .axis = axis,
        .bend = plots->edges[axis][plot.axis[axis] + 1]};
    int32_t lows[2];
    int32_t highs[2];
    for (int end = 0; end < 2; end++) {
        lows[end] = way.ends[end]->from.axis[1 - axis] + DOOR_INSET;
        highs[end] = way.ends[end]->to.axis[1 - axis] - DOOR_INSET;
        way.rows[end] = hx_roll(plan, lows[end], highs[end]);
    }
    const int32_t low = hx_max(lows[0], lows[1]);
    const int32_t high = hx_min(highs[0], highs[1]);
    const int32_t gap = way.ends[1]->from.axis[axis] - way.ends[0]->to.axis[axis] - 1;
    if (way.ends[0]->ways[axis] > 1) {
        /* Two side by side, as far apart as the wall that the chambers share allows. */
        const int32_t spread = low <= high ? DOOR_INSET - 1 : DOOR_INSET;
        way.rows[0] = way.rows[1] = low - spread;
        dig_corridor(plan, &way);
        way.rows[0] = way.rows[1] = high + spread;
    } else if (low <= high && (gap < SHORTEST_BEND || hx_abs(way.rows[0] - way.rows[1]) < 2)) {
        way.rows[0] = way.rows[1] = hx_roll(plan, low, high);
    }
    dig_corridor(plan, &way);
}

static void build_walls(const hx_dungeon_plan *plan)
{
    for (int32_t y = 1; y < plan->size.y - 1; y++) {
        for (int32_t x = 1; x < plan->size.x - 1; x++) {
            const char here = *hx_map_at(plan, x, y);
            for (int32_t i = 0; i < 9 && here != HX_MAP_OUTSIDE && here != HX_MAP_WALL; i++) {
                char *beside = hx_map_at(plan, x + i % 3 - 1, y + i / 3 - 1);
                if (*beside == HX_MAP_OUTSIDE) {
                    *beside = HX_MAP_WALL;
                }
            }
        }
    }
}

bool hx_dungeon_dig(hx_dungeon_plan *plan)
{
    const hx_square counts = {{plan->across, (plan->count + plan->across - 1) / plan->across}};
    lattice plots = {{{-1}, {-1}}};
    for (int axis = 0; axis < 2; axis++) {
        int32_t *edges = plots.edges[axis];
        for (int32_t i = 0; i < counts.axis[axis]; i++) {
            edges[i + 1] = edges[i] + 1 + 2 * MARGIN + hx_roll(plan, NARROWEST + 2, WIDEST);
        }
        plan->size.axis[axis] = edges[counts.axis[axis]];
    }
    const size_t area = (size_t)plan->size.x * (size_t)plan->size.y;
    plan->map = hx_allocate(plan->allocator, area, 1);
    if (plan->map == NULL) {
        return false;
    }
    memset(plan->map, HX_MAP_OUTSIDE, area);
    for (int32_t i = 0; i < plan->count; i++) {
        place_chamber(plan, &plots, i);
    }
    for (int32_t i = 0; i < 2 * plan->count; i++) {
        if (plan->chambers[i / 2].ways[i % 2] > 0) {
            join(plan, &plots, i / 2, i % 2);
        }
    }
    build_walls(plan);
    return true;
}
