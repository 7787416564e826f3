/* Oklab (Ottosson, 2020), in which equal distances look about equally different. */
#ifndef HX_COLOR_OKLAB_H
#define HX_COLOR_OKLAB_H

#include "render/base/fixed.h"

/* Lightness, green to red, and blue to yellow. Black is HX_ONE from white. */
typedef hx_vec3 hx_oklab;

hx_oklab hx_oklab_of(hx_linear color);

static inline hx_fixed hx_oklab_distance(hx_oklab first, hx_oklab second)
{
    return hx_vec3_length(hx_vec3_subtract(first, second));
}

#endif
