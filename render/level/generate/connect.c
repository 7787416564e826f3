/* Which chambers are joined, and where the keys and the exit go. Chambers are put in wards in the
 * order that they are dug. A way between two wards has the later one's lock, whose key lies in the
 * ward before that, so every dungeon can be won. */
#include "render/base/memory.h"
#include "render/level/generate/plan.h"

enum { CHAMBERS_A_LOCK = 8, SIDES = 4 };

/* Sides 0 and 1 are east and north, and 2 and 3 their opposites. -1 if there is none. */
static int32_t neighbour(const hx_dungeon_plan *plan, int32_t index, int32_t side)
{
    const int32_t column = index % plan->across;
    const int32_t others[SIDES] = {column + 1 < plan->across ? index + 1 : -1, index + plan->across,
                                   column > 0 ? index - 1 : -1, index - plan->across};
    return others[side] >= 0 && others[side] < plan->count ? others[side] : -1;
}

static int32_t *ways_to(const hx_dungeon_plan *plan, int32_t index, int32_t side)
{
    return &plan->chambers[side < 2 ? index : neighbour(plan, index, side)].ways[side % 2];
}

static int32_t side_to_dig(hx_dungeon_plan *plan, int32_t index)
{
    int32_t chosen = -1;
    for (int32_t side = 0, choices = 0; side < SIDES; side++) {
        const int32_t other = neighbour(plan, index, side);
        if (other >= 0 && plan->chambers[other].depth == 0 && hx_one_in(plan, ++choices)) {
            chosen = side;
        }
    }
    return chosen;
}

/* Digs on from the newest chamber, and now and then from an older one, which makes branches. The
 * start is left with one way out. */
static void dig_tree(hx_dungeon_plan *plan, int32_t *open)
{
    int32_t open_count = 1;
    open[0] = plan->start;
    plan->chambers[plan->start].depth = 1;
    for (int32_t dug = 1; dug < plan->count;) {
        const int32_t place = hx_one_in(plan, 4)
                                  ? hx_roll(plan, hx_max(open_count - 4, 0), open_count - 1)
                                  : open_count - 1;
        const int32_t from = open[place];
        const int32_t side = side_to_dig(plan, from);
        if (side < 0 || from == plan->start) {
            open[place] = open[--open_count];
        }
        if (side >= 0) {
            const int32_t next = open[open_count++] = neighbour(plan, from, side);
            *ways_to(plan, from, side) = 1;
            plan->chambers[next].depth = plan->chambers[from].depth + 1;
            plan->chambers[next].ward = dug++ * (plan->locks + 1) / plan->count;
        }
    }
}

/* Gives a dead end a second way in, and other chambers a loop now and then. */
static void add_loop(hx_dungeon_plan *plan, int32_t index)
{
    int32_t ways = 0;
    int32_t best = -1;
    int32_t best_merit = -1;
    for (int32_t side = 0; side < SIDES; side++) {
        const int32_t other = neighbour(plan, index, side);
        if (other < 0) {
            continue;
        }
        ways += *ways_to(plan, index, side);
        const bool is_new = *ways_to(plan, index, side) == 0;
        const bool is_free = plan->chambers[other].ward == plan->chambers[index].ward;
        const int32_t merit = 8 * is_new + 4 * is_free + hx_roll(plan, 0, 3);
        if (other != plan->start && merit > best_merit) {
            best = side;
            best_merit = merit;
        }
    }
    if (ways < 2 || (best_merit >= 12 && hx_one_in(plan, 8))) {
        ++*ways_to(plan, index, best);
    }
}

static void hide_prizes(hx_dungeon_plan *plan)
{
    hx_chamber *deepest[HX_MOST_DUNGEON_LOCKS + 1] = {0};
    for (int32_t i = 0; i < plan->count; i++) {
        hx_chamber *chamber = &plan->chambers[i];
        hx_chamber **known = &deepest[chamber->ward];
        if (*known != NULL && (*known)->depth >= chamber->depth) {
            continue;
        }
        if (*known != NULL) {
            (*known)->prize = 0;
        }
        *known = chamber;
        chamber->prize =
            (char)(chamber->ward < plan->locks ? HX_MAP_FIRST_KEY + chamber->ward : '>');
    }
}

bool hx_dungeon_connect(hx_dungeon_plan *plan)
{
    plan->across = (int32_t)hx_sqrt((uint64_t)plan->count);
    plan->locks = hx_min(1 + plan->count / CHAMBERS_A_LOCK, HX_MOST_DUNGEON_LOCKS);
    plan->start = hx_one_in(plan, 2) ? 0 : plan->across - 1;
    plan->chambers = hx_allocate(plan->allocator, (size_t)plan->count, sizeof *plan->chambers);
    int32_t *open = hx_allocate(plan->allocator, (size_t)plan->count, sizeof *open);
    const bool done = plan->chambers != NULL && open != NULL;
    if (done) {
        dig_tree(plan, open);
        for (int32_t i = 0; i < plan->count; i++) {
            if (i != plan->start) {
                add_loop(plan, i);
            }
        }
        hide_prizes(plan);
    }
    hx_release(plan->allocator, open);
    return done;
}
