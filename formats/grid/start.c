#include "formats/grid/start.h"

#include "formats/grid/sheet.h"
#include "render/base/error.h"
#include "render/base/fixed.h"
#include "render/base/hash.h"

/* A view is judged by a fan of rays. Lengths are in paces: half a cell, or half a metre if that is
 * more. */
enum {
    BEARINGS = 24,
    BEARINGS_A_FACING = 3,
    HALF_FAN = 2,
    REACH = 64,
    DEEP_ENOUGH = 24,
    CHASE_ROOM = 6,
    TOO_NEAR = 5,
    CROWDING = 8, /* a thing that is nearer fills the picture */
    FARTHEST_SIGHT = 24,
    LONGEST_PACE = 8,
    STEEPEST_DEGREES = 60,
    DEGREES_OVER_A_PACE = 280,
    CANDIDATES = 128,
    TRIES_FOR_A_CORNER = 400,
    CORNER_BERTH = 3, /* in pairs of paces */
    THREAT_BERTH = 3,
};
enum {
    SIGHT_WORTH = 16,
    MOST_SIGHTS = 2,
    MOST_RELIEF = 14,
    VOID_COST = 16,
    NEAR_COST = 12,
    CHASE_WORTH = 6
};

typedef enum ground {
    OUTSIDE,
    WALL,
    LOW, /* water or furniture: seen over, and not stood on */
    FLOOR,
    WALKED,
    SIGHT, /* a thing that is worth looking at */
    THREAT,
} ground;

typedef struct scout {
    hx_sheet sheet; /* its first row is the southmost */
    hx_fixed unit_m;
    int32_t pace;   /* in half cells */
    bool is_rooted; /* the player's place is given, so what is near must be faced */
    hx_fixed east[BEARINGS], north[BEARINGS];
} scout;

typedef struct view {
    int32_t score, bearing;
    hx_angle pitch;
} view;

typedef struct ray {
    int32_t length, sights;
    bool escapes, is_crowded;
} ray;

static ground ground_at(const hx_scene *scene, const hx_material *materials, int32_t x, int32_t y)
{
    const hx_material_id above = hx_scene_voxel(scene, (hx_ivec3){{x, y, 0}});
    if (above != HX_AIR) {
        const int32_t eye = hx_scene_settings(scene)->eye_m / hx_scene_world_shape(scene)->unit_m;
        return hx_scene_voxel(scene, (hx_ivec3){{x, y, eye}}) != HX_AIR ? WALL : LOW;
    }
    const hx_material_id below = hx_scene_voxel(scene, (hx_ivec3){{x, y, -1}});
    if (below == HX_AIR) {
        return OUTSIDE;
    }
    return (materials[below].blocks & HX_BLOCKS_BODIES) != 0 ? FLOOR : LOW;
}

static hx_status survey(const hx_scene *scene, scout *look, hx_error *err)
{
    const hx_world_shape *shape = hx_scene_world_shape(scene);
    size_t count = 0;
    const hx_material *materials = hx_scene_materials(scene, &count);
    look->unit_m = shape->unit_m;
    look->pace = hx_clamp(HX_ONE / shape->unit_m, 1, LONGEST_PACE);
    for (int32_t i = 0; i < BEARINGS; i++) {
        const hx_angle bearing = (hx_angle)(((uint64_t)i << 32) / BEARINGS);
        look->east[i] = hx_sin(bearing) / 2;
        look->north[i] = hx_cos(bearing) / 2;
    }
    HX_TRY(hx_sheet_init(&look->sheet, shape->bounds.to.x, shape->bounds.to.y, err));
    uint8_t *cell = look->sheet.cells;
    for (int32_t y = 0; y < look->sheet.height; y++) {
        for (int32_t x = 0; x < look->sheet.width; x++) {
            *cell++ = (uint8_t)ground_at(scene, materials, x, y);
        }
    }
    return HX_OK;
}

