/* Joining edge cells into strokes. An edge is followed to its end and judged whole, so that it is
 * drawn unbroken or not at all; what is too short or too slanted is left to the half blocks. */
#include "render/lines/lines.h"

enum {
    SHORTEST_UPRIGHT = 2,
    SHORTEST_FREE_UPRIGHT = 4, /* one that no level stroke meets */
    SHORTEST_LEVEL = 6,
    SHORTEST_DIAGONAL = 4,
    CELLS_A_LEVEL_JOG = 14,
    CELLS_AN_UPRIGHT_JOG = 3,
    UPRIGHT_LINKS = HX_ABOVE | HX_BELOW,
    LEVEL_LINKS = HX_LEFT | HX_RIGHT,
};

typedef struct chain {
    hx_edge_cell *cells[HX_MAX_COLUMNS];
    int32_t length;
    int32_t jogs, lean; /* how often it moves sideways, and which way */
} chain;

static bool is_upright(uint8_t side)
{
    return (side & LEVEL_LINKS) != 0;
}

/* The cell `ahead` along a stroke's way, down or to the right, and `aside` from it. */
static hx_edge_cell *neighbour(const hx_lines *lines, const hx_edge_cell *cell, bool upright,
                               int32_t ahead, int32_t aside)
{
    return hx_lines_at(lines, cell->column + (upright ? aside : ahead),
                       cell->row + (upright ? ahead : aside));
}

static bool is_open(const hx_edge_cell *cell, uint8_t side)
{
    return cell != NULL && (cell->edges & ~cell->followed & side) != 0;
}

/* A level edge jogs only from one long run into another; a short one is part of a slope. */
static bool may_jog(const hx_lines *lines, const hx_edge_cell *from, const hx_edge_cell *to,
                    uint8_t side)
{
    const int32_t onward = to->column - from->column;
    for (int32_t i = 1; i < SHORTEST_LEVEL / 2 && !is_upright(side); i++) {
        const hx_edge_cell *behind = neighbour(lines, from, false, -i * onward, 0);
        if (behind == NULL || (behind->edges & side) == 0 ||
            !is_open(neighbour(lines, to, false, i * onward, 0), side)) {
            return false;
        }
    }
    return true;
}

/* The next cell of an edge, forwards or backwards, that keeps to its lean. */
static hx_edge_cell *next_along(const hx_lines *lines, const hx_edge_cell *cell, uint8_t side,
                                int32_t ahead, int32_t *lean)
{
    static const int32_t asides[] = {0, -1, 1};
    for (size_t i = 0; i < HX_COUNT(asides); i++) {
        hx_edge_cell *next = neighbour(lines, cell, is_upright(side), ahead, asides[i]);
        if (is_open(next, side) &&
            (i == 0 || (asides[i] != -*lean && may_jog(lines, cell, next, side)))) {
            *lean = i == 0 ? *lean : asides[i];
            return next;
        }
    }
    return NULL;
}

static void follow(const hx_lines *lines, hx_edge_cell *cell, uint8_t side, chain *found)
{
    /* Cells are listed row by row, so a rising level edge is first met at its right-hand end. */
    int32_t lean = 0;
    for (hx_edge_cell *before = cell; before != NULL;
         before = next_along(lines, cell, side, -1, &lean)) {
        cell = before;
    }
    found->length = found->jogs = found->lean = 0;
    while (cell != NULL) {
        cell->followed |= side;
        found->cells[found->length++] = cell;
        hx_edge_cell *next = next_along(lines, cell, side, 1, &found->lean);
        found->jogs += next != NULL && next->column != cell->column && next->row != cell->row;
        cell = next;
    }
}

static void link_straight(hx_edge_cell *a, hx_edge_cell *b)
{
    const bool forwards = b->row > a->row || b->column > a->column;
    hx_edge_cell *first = forwards ? a : b;
    hx_edge_cell *second = forwards ? b : a;
    first->links |= a->row != b->row ? HX_BELOW : HX_RIGHT;
    second->links |= a->row != b->row ? HX_ABOVE : HX_LEFT;
}

/* Links neighbours; diagonal ones through the cell in the column of one and the row of the other.
 */
