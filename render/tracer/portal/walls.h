/* A visible sector's walls: which of them a column may cross, and what they show. */
#ifndef HX_TRACER_PORTAL_WALLS_H
#define HX_TRACER_PORTAL_WALLS_H

#include "render/tracer/portal/portal.h"

/* A waiting wall's key has its first column on top, and a crossed one's has its time. */
enum { HX_KEY_COLUMN_SHIFT = 52, HX_KEY_TIME_SHIFT = 20, HX_KEY_WALL_MASK = (1 << 20) - 1 };
_Static_assert(2 * HX_MAX_LINES <= HX_KEY_WALL_MASK, "a key holds a wall's index");

/* The sector's place among those seen, or their count if it is not one of them. */
static inline size_t hx_portal_place_of(const hx_portal *portal, int32_t sector)
{
    const size_t place = portal->places.items[sector];
    return place < portal->sectors.count && portal->sectors.items[place].index == sector
               ? place
               : portal->sectors.count;
}

/* Adds a sector to those seen, with its walls from `column` rightward. */
void hx_portal_open_sector(hx_portal *portal, int32_t sector, int32_t column);
/* Finds the pieces of a wall that `column` is the first to reach. */
void hx_portal_cut_wall(const hx_portal *portal, hx_seen_wall *wall, int32_t column);

#endif