static void mark_things(const hx_scene *scene, scout *look)
{
    size_t count = 0, species_count = 0;
    const hx_thing *things = hx_scene_things(scene, &count);
    const hx_species *species = hx_scene_species(scene, &species_count);
    for (size_t i = 0; i < count; i++) {
        const hx_thing *thing = &things[i];
        const int32_t x = thing->at.x / look->unit_m, y = thing->at.y / look->unit_m;
        const bool threatens =
            thing->kind == HX_THING_ACTOR && species[thing->species].role == HX_ROLE_THREAT;
        const ground was = hx_sheet_at(&look->sheet, x, y);
        if (was > WALL && was != THREAT) {
            const ground seen = thing->kind == HX_THING_DOOR && !thing->open ? WALL : SIGHT;
            look->sheet.cells[y * look->sheet.width + x] = (uint8_t)(threatens ? THREAT : seen);
        }
    }
}

static ray cast(const scout *look, hx_fixed x, hx_fixed y, int32_t bearing)
{
    const int32_t crowding = look->is_rooted ? 0 : CROWDING * look->pace;
    ray seen = {0};
    int32_t step = 0;
    for (; step < REACH * look->pace; step++) {
        x += look->east[bearing];
        y += look->north[bearing];
        const ground met = hx_sheet_at(&look->sheet, x >> 16, y >> 16);
        if (met <= WALL) {
            seen.escapes = met == OUTSIDE;
            break;
        }
        if (met >= SIGHT || met == LOW) {
            seen.sights |= met != LOW && step >= crowding && step < FARTHEST_SIGHT * look->pace;
            seen.is_crowded |= step < (met == LOW ? crowding / 2 : crowding);
        }
    }
    seen.length = step / look->pace;
    return seen;
}

/* Depth counts most straight ahead, but only where there is something at the end of it; so do
 * corners, things to look at, and room around for the chase camera. */
static int32_t judge(const ray *rays, int32_t bearing)
{
    int32_t score =
        CHASE_WORTH * hx_min(rays[(bearing + BEARINGS / 2) % BEARINGS].length, CHASE_ROOM);
    const int32_t elbow_room = hx_min(rays[(bearing + BEARINGS / 4) % BEARINGS].length,
                                      rays[(bearing + 3 * BEARINGS / 4) % BEARINGS].length);
    score += CHASE_WORTH * 2 * hx_min(elbow_room, TOO_NEAR / 2);
    int32_t sights = 0;
    for (int32_t turn = -HALF_FAN; turn <= HALF_FAN; turn++) {
        const ray *seen = &rays[(bearing + turn + BEARINGS) % BEARINGS];
        const ray *next = &rays[(bearing + turn + 1 + BEARINGS) % BEARINGS];
        score += hx_min(seen->length, seen->length == REACH ? DEEP_ENOUGH / 2 : DEEP_ENOUGH) *
                 (turn == 0 ? 2 : 1);
        score += turn < HALF_FAN ? hx_min(hx_abs(seen->length - next->length), MOST_RELIEF) : 0;
        score -= (seen->escapes ? VOID_COST : 0) +
                 NEAR_COST * ((seen->length < TOO_NEAR) + 2 * seen->is_crowded);
        sights += seen->sights;
    }
    return score + SIGHT_WORTH * hx_min(sights, MOST_SIGHTS);
}

/* Where the ground ends close ahead, a level gaze would show only sky. */
static hx_angle pitch_along(ray ahead)
{
    const int32_t degrees = hx_min(STEEPEST_DEGREES, DEGREES_OVER_A_PACE / (ahead.length + 1));
    return ahead.escapes && ahead.length < DEEP_ENOUGH ? hx_angle_from_degrees(-degrees * HX_ONE)
                                                       : 0;
}

static view best_view(const scout *look, hx_fixed x, hx_fixed y)
{
    ray rays[BEARINGS];
    for (int32_t bearing = 0; bearing < BEARINGS; bearing++) {
        rays[bearing] = cast(look, x, y, bearing);
    }
    view best = {.score = INT32_MIN};
    for (int32_t bearing = 0; bearing < BEARINGS; bearing += BEARINGS_A_FACING) {
        const int32_t score = judge(rays, bearing);
        best = score > best.score ? (view){score, bearing, pitch_along(rays[bearing])} : best;
    }
    return best;
}

static hx_angle yaw_of(view chosen)
{
    return (hx_angle)(((uint64_t)chosen.bearing << 32) / BEARINGS);
}

