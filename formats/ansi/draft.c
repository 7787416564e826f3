#include "formats/ansi/draft.h"

#include <string.h>

enum {
    MOVE_BYTES = 4,
    SURVIVORS = HX_DRAFT_WAYS - 3, /* the rest are new pens, which have yet to earn their cost */
    INEXACT = 64,                  /* so that at the lowest price every cell is put right */
    UNKNOWN = 1 << 30,             /* a cell that a slide has emptied must be drawn */
    STALE_HALVES = 3, /* what is left over looks like noise, and is worse than it measures */
    THING_WEIGHT = 4,
    WORD_WEIGHT = 64,
};

/* One way of drawing the row so far. */
typedef struct way {
    int64_t cost;
    hx_cell_color fg, bg;
    bool skipping; /* the move past the skipped cells is paid for already */
    hx_draft_choice choice;
} way;

typedef struct ways {
    way items[HX_DRAFT_WAYS];
    int32_t count;
} ways;

typedef struct target {
    hx_cell cell;
    hx_look look;
    int32_t ink, weight;
} target;

static target target_of(const hx_drafter *drafter, hx_cell cell, hx_owner owner)
{
    target made = {cell, hx_look_of(&drafter->roots, cell, hx_ink_of(cell)), hx_ink_of(cell), 1};
    if (made.look.strokes > 0 && HX_OWNER_KIND(owner) != HX_OWNER_MATERIAL) {
        made.weight = WORD_WEIGHT;
    } else if (HX_OWNER_KIND(owner) == HX_OWNER_THING) {
        made.weight = THING_WEIGHT;
    }
    return made;
}

static int64_t harm(const hx_drafter *drafter, const target *goal, hx_cell cell, int32_t ink)
{
    if (memcmp(&cell, &goal->cell, sizeof cell) == 0) {
        return 0;
    }
    const hx_look look = hx_look_of(&drafter->roots, cell, ink);
    return INEXACT + (int64_t)goal->weight * hx_unlikeness(&goal->look, &look);
}

static int64_t glyph_cost(const hx_drafter *drafter, uint16_t glyph)
{
    return drafter->price * (glyph < 0x80 ? 1 : 3);
}

static int64_t pen_cost(const hx_drafter *drafter, const way *from, hx_cell_color fg,
                        hx_cell_color bg)
{
    static const int32_t color_bytes[] = {
        [HX_COLOR_TRUE] = 16, [HX_COLOR_256] = 9, [HX_COLOR_16] = 3, [HX_COLOR_NONE] = 0};
    const int32_t changes = (from->fg != fg) + (from->bg != bg);
    return changes == 0 ? 0 : drafter->price * (2 + changes * color_bytes[drafter->depth]);
}

/* The number of quarters of the cell that should be in the pen's foreground. */
static int32_t best_quarters(const target *goal, hx_cell_color fg, hx_cell_color bg)
{
    int32_t reach = 0, wanted = 0;
    for (int i = 0; i < 3; i++) {
        const int32_t ground = hx_channel_of(bg, i) * hx_channel_of(bg, i);
        reach += hx_channel_weight(i) * (hx_channel_of(fg, i) * hx_channel_of(fg, i) - ground);
        wanted += hx_channel_weight(i) * (goal->look.upper[i] * goal->look.lower[i] - ground);
    }
    return reach == 0 ? 0 : hx_clamp((8 * wanted / reach + 1) / 2, 0, 4);
}

static hx_cell shade(int32_t quarters, hx_cell_color fg, hx_cell_color bg)
{
    const hx_cell_color flat = quarters == 0 ? bg : fg;
    return quarters % 4 == 0 ? (hx_cell){flat, flat, ' ', 0}
                             : (hx_cell){fg, bg, (uint16_t)(u'░' + quarters - 1), 0};
}

/* Goes on from a way with the best glyph that a pen has to offer. */
static way paint(const hx_drafter *drafter, const target *goal, const ways *last, int32_t before,
                 hx_cell_color fg, hx_cell_color bg)
{
    const int32_t quarters = drafter->has_blocks ? best_quarters(goal, fg, bg) : 0;
    hx_cell cell = shade(quarters, fg, bg);
    if (drafter->depth == HX_COLOR_NONE) {
        cell.fg = fg;
    }
    int64_t cost =
        harm(drafter, goal, cell, 64 * quarters) + glyph_cost(drafter, quarters == 0 ? ' ' : u'█');
    const bool is_exact = fg == goal->cell.fg && bg == goal->cell.bg;
    if (fg != bg && (is_exact || !hx_is_shade(goal->cell.glyph))) {
        const hx_cell same = {fg, bg, goal->cell.glyph, goal->cell.bold};
        const int64_t same_cost =
            harm(drafter, goal, same, goal->ink) + glyph_cost(drafter, same.glyph);
        cell = same_cost < cost ? same : cell;
        cost = same_cost < cost ? same_cost : cost;
    }
    const way *from = &last->items[before];
    return (way){
        from->cost + pen_cost(drafter, from, fg, bg) + cost, fg, bg, false, {cell, before}};
}

