/* What kind of place each chamber is: its walls, furniture and lights. */
#include "render/base/memory.h"
#include "render/level/generate/plan.h"

/* A kind of chamber. Its characters are in the legend; 0 is none. */
typedef struct theme {
    char wall, light;
    char corner;     /* fills the corners */
    char pillar;     /* stands in from each corner, where there is room */
    char middle;     /* covers the middle of the floor */
    char stores;     /* stands here and there along the walls */
    int32_t chamfer; /* how many squares of each corner are filled along a wall */
} theme;

static const theme themes[] = {
    {'#', '*', .pillar = 'S', .middle = '='},                              /* a hall */
    {'B', '*', .stores = 'x', .middle = '_'},                              /* a store */
    {'M', '!', .corner = 'M', .chamfer = 2, .middle = '~'},                /* a bath */
    {'R', '*', .corner = 'R', .chamfer = 2, .stores = 'o', .middle = ','}, /* a cave */
    {'H', '!', .pillar = 'Y', .middle = ':'},                              /* a workshop */
    {'S', '*', .corner = 'S', .chamfer = 1, .pillar = 'M', .middle = '~'}, /* a shrine */
    {'#', '^', .corner = 'B', .chamfer = 1, .stores = 'T'},                /* a crypt */
};

enum { SMALLEST_PILLARED = 9, TRIES_FURNISHED = 12, TRIES_APART = 200 };

static bool is_by_a_door(const hx_chamber *chamber, int32_t x, int32_t y, int32_t range)
{
    for (int32_t i = 0; i < chamber->vantage_count; i++) {
        const hx_square *mouth = &chamber->vantages[i].square;
        if (hx_abs(mouth->x - x) + hx_abs(mouth->y - y) <= range) {
            return true;
        }
    }
    return false;
}

static void face_walls(const hx_dungeon_plan *plan, const hx_chamber *chamber, char wall)
{
    for (int32_t y = chamber->from.y - 1; y <= chamber->to.y + 1; y++) {
        for (int32_t x = chamber->from.x - 1; x <= chamber->to.x + 1; x++) {
            if (*hx_map_at(plan, x, y) == HX_MAP_WALL) {
                *hx_map_at(plan, x, y) = wall;
            }
        }
    }
}

/* `in` is the distance from the nearest wall along each axis, and `half` that of the middle. */
static char furniture_at(hx_dungeon_plan *plan, const theme *kind, hx_square in, hx_square half)
{
    const bool is_large = 2 * hx_min(half.x, half.y) + 1 >= SMALLEST_PILLARED;
    if (in.x + in.y < kind->chamfer) {
        return kind->corner;
    }
    if (is_large && in.x == 1 && in.y == 1) {
        return kind->pillar;
    }
    if (half.x - in.x <= half.x / 4 && half.y - in.y <= half.y / 4) {
        return kind->middle;
    }
    return (char)(hx_min(in.x, in.y) == 0 && hx_one_in(plan, 5) ? kind->stores : 0);
}

/* With no theme, clears the floor. */
static void lay_furniture(hx_dungeon_plan *plan, const hx_chamber *chamber, const theme *kind)
{
    const hx_square half = {
        {(chamber->to.x - chamber->from.x) / 2, (chamber->to.y - chamber->from.y) / 2}};
    for (int32_t y = chamber->from.y; y <= chamber->to.y; y++) {
        for (int32_t x = chamber->from.x; x <= chamber->to.x; x++) {
            const hx_square in = {{hx_min(x - chamber->from.x, chamber->to.x - x),
                                   hx_min(y - chamber->from.y, chamber->to.y - y)}};
            const char piece = (char)(kind != NULL ? furniture_at(plan, kind, in, half) : 0);
            const int32_t clearance = piece != 0 && piece == kind->pillar ? 2 : 1;
            *hx_map_at(plan, x, y) =
                (char)(piece != 0 && !is_by_a_door(chamber, x, y, clearance) ? piece
                                                                             : HX_MAP_FLOOR);
        }
    }
}

/* One on each wall, as near its middle as doors and furniture allow. */
static void hang_lights(const hx_dungeon_plan *plan, const hx_chamber *chamber, char light)
{
    for (int side = 0; side < 4; side++) {
        const int along = side % 2;
        hx_square square = side < 2 ? chamber->from : chamber->to;
        const int32_t middle = (chamber->from.axis[along] + chamber->to.axis[along]) / 2;
        for (int32_t i = 0; i < 5; i++) {
            square.axis[along] = middle + (i % 2 == 0 ? i / 2 : -1 - i / 2);
            char *place = hx_map_at(plan, square.x, square.y);
            if (*place == HX_MAP_FLOOR && !is_by_a_door(chamber, square.x, square.y, 1)) {
                *place = light;
                break;
            }
        }
    }
}

/* The player faces the only way out, from the far side of the chamber. */
static void add_start(hx_dungeon_plan *plan, hx_chamber *chamber)
{
    const hx_vantage door = chamber->vantages[0];
    const int axis = door.facing.x != 0 ? 0 : 1;
    hx_vantage *start = &chamber->vantages[chamber->vantage_count++];
    *start = (hx_vantage){door.square, {{-door.facing.x, -door.facing.y}}};
    start->square.axis[axis] =
        (door.facing.axis[axis] > 0 ? chamber->to : chamber->from).axis[axis];
    plan->start_yaw_degrees = axis == 0 ? 180 + 90 * door.facing.x : 90 + 90 * door.facing.y;
}

void hx_dungeon_furnish(hx_dungeon_plan *plan, hx_chamber *chamber)
{
    const theme *kind = &themes[hx_roll(plan, 0, HX_COUNT(themes) - 1)];
    if (chamber == &plan->chambers[plan->start]) {
        add_start(plan, chamber);
    }
    face_walls(plan, chamber, kind->wall);
    /* Any bare floor has room once things may stand in line, so this ends. */
    int32_t tries = 0;
    do {
        lay_furniture(plan, chamber, tries++ < TRIES_FURNISHED ? kind : NULL);
    } while (!hx_dungeon_populate(plan, chamber, tries > TRIES_APART));
    hang_lights(plan, chamber, kind->light);
}