static bool is_near_a_threat(const scout *look, int32_t x, int32_t y)
{
    const int32_t berth = THREAT_BERTH * look->pace;
    bool near = false;
    for (int32_t row = y - berth; row <= y + berth; row++) {
        for (int32_t column = x - berth; column <= x + berth; column++) {
            near |= hx_sheet_at(&look->sheet, column, row) == THREAT;
        }
    }
    return near;
}

/* Leaves the cells of the largest area in the sheet's queue, and gives their number. */
static int32_t find_largest_area(hx_sheet *sheet)
{
    int32_t largest = 0, seed = 0;
    for (int32_t cell = 0; cell < sheet->width * sheet->height; cell++) {
        const int32_t size = sheet->cells[cell] == FLOOR ? hx_sheet_flood(sheet, cell, WALKED) : 0;
        seed = size > largest ? cell : seed;
        largest = hx_max(largest, size);
    }
    return largest > 0 && sheet->queue[0] != seed ? hx_sheet_flood(sheet, seed, FLOOR) : largest;
}

static int32_t walls_around(const scout *look, int32_t cell)
{
    const hx_sheet *sheet = &look->sheet;
    const int32_t berth = CORNER_BERTH * look->pace;
    const int32_t x = cell % sheet->width, y = cell / sheet->width;
    int32_t count = 0;
    for (int32_t turn = 0; turn < 4; turn++) {
        count += hx_sheet_at(sheet, x + (turn % 2 * 2 - 1) * berth,
                             y + (turn / 2 * 2 - 1) * berth) == WALL;
    }
    return count;
}

/* Most of a wide map shows only bare ground, so every other pick is from near a wall's end. */
static int32_t pick_cell(const scout *look, int32_t area, int32_t turn, uint32_t *dice)
{
    const hx_sheet *sheet = &look->sheet;
    if (area <= CANDIDATES) {
        return sheet->queue[turn];
    }
    int32_t cell = 0, tries = turn % 2 * TRIES_FOR_A_CORNER;
    do {
        cell = sheet->queue[hx_random_between(dice, 0, area - 1)];
    } while (tries-- > 0 && walls_around(look, cell) != 1);
    return cell;
}

static void stand_in_area(const scout *look, int32_t area, hx_thing *player)
{
    const hx_sheet *sheet = &look->sheet;
    int32_t best = INT32_MIN;
    uint32_t dice = 0;
    for (int32_t i = 0; i < hx_min(area, CANDIDATES); i++) {
        const int32_t cell = pick_cell(look, area, i, &dice);
        const int32_t x = cell % sheet->width, y = cell / sheet->width;
        view seen = best_view(look, x * HX_ONE + HX_ONE / 2, y * HX_ONE + HX_ONE / 2);
        const bool crowded = sheet->cells[cell] != FLOOR && sheet->cells[cell] != WALKED;
        seen.score -= HX_ONE * (2 * crowded + is_near_a_threat(look, x, y));
        if (seen.score > best) {
            best = seen.score;
            player->at = (hx_vec3){
                {x * look->unit_m + look->unit_m / 2, y * look->unit_m + look->unit_m / 2, 0}};
            player->yaw = yaw_of(seen);
            player->pitch = seen.pitch;
        }
    }
}

hx_status hx_choose_start(const hx_scene *scene, hx_thing *player, bool *found, hx_error *err)
{
    scout look = {0};
    const hx_status status = survey(scene, &look, err);
    if (status == HX_OK) {
        const int32_t area = find_largest_area(&look.sheet);
        mark_things(scene, &look);
        stand_in_area(&look, area, player);
        *found = area > 0;
    }
    hx_sheet_release(&look.sheet);
    return status;
}

hx_status hx_choose_facing(const hx_scene *scene, hx_thing *player, hx_error *err)
{
    scout look = {.is_rooted = true};
    const hx_status status = survey(scene, &look, err);
    if (status == HX_OK) {
        mark_things(scene, &look);
        player->yaw = yaw_of(
            best_view(&look, hx_div(player->at.x, look.unit_m), hx_div(player->at.y, look.unit_m)));
    }
    hx_sheet_release(&look.sheet);
    return status;
}
