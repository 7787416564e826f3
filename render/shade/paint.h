/* Materials packed into the few words that shading needs. */
#ifndef HX_SHADE_PAINT_H
#define HX_SHADE_PAINT_H

#include "render/hexrender.h"

enum { HX_PAINT_BITS = 10 };

/* Each word holds its fields from the lowest bit up. */
typedef struct hx_paint {
    /* The square roots of red, green and blue reflectance, HX_PAINT_BITS each. */
    int32_t color;
    /* A byte each: blocks in 8 metres across and along, the shift of each course in 256ths of a
     * block, and whether blocks stand on end in walls. */
    int32_t blocks;
    /* A byte each: a joint's width in 1024ths of a metre, its darkness, and how much blocks differ
     * in tone. */
    int32_t joints;
    /* A byte each: the class, the opacity, and the glow's level. */
    int32_t body;
} hx_paint;

hx_paint hx_paint_of(const hx_material *material);

#endif
