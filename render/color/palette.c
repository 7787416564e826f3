#include "render/color/palette.h"
hx_rgb hx_palette_color(hx_palette palette, hx_role role, hx_rgb color)
{
    (void)palette, (void)role;
    return color;
}
