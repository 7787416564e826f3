#include "render/display/ink.h"

#include "render/color/terminal.h"
#include "render/display/ramps.h"

/* Thin glyphs would glare if they made up for all the ink they lack. */
#define BRIGHTEST_THIN_GLYPH HX_FIXED(0.24)

#define DIMMEST_BLOCK HX_FIXED(0.13)
#define ASCII_GAIN HX_FIXED(4.0)

enum {
    DIM_BYTE = 28, /* darker tones thin out, however near they are */
    DIM_BYTES_A_STEP = 2,
    FIRST_THIN_STEP = 6,
    SWAP_PENALTY = 40, /* of hx_color_error, for leaving the ramp's own block */
};

static hx_rgb lighter_of(hx_rgb a, hx_rgb b)
{
    return hx_rgb_pack(hx_max(hx_rgb_channel(a, 0), hx_rgb_channel(b, 0)),
                       hx_max(hx_rgb_channel(a, 1), hx_rgb_channel(b, 1)),
                       hx_max(hx_rgb_channel(a, 2), hx_rgb_channel(b, 2)));
}

/* What a sparse glyph lies on: its tone, no brighter than the fog. It keeps the tone's hue, for the
 * part that a blue shadow and a brown fog have in common is green. */
static hx_rgb ground_under(hx_rgb tone, hx_rgb fog)
{
    const hx_fixed share = hx_div(hx_brightest_byte(fog), hx_max(hx_brightest_byte(tone), 1));
    return hx_rgb_lerp(0, tone, hx_min(share, HX_ONE));
}

hx_rgb hx_dark_partner(hx_linear product)
{
    int32_t bytes[3];
    for (int channel = 0; channel < 3; channel++) {
        bytes[channel] =
            (hx_min(product.channel[channel], HX_ONE) * 255 + 2 * HX_ONE) / (4 * HX_ONE);
    }
    return hx_rgb_pack(bytes[0], bytes[1], bytes[2]);
}

hx_cell hx_ink_cell(const hx_inks *inks, uint16_t glyph, hx_rgb fg, hx_rgb bg, bool bold)
{
    const hx_color_depth depth = inks->style.depth;
    if (depth == HX_COLOR_NONE) {
        return (hx_cell){HX_PLAIN_FG, HX_PLAIN_BG, glyph, bold && glyph != ' '};
    }
    const hx_cell cell = {hx_terminal_color(depth, fg), hx_terminal_color(depth, bg), glyph, bold};
    return glyph == ' ' || cell.fg == cell.bg ? (hx_cell){cell.bg, cell.bg, ' ', 0} : cell;
}

hx_cell hx_ink_glyph(const hx_inks *inks, uint16_t glyph, hx_linear product)
{
    return hx_ink_cell(inks, glyph, hx_rgb_from_linear(product), hx_dark_partner(product), false);
}

/* How many times brighter than a tone its glyph must be for the cell to average to it. The partner
 * of a product p is close to 0.014 p + 0.037 p^2 in linear light. */
static hx_fixed gain_for(hx_fixed brightest, hx_fixed ink)
{
    const hx_fixed square_term = hx_mul(HX_ONE - ink, HX_FIXED(0.037));
    const int64_t linear_term = ink + hx_mul(HX_ONE - ink, HX_FIXED(0.014));
    const int64_t root =
        hx_sqrt((uint64_t)(linear_term * linear_term + 4 * (int64_t)square_term * brightest));
    return hx_div(2 * HX_ONE, (hx_fixed)(linear_term + root));
}

static bool is_block(uint16_t glyph)
{
    return glyph == u'█' || (glyph >= u'░' && glyph <= u'▓');
}

/* The byte of the grey that is as bright. */
static int32_t lightness_of(hx_rgb tone)
{
    return hx_rgb_channel(hx_rgb_from_linear((hx_linear){.r = hx_luminance(tone) >> 8}), 0);
}

/* Sixteen colours are all grey or garish. Browns would turn olive, so only strong colours keep
 * their hue, and the rest are drawn in the greys, which have the most steps. */
static hx_rgb grey_or_pure(hx_rgb tone)
{
    const int32_t brightest = hx_brightest_byte(tone);
    const int32_t dimmest =
        hx_min(hx_min(hx_rgb_channel(tone, 0), hx_rgb_channel(tone, 1)), hx_rgb_channel(tone, 2));
    const bool warm = hx_rgb_channel(tone, 0) == brightest;
    const bool golden = brightest >= 192 && 4 * hx_rgb_channel(tone, 1) >= 3 * brightest;
    const int32_t eighths = !warm ? 5 : golden ? 4 : 2;
    if (8 * dimmest >= eighths * brightest) {
        return (hx_rgb)lightness_of(tone) * 0x010101U;
    }
    int32_t bytes[3];
    for (int channel = 0; channel < 3; channel++) {
        const int32_t byte = hx_rgb_channel(tone, channel);
        bytes[channel] = 3 * (byte - dimmest) > brightest - dimmest ? (byte + brightest) / 2 : 0;
    }
    return hx_rgb_pack(bytes[0], bytes[1], bytes[2]);
}

