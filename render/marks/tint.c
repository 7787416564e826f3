#include "render/marks/tint.h"

#include <uchar.h>

#include "render/color/palette.h"

#define DARKEST_COLOR HX_FIXED(0.2)
#define READING_CONTRAST HX_FIXED(3.1)
#define TEXT_GAIN HX_FIXED(1.3)
#define WHITE ((hx_linear){{HX_ONE, HX_ONE, HX_ONE}})

enum { LARGE_BODY = 8 }; /* samples tall */
enum { READING_LEVEL = 5, LIFTS = 8, DIMMEST_PIXEL = 44, LIGHTEST_SHADE = 2, TEXT_SHADE = 3 };

/* Sixteen colours are grey or garish, and a soft colour is nearer the greys. With none, only
 * lightness is left, and every thing may as well have all of it. */
static hx_linear fitted(hx_color_depth depth, hx_linear color)
{
    const hx_fixed brightest = hx_max(hx_brightest_channel(color), 1);
    for (int channel = 0; channel < 3 && depth >= HX_COLOR_16; channel++) {
        const hx_fixed share = hx_div(color.channel[channel], brightest);
        color.channel[channel] = depth == HX_COLOR_NONE || share > HX_FIXED(0.55)
                                     ? brightest
                                     : hx_mul(color.channel[channel], share / 2);
    }
    return color;
}

/* Its colour in the style's palette, made light enough to read on a dark backing. */
static hx_linear own_color(const hx_style *style, const hx_sighting *seen)
{
    hx_linear color =
        fitted(style->depth,
               hx_linear_from_rgb(hx_palette_color(style->palette, seen->role, seen->color)));
    const hx_fixed luminance = hx_linear_luminance(color);
    if (seen->state->dying) {
        color =
            hx_linear_lerp(color, (hx_linear){{luminance, luminance, luminance}}, HX_FIXED(0.7));
    }
    return luminance >= DARKEST_COLOR
               ? color
               : hx_linear_lerp(color, WHITE,
                                hx_div(DARKEST_COLOR - luminance, HX_ONE - luminance));
}

static hx_fixed exposure(const hx_sighting *seen)
{
    const int32_t level = hx_max(seen->level, HX_DARKNESS_LEVEL);
    return level * level * HX_ONE / (HX_AMPLE_LEVEL * HX_AMPLE_LEVEL);
}

hx_rgb hx_dimmed(const hx_sighting *seen, hx_rgb color)
{
    return hx_rgb_from_linear(hx_linear_scale(hx_linear_from_rgb(color), exposure(seen)));
}

static bool is_bold(const hx_sighting *seen)
{
    return seen->role == HX_ROLE_THREAT || seen->state->kind == HX_THING_PLAYER;
}

static bool is_legible(hx_cell cell, const hx_sighting *seen)
{
    const hx_fixed least = seen->level >= READING_LEVEL            ? READING_CONTRAST
                           : seen->state->visibility == HX_VISIBLE ? HX_FIXED(2.3)
                                                                   : HX_FIXED(1.2);
    return hx_contrast(HX_CELL_RGB(cell.fg), HX_CELL_RGB(cell.bg)) >= least;
}

/* In poor light a glyph of its body's own colour is lost in a large body, whose pale parts outshine
 * it. It pales as far as it must, but never past white text in that light. */
static hx_cell paled(const hx_canvas *canvas, const hx_sighting *seen, hx_cell cell, hx_rgb dim,
                     hx_rgb backing)
{
    const hx_rgb white =
        hx_rgb_from_linear(hx_linear_scale(WHITE, hx_mul(exposure(seen), TEXT_GAIN)));
    for (int32_t lift = 1; lift <= LIFTS && hx_contrast(HX_CELL_RGB(cell.fg),
                                                        HX_CELL_RGB(cell.bg)) < READING_CONTRAST;
         lift++) {
        cell = hx_ink_cell(&canvas->inks, cell.glyph,
                           hx_rgb_lerp(dim, white, lift * HX_ONE / LIFTS), backing, is_bold(seen));
    }
    return cell;
}

hx_cell hx_badge_cell(const hx_canvas *canvas, const hx_sighting *seen, uint16_t glyph,
                      int32_t beat)
{
    const hx_linear own = own_color(&canvas->inks.style, seen);
    /* A palette tells roles apart by brightness, which the light must then leave alone. */
    const bool steady =
        canvas->inks.style.palette != HX_PALETTE_DEFAULT && seen->level >= READING_LEVEL;
    const hx_linear lit = steady ? own : hx_linear_scale(own, exposure(seen));
    /* A threat's backing throbs, so that it moves even as one glyph. */
    const bool throbs = seen->role == HX_ROLE_THREAT && canvas->blink != 0 && beat / 2 % 2 == 1;
    const bool stark = canvas->inks.style.palette == HX_PALETTE_HIGH_CONTRAST;
    const hx_fixed glow = stark ? 0 : !throbs ? HX_ONE / 3 : steady ? HX_ONE * 2 / 3 : HX_ONE;
    const hx_rgb backing = hx_dark_partner(hx_linear_scale(lit, glow));
    const hx_rgb dim = hx_rgb_from_linear(lit);
    hx_cell cell = hx_ink_cell(&canvas->inks, glyph, dim, backing, is_bold(seen));
    if (seen->level < READING_LEVEL && seen->size >= LARGE_BODY * HX_ONE) {
        cell = paled(canvas, seen, cell, dim, backing);
    }
    /* Towards its full colour, then towards white: a small palette may have nothing between. */
    for (int32_t lift = 1; lift <= 2 * LIFTS && !is_legible(cell, seen); lift++) {
        const hx_rgb full = hx_rgb_from_linear(own);
        const hx_rgb ink = lift <= LIFTS
                               ? hx_rgb_lerp(dim, full, lift * HX_ONE / LIFTS)
                               : hx_rgb_lerp(full, 0xFFFFFF, (lift - LIFTS) * HX_ONE / LIFTS);
        cell = hx_ink_cell(&canvas->inks, glyph, ink, backing, is_bold(seen));
    }
    return cell;
}