/* Keeps the cheapest `most`, and of two that will go on alike, the cheaper. */
static void offer(ways *next, way offered, int32_t most)
{
    way *rival = NULL;
    for (way *item = next->items; item < next->items + next->count; item++) {
        if (item->fg == offered.fg && item->bg == offered.bg &&
            item->skipping == offered.skipping) {
            *item = offered.cost < item->cost ? offered : *item;
            return;
        }
        rival = rival == NULL || item->cost > rival->cost ? item : rival;
    }
    if (next->count < most || rival == NULL) {
        next->items[next->count++] = offered;
    } else if (offered.cost < rival->cost) {
        *rival = offered;
    }
}

/* The way from which it is cheapest to take up a pen. */
static int32_t cheapest_to(const hx_drafter *drafter, const ways *all, hx_cell_color fg,
                           hx_cell_color bg)
{
    int32_t best = 0;
    int64_t least = INT64_MAX;
    for (int32_t i = 0; i < all->count; i++) {
        const int64_t cost = all->items[i].cost + pen_cost(drafter, &all->items[i], fg, bg);
        best = cost < least ? i : best;
        least = cost < least ? cost : least;
    }
    return best;
}

static int32_t cheapest(const ways *all)
{
    int32_t best = 0;
    for (int32_t i = 1; i < all->count; i++) {
        best = all->items[i].cost < all->items[best].cost ? i : best;
    }
    return best;
}

static void offer_new_pens(const hx_drafter *drafter, const target *goal, const ways *last,
                           ways *next)
{
    const hx_cell_color fg = goal->cell.fg, bg = goal->cell.bg;
    const int32_t best = cheapest(last);
    offer(next, paint(drafter, goal, last, cheapest_to(drafter, last, fg, bg), fg, bg),
          HX_DRAFT_WAYS);
    offer(next, paint(drafter, goal, last, best, fg, last->items[best].bg), HX_DRAFT_WAYS);
    offer(next, paint(drafter, goal, last, best, last->items[best].fg, bg), HX_DRAFT_WAYS);
}

static void go_on(const hx_drafter *drafter, const target *goal, hx_cell shown, const ways *last,
                  ways *next)
{
    const int64_t stale = shown.glyph == 0
                              ? UNKNOWN
                              : harm(drafter, goal, shown, hx_ink_of(shown)) * STALE_HALVES / 2;
    next->count = 0;
    for (int32_t i = 0; i < last->count; i++) {
        const way *from = &last->items[i];
        const int64_t move = from->skipping ? 0 : drafter->price * MOVE_BYTES;
        offer(next, (way){from->cost + stale + move, from->fg, from->bg, true, {shown, i}},
              SURVIVORS);
        if (stale > 0 || !from->skipping) {
            offer(next, paint(drafter, goal, last, i, from->fg, from->bg), SURVIVORS);
        }
    }
    if (stale > 0) {
        offer_new_pens(drafter, goal, last, next);
    }
}

void hx_draft_row(hx_drafter *drafter, const hx_cell *shown, const hx_cell *wanted,
                  const hx_owner *owners, int32_t count, hx_cell *draft)
{
    ways both[2] = {{{{.fg = drafter->fg, .bg = drafter->bg, .skipping = true}}, 1}};
    for (int32_t column = 0; column < count; column++) {
        const target goal = target_of(drafter, wanted[column], owners[column]);
        ways *next = &both[(column + 1) % 2];
        go_on(drafter, &goal, shown[column], &both[column % 2], next);
        for (int32_t i = 0; i < next->count; i++) {
            drafter->choices[column][i] = next->items[i].choice;
        }
    }
    const ways *last = &both[count % 2];
    int32_t taken = cheapest(last);
    drafter->fg = last->items[taken].fg;
    drafter->bg = last->items[taken].bg;
    for (int32_t column = count - 1; column >= 0; column--) {
        draft[column] = drafter->choices[column][taken].cell;
        taken = drafter->choices[column][taken].before;
    }
}