/* A palette has few dark tints. Brighter ones, thinned by each of the blocks, fill in the gaps. */
static hx_cell best_block(const hx_inks *inks, hx_rgb tone, uint16_t usual)
{
    if (inks->style.depth == HX_COLOR_16) {
        tone = grey_or_pure(tone);
    }
    static const char16_t blocks[] = u"█▓▒░";
    const hx_linear wanted = hx_linear_from_rgb(tone);
    hx_cell best = {0};
    int32_t least_error = INT32_MAX;
    for (const char16_t *block = blocks; *block != 0; block++) {
        const hx_fixed ink = hx_glyph_ink(*block, false);
        const hx_linear product =
            hx_linear_scale(wanted, gain_for(hx_brightest_channel(wanted), ink));
        const hx_cell_color bg = hx_terminal_color(inks->style.depth, hx_dark_partner(product));
        const hx_linear under = hx_linear_from_rgb(HX_CELL_RGB(bg));
        hx_cell_color candidates[HX_MOST_CANDIDATES];
        const int32_t count =
            hx_terminal_candidates(inks->style.depth, hx_rgb_from_linear(product), candidates);
        for (int32_t i = 0; i < count; i++) {
            const hx_linear mean =
                hx_linear_lerp(under, hx_linear_from_rgb(HX_CELL_RGB(candidates[i])), ink);
            const int32_t error = hx_color_error(tone, hx_rgb_from_linear(mean)) +
                                  (*block != usual ? SWAP_PENALTY : 0);
            if (error < least_error) {
                least_error = error;
                best = (hx_cell){candidates[i], bg, candidates[i] != bg ? *block : ' ', 0};
            }
        }
    }
    return best;
}

static hx_cell plain_density(const hx_inks *inks, hx_rgb tone, int32_t grain)
{
    const bool level = (grain & HX_GRAIN_LEVEL) != 0;
    const int32_t step = hx_clamp((206 - lightness_of(tone)) / 21, 0, HX_RAMP_STEPS - 1);
    return hx_ink_cell(inks, hx_plain_ramp(inks->style.glyphs, level)[step], 0, 0, !level);
}

/* ASCII has too little ink to make up for, so a glyph thins with darkness as well as depth, and is
 * drawn bright. */
static hx_cell ascii_density(const hx_inks *inks, hx_rgb tone, const char16_t *ramp,
                             int32_t depth_step)
{
    const int32_t brightness = hx_brightest_byte(tone);
    const int32_t step = hx_clamp((170 - brightness) / 18 + depth_step / 3, 0, HX_RAMP_STEPS - 1);
    const hx_linear linear = hx_linear_from_rgb(tone);
    const hx_fixed gain =
        hx_min(ASCII_GAIN, hx_div(HX_ONE, hx_max(hx_brightest_channel(linear), 1)));
    return hx_ink_glyph(inks, ramp[step], hx_linear_scale(linear, gain));
}

/* Light thins a surface as distance does: first to half ink, and in deep shadow to specks. */
static int32_t step_for_dimness(hx_rgb tone, const char16_t *ramp)
{
    const int32_t dimness = DIM_BYTE - hx_brightest_byte(tone);
    if (dimness >= 0) {
        return FIRST_THIN_STEP + dimness / DIM_BYTES_A_STEP;
    }
    int32_t step = 0;
    for (const hx_fixed luminance = hx_luminance(tone) >> 8;
         ramp[step] != u'▒' &&
         luminance < hx_mul(DIMMEST_BLOCK, hx_glyph_ink(ramp[step], false));) {
        step++;
    }
    return step;
}

hx_cell hx_ink_density(const hx_inks *inks, hx_rgb tone, int32_t grain)
{
    const int32_t kind = grain >> HX_GRAIN_RAMP_SHIFT & HX_GRAIN_RAMP_MASK;
    if (kind == HX_CLASS_AIR) {
        return hx_ink_cell(inks, ' ', tone, tone, false);
    }
    if (inks->style.depth == HX_COLOR_NONE) {
        return plain_density(inks, tone, grain);
    }
    const char16_t *ramp = hx_density_ramp(inks->style.glyphs, kind);
    if (inks->style.glyphs == HX_GLYPHS_ASCII) {
        return ascii_density(inks, tone, ramp, grain & HX_GRAIN_STEP_MASK);
    }
    int32_t step = hx_max(grain & HX_GRAIN_STEP_MASK, step_for_dimness(tone, ramp));
    /* Then the step goes back up the ramp until its glyph can carry the tone. */
    for (step = hx_min(step, HX_RAMP_STEPS - 1);; step--) {
        const uint16_t glyph = ramp[step];
        const hx_rgb ground = is_block(glyph) ? 0 : ground_under(tone, inks->fog);
        const hx_linear under = hx_linear_from_rgb(ground);
        const hx_linear over =
            hx_linear_add(hx_linear_from_rgb(tone), hx_linear_scale(under, -HX_ONE));
        const hx_fixed brightest = hx_brightest_channel(over);
        const hx_fixed gain = gain_for(brightest, hx_glyph_ink(glyph, false));
        const hx_fixed needed = hx_mul(brightest, gain);
        if (step > 0 && needed > (step >= FIRST_THIN_STEP ? BRIGHTEST_THIN_GLYPH : HX_ONE)) {
            continue;
        }
        if (is_block(glyph) && inks->style.depth != HX_COLOR_TRUE) {
            return best_block(inks, tone, glyph);
        }
        const hx_linear product = hx_linear_add(
            under, hx_linear_scale(over, needed > HX_ONE ? hx_div(HX_ONE, brightest) : gain));
        return hx_ink_cell(inks, glyph, hx_rgb_from_linear(product),
                           lighter_of(hx_dark_partner(product), ground), false);
    }
}
