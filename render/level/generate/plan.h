/* A dungeon in the making: one chamber to each plot of a lattice, drawn on a map of characters.
 * No expression draws two random numbers, because compilers differ in the order. */
#ifndef HX_LEVEL_GENERATE_PLAN_H
#define HX_LEVEL_GENERATE_PLAN_H

#include "render/base/fixed.h"
#include "render/base/hash.h"
#include "render/level.h"

enum { HX_MOST_DUNGEON_LOCKS = 6, HX_MOST_VANTAGES = 6 };

/* The map's characters; generate.c has their legend. Lock n is digit n, and its key letter n. */
enum {
    HX_MAP_OUTSIDE = ' ',
    HX_MAP_FLOOR = '.',
    HX_MAP_WALL = '#',
    HX_MAP_DOOR = '+',
    HX_MAP_ARCH = '/',
    HX_MAP_FIRST_LOCK = '1',
    HX_MAP_FIRST_KEY = 'a',
    HX_MAP_TORCH = '*',
};

typedef union hx_square {
    struct {
        int32_t x, y; /* east and north */
    };
    int32_t axis[2];
} hx_square;

/* Where the player first sees a chamber from. */
typedef struct hx_vantage {
    hx_square square; /* the eye is at its far edge */
    hx_square facing;
} hx_vantage;

typedef struct hx_chamber {
    hx_square from, to; /* its floor, both included */
    int32_t ward;       /* how many keys it takes to get here */
    int32_t depth;      /* chambers from the start, by the first way that was dug */
    int32_t ways[2];    /* corridors to the plots east and north */
    char prize;         /* a key or the exit; or 0 */
    hx_vantage vantages[HX_MOST_VANTAGES];
    int32_t vantage_count;
} hx_chamber;

typedef struct hx_dungeon_plan {
    const hx_allocator *allocator;
    uint32_t random;
    hx_chamber *chambers; /* row by row from the south-west; the last row may be short */
    int32_t count, across;
    int32_t start, locks;
    hx_square size;
    char *map; /* from the south-west */
    int32_t start_yaw_degrees;
} hx_dungeon_plan;

/* The stages, in order. False if memory is short. */
bool hx_dungeon_connect(hx_dungeon_plan *plan);
bool hx_dungeon_dig(hx_dungeon_plan *plan);
void hx_dungeon_furnish(hx_dungeon_plan *plan, hx_chamber *chamber);

/* Puts threats, loot and the chamber's prize where all can be seen from every vantage. False, with
 * none of them placed, if it finds no room for them. */
bool hx_dungeon_populate(hx_dungeon_plan *plan, const hx_chamber *chamber, bool may_line_up);

static inline int32_t hx_roll(hx_dungeon_plan *plan, int32_t low, int32_t high)
{
    return hx_random_between(&plan->random, low, high);
}

static inline bool hx_one_in(hx_dungeon_plan *plan, int32_t chances)
{
    return hx_roll(plan, 1, chances) == 1;
}

static inline char *hx_map_at(const hx_dungeon_plan *plan, int32_t x, int32_t y)
{
    return &plan->map[x + y * plan->size.x];
}

#endif
