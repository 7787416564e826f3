/* Shorthand for the tables of figures. */
#ifndef HX_MARKS_PARTS_H
#define HX_MARKS_PARTS_H

#include "render/base/memory.h"
#include "render/marks/figure.h"

enum {
    ARMS = HX_ARM | HX_PAIRED,
    LEGS = HX_LEG | HX_PAIRED,
};

#define DISC(x, y, radius) \
    {x, y, radius}, \
    { \
        x, y, radius \
    }
#define BAR(half_width, y, radius) \
    {-(half_width), y, radius}, \
    { \
        half_width, y, radius \
    }
#define PARTS(list) .parts = (list), .part_count = HX_COUNT(list)
#define UPRIGHT(heart, bob, arms) .pivots = {{0, heart, bob}, {13, 70, arms}, {6, 42, 0}}

#endif
