#include "render/marks/tint.h"

#include "render/color/palette.h"

#define DARKEST_COLOR HX_FIXED(0.2)

enum { READING_LEVEL = 5, MOST_LIFTS = 8 };

hx_rgb hx_mark_color(const hx_style *style, const hx_sighting *seen)
{
    const hx_rgb color = hx_palette_color(style->palette, seen->role, seen->color);
    const hx_fixed luminance = hx_luminance(color) >> 8;
    if (luminance >= DARKEST_COLOR) {
        return color;
    }
    return hx_rgb_from_linear(
        hx_linear_lerp(hx_linear_from_rgb(color), (hx_linear){{HX_ONE, HX_ONE, HX_ONE}},
                       hx_div(DARKEST_COLOR - luminance, HX_ONE - luminance)));
}

static hx_fixed least_contrast(const hx_sighting *seen)
{
    if (seen->level >= READING_LEVEL) {
        return HX_FIXED(3.1);
    }
    return seen->state->visibility == HX_VISIBLE ? HX_FIXED(2.3) : HX_FIXED(1.2);
}

hx_cell hx_mark_cell(const hx_canvas *canvas, const hx_sighting *seen, uint16_t glyph, hx_rgb color)
{
    const int32_t level = hx_max(seen->level, HX_DARKNESS_LEVEL);
    const hx_linear lit = hx_linear_scale(
        hx_linear_from_rgb(color), level * level * HX_ONE / (HX_AMPLE_LEVEL * HX_AMPLE_LEVEL));
    const hx_rgb backing = hx_rgb_lerp(0, hx_dark_partner(lit), HX_ONE / 2);
    const bool bold = seen->role == HX_ROLE_THREAT || seen->state->kind == HX_THING_PLAYER;
    hx_rgb ink = hx_rgb_from_linear(lit);
    hx_cell cell = hx_ink_cell(&canvas->inks, glyph, ink, backing, bold);
    /* Towards its full colour, then towards white: a small palette may have nothing between. */
    for (int32_t lift = 1;
         lift <= 2 * MOST_LIFTS &&
         hx_contrast(HX_CELL_RGB(cell.fg), HX_CELL_RGB(cell.bg)) < least_contrast(seen);
         lift++) {
        ink = lift <= MOST_LIFTS
                  ? hx_rgb_lerp(hx_rgb_from_linear(lit), color, lift * HX_ONE / MOST_LIFTS)
                  : hx_rgb_lerp(color, 0xFFFFFF, (lift - MOST_LIFTS) * HX_ONE / MOST_LIFTS);
        cell = hx_ink_cell(&canvas->inks, glyph, ink, backing, bold);
    }
    return cell;
}
