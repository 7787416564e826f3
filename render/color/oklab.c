#include "render/color/oklab.h"

/* Of a share from 0 to HX_ONE in Q32.32, rounded down. */
static hx_fixed cube_root(int64_t share)
{
    int64_t root = 0;
    for (int64_t bit = HX_ONE; bit > 0; bit >>= 1) {
        const int64_t tried = root + bit;
        root += tried * tried * tried <= share << 16 ? bit : 0;
    }
    return (hx_fixed)root;
}

hx_oklab hx_oklab_of(hx_linear color)
{
    static const hx_linear cones[3] = {
        {{HX_FIXED(0.4122214708), HX_FIXED(0.5363325363), HX_FIXED(0.0514459929)}},
        {{HX_FIXED(0.2119034982), HX_FIXED(0.6806995451), HX_FIXED(0.1073969566)}},
        {{HX_FIXED(0.0883024619), HX_FIXED(0.2817188376), HX_FIXED(0.6299787005)}}};
    static const hx_vec3 opponents[3] = {
        {{HX_FIXED(0.2104542553), HX_FIXED(0.7936177850), HX_FIXED(-0.0040720468)}},
        {{HX_FIXED(1.9779984951), HX_FIXED(-2.4285922050), HX_FIXED(0.4505937099)}},
        {{HX_FIXED(0.0259040371), HX_FIXED(0.7827717662), HX_FIXED(-0.8086757660)}}};
    hx_vec3 responses;
    for (int i = 0; i < 3; i++) {
        responses.axis[i] =
            cube_root((int64_t)cones[i].r * color.r + (int64_t)cones[i].g * color.g +
                      (int64_t)cones[i].b * color.b);
    }
    hx_oklab result;
    for (int i = 0; i < 3; i++) {
        result.axis[i] = (hx_fixed)hx_vec3_dot(opponents[i], responses);
    }
    return result;
}