static uint16_t plain_block(hx_rgb upper, hx_rgb lower)
{
    const int32_t above = hx_brightest_byte(upper), below = hx_brightest_byte(lower);
    if (above < DIMMEST_PIXEL || below < DIMMEST_PIXEL) {
        return above >= DIMMEST_PIXEL ? u'▀' : below >= DIMMEST_PIXEL ? u'▄' : u' ';
    }
    return u"░░░▒▒▓██"[(above + below) / 64];
}

hx_cell hx_halves_cell(const hx_inks *inks, hx_rgb upper, hx_rgb lower)
{
    if (inks->style.depth == HX_COLOR_NONE) {
        return hx_ink_cell(inks, plain_block(upper, lower), 0, 0, false);
    }
    return upper == lower
               ? hx_ink_cell(inks, u'█', upper, hx_dark_partner(hx_linear_from_rgb(upper)), false)
               : hx_ink_cell(inks, u'▀', upper, lower, false);
}

void hx_dyes_mix(hx_dyes *dyes, const hx_canvas *canvas, const hx_sighting *seen)
{
    const hx_lighting *lighting = canvas->stage->lighting;
    const int64_t metres = ((int64_t)seen->depth * lighting->unit_m) >> 16;
    const int32_t relative = hx_clamp_wide(metres * 16 / lighting->atmosphere->half_fog_m, 0, 16);
    dyes->seen = seen;
    dyes->own = own_color(&canvas->inks.style, seen);
    dyes->fog = lighting->atmosphere->fog;
    dyes->fog_share =
        canvas->stage->placement->framed ? 0 : relative * relative / 32 * (HX_ONE / 16);
    dyes->known = 0;
}

static hx_linear dye_color(const hx_dyes *dyes, int32_t dye)
{
    static const hx_rgb varied[3][4] = {{0x5E8CA8, 0x7C9A58, 0x9078B0, 0x58A098},
                                        {0x684028, 0xD8B060, 0xC0C0C0, 0x403838},
                                        {0xF8C8A0, 0xE0A878, 0xB87C54, 0xF0B898}};
    static const hx_rgb fixed[HX_DYE_COUNT] = {
        [HX_DYE_LEATHER] = 0x94603A, [HX_DYE_STEEL] = 0xB8C4D0, [HX_DYE_WEED] = 0x48A888,
        [HX_DYE_BLACK] = 0x1C1420,   [HX_DYE_FLAME] = 0xFF5820, [HX_DYE_AMBER] = 0xFFD050,
        [HX_DYE_WHITE] = 0xFFFFFF};
    switch (dye) {
    case HX_DYE_VEIL:
        return hx_linear_scale(dyes->own, HX_FIXED(0.012));
    case HX_DYE_OWN:
        return dyes->own;
    case HX_DYE_DEEP:
        return hx_linear_scale(dyes->own, HX_FIXED(0.28));
    case HX_DYE_PALE:
        return hx_linear_lerp(dyes->own, WHITE, HX_FIXED(0.45));
    case HX_DYE_CLOTH:
    case HX_DYE_HAIR:
    case HX_DYE_SKIN:
        return hx_linear_from_rgb(varied[dye - HX_DYE_CLOTH][dyes->seen->seed >> 2 * dye & 3]);
    default:
        return hx_linear_from_rgb(fixed[dye]);
    }
}

void hx_dyes_learn(hx_dyes *dyes, uint8_t pixel)
{
    /* Shadows are cool, as they are in the world. */
    static const hx_linear shades[HX_SHADES] = {
        {{HX_FIXED(0.3), HX_FIXED(0.28), HX_FIXED(0.38)}},
        {{HX_FIXED(0.64), HX_FIXED(0.6), HX_FIXED(0.62)}},
        [LIGHTEST_SHADE] = {{HX_FIXED(1.05), HX_FIXED(1.1), HX_FIXED(1.0)}},
        [TEXT_SHADE] = {{TEXT_GAIN, TEXT_GAIN, TEXT_GAIN}}};
    const int32_t dye = pixel / HX_SHADES;
    const hx_sighting *seen = dyes->seen;
    hx_linear color = dye_color(dyes, dye);
    if (dye < HX_DYE_FLAME || seen->state->dying) {
        const hx_linear shade = shades[dye == HX_DYE_VEIL ? LIGHTEST_SHADE : pixel % HX_SHADES];
        for (int channel = 0; channel < 3; channel++) {
            color.channel[channel] = hx_mul(hx_mul(color.channel[channel], shade.channel[channel]),
                                            hx_mul(seen->cast.channel[channel], exposure(seen)));
        }
    }
    dyes->colors[pixel] = hx_rgb_lerp(hx_rgb_from_linear(color), dyes->fog, dyes->fog_share);
    dyes->known |= (uint64_t)1 << pixel;
}

hx_cell hx_dyes_text(hx_dyes *dyes, int32_t dye)
{
    const hx_rgb ink = hx_dyes_color(dyes, (uint8_t)(dye * HX_SHADES + TEXT_SHADE));
    return (hx_cell){
        .fg = ink, .bg = hx_rgb_lerp(0, ink, HX_FIXED(0.42)), .bold = is_bold(dyes->seen)};
}