static void link_cells(hx_lines *lines, hx_edge_cell *gives_column, hx_edge_cell *gives_row)
{
    if (gives_column->row == gives_row->row || gives_column->column == gives_row->column) {
        link_straight(gives_column, gives_row);
        return;
    }
    hx_edge_cell *corner =
        hx_lines_add(lines, gives_column->column, gives_row->row, gives_column->near_sample);
    link_straight(gives_column, corner);
    link_straight(corner, gives_row);
}

/* Jogs turn on the side away from the surface, and so never bite into it. */
static void link_chain(hx_lines *lines, const chain *found, uint8_t side)
{
    const bool moves_away = (found->lean > 0) == (side == HX_LEFT || side == HX_ABOVE);
    for (int32_t i = 1; i < found->length; i++) {
        const bool later_gives_column = moves_away == is_upright(side);
        link_cells(lines, found->cells[later_gives_column ? i : i - 1],
                   found->cells[later_gives_column ? i - 1 : i]);
    }
}

/* A line's dark partner is lost against the dark. Against the light it is a band, which only a
 * frame is worth. */
static bool is_backlit(const chain *found)
{
    int32_t lit = 0;
    for (int32_t i = 0; i < found->length; i++) {
        lit += found->cells[i]->backlit;
    }
    return 2 * lit > found->length;
}

static void judge_upright(hx_lines *lines, const chain *found, uint8_t side)
{
    const bool framed = found->jogs == 0 && found->length >= SHORTEST_UPRIGHT &&
                        (found->cells[0]->edges & HX_ABOVE) != 0;
    if (!framed && is_backlit(found)) {
        return;
    }
    if (framed || (found->length >= SHORTEST_FREE_UPRIGHT &&
                   found->jogs * CELLS_AN_UPRIGHT_JOG < found->length)) {
        link_chain(lines, found, side);
    } else if (found->length >= SHORTEST_DIAGONAL && found->jogs == found->length - 1) {
        for (int32_t i = 0; i < found->length; i++) {
            found->cells[i]->links |= found->lean > 0 ? HX_FALLING : HX_RISING;
        }
    }
}

static void judge_level(hx_lines *lines, const chain *found, uint8_t side)
{
    const bool spans_frame =
        (found->cells[0]->links & found->cells[found->length - 1]->links & UPRIGHT_LINKS) != 0;
    if ((spans_frame && found->jogs <= 1) ||
        (found->length >= SHORTEST_LEVEL && found->jogs * CELLS_A_LEVEL_JOG < found->length &&
         !is_backlit(found))) {
        link_chain(lines, found, side);
    }
}

/* Carries a stroke's loose end on to a crossing stroke that is straight or diagonally ahead. */
static void tie_end(hx_lines *lines, hx_edge_cell *end)
{
    const bool upright = (end->links & UPRIGHT_LINKS) != 0;
    const int32_t ahead = (end->links & (HX_ABOVE | HX_LEFT)) != 0 ? 1 : -1;
    const uint8_t crossing = upright ? LEVEL_LINKS : UPRIGHT_LINKS;
    static const int32_t asides[] = {0, -1, 1};
    for (size_t i = 0; i < HX_COUNT(asides); i++) {
        hx_edge_cell *other = neighbour(lines, end, upright, ahead, asides[i]);
        if (other != NULL && (other->links & crossing) != 0) {
            link_cells(lines, upright ? end : other, upright ? other : end);
            return;
        }
    }
}

void hx_lines_join(hx_lines *lines)
{
    chain found;
    const int32_t edge_count = lines->count;
    for (int bit = 0; bit < 4; bit++) {
        const uint8_t side = (uint8_t)(1 << bit);
        for (int32_t i = 0; i < edge_count; i++) {
            while (is_open(&lines->cells[i], side)) {
                follow(lines, &lines->cells[i], side, &found);
                (is_upright(side) ? judge_upright : judge_level)(lines, &found, side);
            }
        }
    }
    for (int32_t i = 0; i < edge_count; i++) {
        const uint8_t links = lines->cells[i].links;
        if (links != 0 && links <= HX_BELOW && (links & (links - 1)) == 0) {
            tie_end(lines, &lines->cells[i]);
        }
    }
}
