/* Keeping the floor's spots by column, and finding them there. */
#include <string.h>

#include "render/base/error.h"
#include "render/base/hash.h"
#include "render/level/rooms/floor.h"

static int32_t column_at(const hx_floor *floor, int32_t x, int32_t y)
{
    const int32_t *tile = *hx_floor_tile(floor, x, y);
    return tile != NULL ? tile[hx_place_in_tile(x, y)] : 0;
}

static int32_t spots_in(const hx_floor *floor, int32_t column)
{
    return column >= 0 ? column > 0 : (int32_t)floor->tiers.items[-column - 1].spot;
}

static hx_fixed floor_of(const hx_floor *floor, int32_t spot)
{
    return hx_floor_ground(floor, spot)->footing.floor;
}

bool hx_floor_scan(hx_spot_scan *scan)
{
    const hx_floor *floor = scan->floor;
    int32_t place = scan->spot >= 0 ? floor->spots.items[scan->spot].place + 1 : INT32_MAX;
    while (place == INT32_MAX || place == spots_in(floor, column_at(floor, scan->x, scan->y))) {
        if (!hx_floor_next_column(scan)) {
            scan->spot = -1;
            return false;
        }
        place = 0;
    }
    scan->spot = hx_floor_spot_at(floor, scan->x, scan->y, place);
    return true;
}

int32_t hx_floor_below(const hx_floor *floor, int32_t x, int32_t y, hx_fixed z)
{
    const int32_t column = column_at(floor, x, y);
    if (column >= 0) {
        return column > 0 && floor_of(floor, column - 1) <= z ? column - 1 : -1;
    }
    const hx_tier *tiers = &floor->tiers.items[-column], *found = tiers;
    for (int32_t left = spots_in(floor, column); left > 1; left -= left / 2) {
        found += found[left / 2].floor <= z ? left / 2 : 0;
    }
    return found->floor <= z ? (int32_t)tiers[found->by_height].spot : -1;
}

int32_t hx_floor_beneath(const hx_floor *floor, int32_t spot)
{
    const hx_spot *from = &floor->spots.items[spot];
    return hx_floor_below(floor, from->x, from->y, floor_of(floor, spot) - 1);
}

int32_t hx_floor_known(const hx_floor *floor, int32_t x, int32_t y, hx_fixed z)
{
    const int32_t spot = hx_floor_below(floor, x, y, z);
    return spot >= 0 &&
                   z + floor->body.build.height <= hx_floor_ground(floor, spot)->footing.ceiling
               ? spot
               : -1;
}

static hx_status refuse_size(hx_error *err)
{
    return hx_fail(err, HX_ERROR_LIMIT,
                   "the level has over %d places to stand, or over %d one above another, which is "
                   "too many to find its rooms",
                   HX_MAX_SPOTS, UINT8_MAX);
}

hx_status hx_floor_set_ground(hx_floor *floor, int32_t spot, hx_spot_ground ground, hx_error *err)
{
    const uint32_t hash =
        hx_mix((uint32_t)ground.z + 31 * hx_mix((uint32_t)ground.footing.ceiling) +
               (uint32_t)ground.footing.floor * 7 + (uint32_t)ground.door);
    uint32_t *recent = &floor->recent_grounds[hash >> (32 - HX_RECENT_GROUND_BITS)];
    if (*recent >= floor->grounds.count ||
        memcmp(&floor->grounds.items[*recent], &ground, sizeof ground) != 0) {
        if (floor->grounds.count >= HX_MAX_SPOTS) {
            return refuse_size(err);
        }
        *recent = (uint32_t)floor->grounds.count;
        if (!HX_PUSH(floor->allocator, floor->grounds, ground)) {
            return hx_fail_memory(err);
        }
    }
    floor->spots.items[spot].ground = *recent & (HX_MAX_SPOTS - 1);
    return HX_OK;
}

/* Moves a full column to where it has room for twice as many. False if memory is short. */
static bool widen(hx_floor *floor, int32_t *column, int32_t count)
{
    const size_t first = floor->tiers.count + 1, end = first + 2 * (size_t)count;
    if (!HX_RESERVE(floor->allocator, floor->tiers, end)) {
        return false;
    }
    hx_tier *tiers = floor->tiers.items;
    if (*column > 0) {
        tiers[first] = (hx_tier){(uint32_t)(*column - 1) & (HX_MAX_SPOTS - 1), 0,
                                 floor_of(floor, *column - 1)};
    } else {
        memcpy(&tiers[first], &tiers[-*column], (size_t)count * sizeof *tiers);
    }
    floor->tiers.count = end;
    *column = -(int32_t)first;
    return true;
}

/* Adds the newest spot to a column that has others. False if memory is short. */
static bool stack(hx_floor *floor, int32_t *column, uint8_t place, hx_fixed z)
{
    if ((place & (place - 1)) == 0 && !widen(floor, column, place)) {
        return false;
    }
    hx_tier *tiers = &floor->tiers.items[-*column], *tier = &tiers[place];
    tiers[-1].spot = (place + 1U) & UINT8_MAX;
    tier->spot = (floor->spots.count - 1) & (HX_MAX_SPOTS - 1);
    for (; tier > tiers && tier[-1].floor > z; tier--) {
        tier->by_height = tier[-1].by_height;
        tier->floor = tier[-1].floor;
    }
    tier->by_height = place;
    tier->floor = z;
    return true;
}

hx_status hx_floor_add(hx_floor *floor, int32_t x, int32_t y, const hx_stand *stand, int32_t *index,
                       hx_error *err)
{
    *index = hx_floor_below(floor, x, y, stand->footing.floor);
    if (*index >= 0 && floor_of(floor, *index) == stand->footing.floor) {
        return HX_OK;
    }
    const int32_t place = spots_in(floor, column_at(floor, x, y));
    if (floor->spots.count >= HX_MAX_SPOTS || place == UINT8_MAX) {
        return refuse_size(err);
    }
    int32_t **tile = hx_floor_tile(floor, x, y);
    if (*tile == NULL) {
        *tile = hx_allocate(floor->allocator, HX_TILE_SIDE * HX_TILE_SIDE, sizeof **tile);
    }
    const hx_spot spot = {.x = (int16_t)x, .y = (int16_t)y, .room = -1, .place = (uint8_t)place};
    if (*tile == NULL || !HX_PUSH(floor->allocator, floor->spots, spot)) {
        return hx_fail_memory(err);
    }
    *index = (int32_t)floor->spots.count - 1;
    int32_t *column = &(*tile)[hx_place_in_tile(x, y)];
    if (place == 0) {
        *column = *index + 1;
    } else if (!stack(floor, column, spot.place, stand->footing.floor)) {
        return hx_fail_memory(err);
    }
    return hx_floor_set_ground(floor, *index, (hx_spot_ground){stand->feet.z, stand->footing, -1},
                               err);
}
