/* Figures for the monsters and pickups of shooters, which the Doom importer names. */
#ifndef HX_MARKS_HORDE_H
#define HX_MARKS_HORDE_H

#include "render/marks/figure.h"

extern const hx_figure hx_horde[], hx_pickups[];
extern const size_t hx_horde_count, hx_pickup_count;

#endif
