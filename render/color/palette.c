#include "render/color/palette.h"

#include "render/color/srgb.h"

/* To the eye that a palette is for, a threat is the darkest of the three, an exit lies between and
 * loot is the brightest; they differ in hue as well. Protan and deutan eyes see torchlit stone, red
 * and orange all as olive, so their threat is one that they see as blue. All are in the 256-colour
 * cube, so that they keep their distances there. */
static const hx_rgb role_colors[][HX_ROLE_EXIT + 1] = {
    [HX_PALETTE_PROTAN] =
        {[HX_ROLE_THREAT] = 0xD75FFF, [HX_ROLE_EXIT] = 0x5FD7D7, [HX_ROLE_LOOT] = 0xFFFF87},
    [HX_PALETTE_DEUTAN] =
        {[HX_ROLE_THREAT] = 0xD75FFF, [HX_ROLE_EXIT] = 0x5FD7D7, [HX_ROLE_LOOT] = 0xFFFF87},
    [HX_PALETTE_TRITAN] =
        {[HX_ROLE_THREAT] = 0xFF5F5F, [HX_ROLE_EXIT] = 0x00D7D7, [HX_ROLE_LOOT] = 0xFFFFD7},
    [HX_PALETTE_HIGH_CONTRAST] =
        {[HX_ROLE_THREAT] = 0xFF5F87, [HX_ROLE_EXIT] = 0x00D7FF, [HX_ROLE_LOOT] = 0xFFFF00},
};

hx_rgb hx_palette_color(hx_palette palette, hx_role role, hx_rgb color)
{
    if (palette == HX_PALETTE_DEFAULT) {
        return color;
    }
    /* Paled, no harmless thing's colour can pass for a threat's. */
    return role == HX_ROLE_NEUTRAL ? hx_rgb_lerp(color, 0xE0E0E0, HX_ONE / 2)
                                   : role_colors[palette][role];
}
