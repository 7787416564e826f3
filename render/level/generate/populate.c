/* Threats, loot and prizes, placed so that three glances from any way in show them all. Lengths
 * here are in half squares, as an eye is on an edge and a thing at a centre. */
#include <string.h>

#include "render/level/generate/plan.h"

#define THREATS "rrrVOq"
#define LETHAL "rVO"
#define TREASURES "$$$gpsu"
#define BYSTANDERS "&%w"
#define FLAT "=_~,:" /* floors that hide nothing */

enum {
    MOST_PLACED = 6,
    FEWEST_SUBJECTS = 3,
    NEAREST_THREAT = 5,
    NEAREST_OTHER = 3,
    SIGHT_SAMPLES = 32
};

typedef struct placer {
    hx_dungeon_plan *plan;
    const hx_chamber *chamber;
    hx_square squares[MOST_PLACED];
    char symbols[MOST_PLACED];
    int32_t count;
    bool may_line_up; /* one thing may stand behind another */
} placer;

static hx_square eye_of(const hx_vantage *vantage)
{
    return (hx_square){{2 * vantage->square.x + 1 + vantage->facing.x,
                        2 * vantage->square.y + 1 + vantage->facing.y}};
}

static hx_square sight_to(const hx_vantage *vantage, hx_square square)
{
    const hx_square eye = eye_of(vantage);
    return (hx_square){{2 * square.x + 1 - eye.x, 2 * square.y + 1 - eye.y}};
}

static int32_t dot(hx_square a, hx_square b)
{
    return a.x * b.x + a.y * b.y;
}

static bool is_open(const hx_dungeon_plan *plan, int32_t x, int32_t y)
{
    const char here = *hx_map_at(plan, x, y);
    return here == HX_MAP_FLOOR || strchr(FLAT, here) != NULL;
}

/* Tries the lines to each corner of a box half a square wide, so that all of the thing shows. */
static bool is_in_clear_view(const placer *work, const hx_vantage *vantage, hx_square square)
{
    const hx_square eye = eye_of(vantage);
    const hx_square sight = sight_to(vantage, square);
    for (int32_t i = 0; i < 4 * SIGHT_SAMPLES; i++) {
        const int32_t share = i / 4 + 1;
        const int32_t x = 2 * eye.x * SIGHT_SAMPLES + (2 * sight.x + (i & 1) * 2 - 1) * share;
        const int32_t y = 2 * eye.y * SIGHT_SAMPLES + (2 * sight.y + (i & 2) - 1) * share;
        if (!is_open(work->plan, x / (4 * SIGHT_SAMPLES), y / (4 * SIGHT_SAMPLES))) {
            return false;
        }
    }
    return true;
}

/* Whether the line to the farther of two things passes within 0.7 m of the nearer. */
static bool are_in_line(hx_square one, hx_square other)
{
    const int32_t cross = one.x * other.y - one.y * other.x;
    return dot(one, other) > 0 && cross * cross < 2 * hx_max(dot(one, one), dot(other, other));
}

static bool suits_vantage(const placer *work, const hx_vantage *vantage, hx_square square,
                          bool is_lethal)
{
    const hx_square sight = sight_to(vantage, square);
    const int32_t nearest = is_lethal ? NEAREST_THREAT : NEAREST_OTHER;
    if (dot(sight, vantage->facing) <= 0 || dot(sight, sight) < nearest * nearest) {
        return false;
    }
    for (int32_t i = 0; i < work->count && !work->may_line_up; i++) {
        if (are_in_line(sight, sight_to(vantage, work->squares[i]))) {
            return false;
        }
    }
    return is_in_clear_view(work, vantage, square);
}

/* There is a way round everything: open floor on all sides of a threat, and nothing beside it. */
static bool suits(const placer *work, hx_square square, char symbol)
{
    const bool is_lethal = strchr(LETHAL, symbol) != NULL;
    bool suited = *hx_map_at(work->plan, square.x, square.y) == HX_MAP_FLOOR;
    for (int32_t i = 0; i < 9 && is_lethal && suited; i++) {
        suited = is_open(work->plan, square.x + i % 3 - 1, square.y + i / 3 - 1);
    }
    for (int32_t i = 0; i < work->count && suited; i++) {
        suited = hx_max(hx_abs(work->squares[i].x - square.x),
                        hx_abs(work->squares[i].y - square.y)) > 1;
    }
    for (int32_t i = 0; i < work->chamber->vantage_count && suited; i++) {
        suited = suits_vantage(work, &work->chamber->vantages[i], square, is_lethal);
    }
    return suited;
}

static bool try_at(placer *work, hx_square square, char symbol)
{
    if (!suits(work, square, symbol)) {
        return false;
    }
    work->squares[work->count] = square;
    work->symbols[work->count++] = symbol;
    return true;
}

/* Tries every square that is not against a wall, in a scattered order. */
static bool place(placer *work, char symbol)
{
    enum { STRIDE = 37 }; /* a prime that divides no chamber's area */
    const hx_chamber *chamber = work->chamber;
    const int32_t width = chamber->to.x - chamber->from.x - 1;
    const int32_t area = width * (chamber->to.y - chamber->from.y - 1);
    const int32_t first = hx_roll(work->plan, 0, area - 1);
    for (int32_t i = 0; i < area; i++) {
        const int32_t index = (first + i * STRIDE) % area;
        if (try_at(work,
                   (hx_square){
                       {chamber->from.x + 1 + index % width, chamber->from.y + 1 + index / width}},
                   symbol)) {
            return true;
        }
    }
    return false;
}

static char pick(hx_dungeon_plan *plan, const char *symbols)
{
    return symbols[hx_roll(plan, 0, (int32_t)strlen(symbols) - 1)];
}

/* On the straight line from the player to the only way out, which every shortest route takes. */
static bool post_guard(placer *work)
{
    const hx_vantage *door = &work->chamber->vantages[0];
    const char guard = pick(work->plan, LETHAL);
    for (int32_t i = 3; i < 6; i++) {
        const hx_square square = {
            {door->square.x + i * door->facing.x, door->square.y + i * door->facing.y}};
        char *under = hx_map_at(work->plan, square.x, square.y);
        *under = HX_MAP_FLOOR;
        if (try_at(work, square, guard)) {
            return true;
        }
    }
    return false;
}

bool hx_dungeon_populate(hx_dungeon_plan *plan, const hx_chamber *chamber, bool may_line_up)
{
    placer work = {.plan = plan, .chamber = chamber, .may_line_up = may_line_up};
    const bool is_start = chamber == &plan->chambers[plan->start];
    if (is_start ? !post_guard(&work) : chamber->prize != 0 && !place(&work, chamber->prize)) {
        return false;
    }
    if (!is_start && (chamber->prize != 0 || !hx_one_in(plan, 4))) {
        (void)place(&work, pick(plan, THREATS));
    }
    while (work.count < FEWEST_SUBJECTS) {
        if (!place(&work, pick(plan, TREASURES))) {
            return false;
        }
    }
    if (hx_one_in(plan, 2)) {
        const char *symbols = is_start || hx_one_in(plan, 2) ? BYSTANDERS : THREATS;
        (void)place(&work, pick(plan, symbols));
    }
    for (int32_t i = 0; i < work.count; i++) {
        *hx_map_at(plan, work.squares[i].x, work.squares[i].y) = work.symbols[i];
    }
    if (is_start) {
        *hx_map_at(plan, chamber->vantages[1].square.x, chamber->vantages[1].square.y) = '@';
    }
    return true;
}
