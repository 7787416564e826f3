#include "render/overlay/torches.h"

/* Lengths are in 256ths of a metre, from the light's own place, upward. */
enum {
    FLAME_FOOT = -34,
    FLAME_TIP = 84,
    FLAME_HALF_WIDTH = 31,
    CUP_FOOT = -58,
    CUP_HALF_WIDTH = 30,
    STEM_FOOT = -116,
    STEM_HALF_WIDTH = 7,
    HALF_WIDTH = 48,
};

enum {
    LEAST_SCALE = 6, /* samples to the metre; a smaller torch is one glyph */
    SIXTIETHS_A_POSE = 6,
    IRON = 0x2A1E1A,
};

typedef struct torch {
    const hx_flame *flame;
    hx_owner owner;
    hx_fixed depth;
    int32_t x, y; /* the sample that holds the light */
    int32_t step; /* a sample's length */
    int32_t lean, tip;
    bool shivers;
} torch;

typedef struct paint {
    hx_rgb color;
    int32_t heat; /* out of 256 */
    bool is_iron;
} paint;

static int32_t heat_at(const torch *lit, int32_t right, int32_t up)
{
    /* A teardrop: its half width, out of 256, at each eighth of its height. */
    static const int32_t profile[] = {130, 230, 256, 236, 196, 148, 100, 56, 10};
    if (up < FLAME_FOOT || up >= lit->tip) {
        return 0;
    }
    const int32_t height = (up - FLAME_FOOT) * 256 / (lit->tip - FLAME_FOOT);
    const int32_t width =
        hx_lerp(profile[height / 32], profile[height / 32 + 1], height % 32 << 11);
    const int32_t reach = FLAME_HALF_WIDTH * width / 256 + lit->step / 2 + 1;
    const int32_t off = hx_abs(right - lit->lean * height * height / HX_ONE) * 256 / reach;
    return off >= 256 ? 0 : (256 - off * off / 256) * (300 - hx_max(height, 60) * 3 / 4) / 256;
}

static bool is_sconce(const torch *lit, int32_t right, int32_t up)
{
    const int32_t cup = CUP_HALF_WIDTH - (FLAME_FOOT - up) / 2;
    const int32_t half_width = up >= hx_min(CUP_FOOT, FLAME_FOOT - lit->step) ? cup : 0;
    return up < FLAME_FOOT && up >= STEM_FOOT &&
           hx_abs(right) <= hx_max(half_width + lit->step / 3, STEM_HALF_WIDTH);
}

/* From the world's tone, through the light's colour at its deepest, to white. */
static hx_rgb fire_color(hx_rgb light, hx_rgb tone, int32_t heat)
{
    const hx_linear linear = hx_linear_from_rgb(light);
    const hx_rgb deep = hx_rgb_from_linear((hx_linear){
        {hx_mul(linear.r, linear.r), hx_mul(linear.g, linear.g), hx_mul(linear.b, linear.b)}});
    const hx_rgb bright = hx_rgb_from_linear(hx_linear_scale(linear, HX_FIXED(1.8)));
    const hx_rgb stops[] = {tone, deep, light, bright, 0xFFFFFF};
    const int32_t place = hx_min(heat, 255) & ~15;
    return hx_rgb_lerp(stops[place / 64], stops[place / 64 + 1], (place % 64 + 16) << 10);
}

static paint paint_sample(const hx_pen *pen, const torch *lit, int32_t x, int32_t y)
{
    const int32_t sample = y * pen->canvas->tones->stride + x;
    paint result = {.color = (hx_rgb)pen->canvas->tones->color[sample]};
    if (pen->canvas->stage->samples->opaque.depth[sample] < lit->depth) {
        return result;
    }
    const int32_t right = (x - lit->x) * lit->step;
    const int32_t up = (lit->y - y) * lit->step;
    result.heat = heat_at(lit, right, up);
    result.is_iron = is_sconce(lit, right, up);
    if (result.heat > 0) {
        result.color = fire_color(lit->flame->color, result.color, result.heat);
    } else if (result.is_iron) {
        const bool is_rim = up >= FLAME_FOOT - lit->step;
        result.color = hx_rgb_lerp(IRON, lit->flame->color, is_rim ? HX_ONE / 4 : HX_ONE / 16);
    }
    return result;
}

static hx_cell spell(const hx_pen *pen, const torch *lit, int32_t column, paint upper, paint lower)
{
    const hx_inks *inks = &pen->canvas->inks;
    const paint hotter = upper.heat > lower.heat ? upper : lower;
    const hx_rgb mean = hx_rgb_lerp(upper.color, lower.color, HX_ONE / 2);
    if (hotter.heat == 0) {
        return hx_ink_cell(inks, column == lit->x ? '|' : '=',
                           hx_rgb_lerp(IRON, lit->flame->color, HX_ONE / 2), IRON, false);
    }
    const char16_t side = column < lit->x ? '(' : ')';
    const char16_t fringe = upper.heat == 0 || column == lit->x ? '^' : side;
    return hx_ink_cell(inks, hotter.heat >= 190 ? '*' : fringe,
                       hx_rgb_lerp(hotter.color, 0xFFFFFF, HX_ONE / 2),
                       hx_rgb_lerp(mean, 0, HX_ONE / 4), true);
}

static void draw_cell(const hx_pen *pen, const torch *lit, int32_t column, int32_t row)
{
    const hx_inks *inks = &pen->canvas->inks;
    const paint upper = paint_sample(pen, lit, column, 2 * row);
    const paint lower = paint_sample(pen, lit, column, 2 * row + 1);
    if (upper.heat + lower.heat == 0 && !upper.is_iron && !lower.is_iron) {
        return;
    }
    const hx_cell cell = hx_canvas_has_halves(pen->canvas)
                             ? hx_ink_cell(inks, u'▀', upper.color, lower.color, false)
                             : spell(pen, lit, column, upper, lower);
    hx_canvas_put(pen->canvas, column, row, lit->depth, cell, lit->owner);
}

static void draw_near(const hx_pen *pen, const torch *lit)
{
    const hx_frame *frame = pen->canvas->frame;
    const int32_t reach = HALF_WIDTH / lit->step + 1;
    const int32_t top = (lit->y - lit->tip / lit->step) >> 1;
    const int32_t last_row = hx_min((lit->y - STEM_FOOT / lit->step) >> 1, frame->rows - 1);
    const int32_t last_column = hx_min(lit->x + reach, frame->columns - 1);
    for (int32_t row = hx_max(top, 0); row <= last_row; row++) {
        for (int32_t column = hx_max(lit->x - reach, 0); column <= last_column; column++) {
            if (hx_canvas_shows(pen->canvas, column, row, lit->depth)) {
                draw_cell(pen, lit, column, row);
            }
        }
    }
    if (lit->shivers) {
        hx_pen_dab(pen, lit->x + lit->lean / lit->step, top - 1, lit->depth,
                   (hx_dab){'~', lit->flame->color, HX_FIXED(0.7), false, lit->owner});
    }
}

/* Without colour, a flame needs a dark edge to show against the wall that it lights. */
static void draw_pixels(const hx_pen *pen, const torch *lit)
{
    const hx_plate *plate = pen->canvas->plate;
    const int32_t reach = HALF_WIDTH / lit->step + 3;
    const hx_rect area =
        hx_plate_samples(plate, (hx_rect){lit->x - reach, lit->y - lit->tip / lit->step - 1,
                                          lit->x + reach, lit->y - STEM_FOOT / lit->step + 1});
    for (int32_t row = area.top; row < area.bottom; row++) {
        for (int32_t column = area.left; column < area.right; column++) {
            const int32_t right = (hx_lattice_x(plate->lattice, column) - lit->x) * lit->step;
            const int32_t up = (lit->y - hx_lattice_y(plate->lattice, row)) * lit->step;
            const int32_t heat = heat_at(lit, right, up);
            const int32_t inward = hx_max(hx_abs(right) - 2 * lit->step, 0) * (right < 0 ? -1 : 1);
            const bool is_rim = plate->is_mono && heat_at(lit, inward, up - lit->step) > 0;
            const hx_rgb color = heat == 0        ? 0
                                 : plate->is_mono ? 0xFFFFFF
                                                  : fire_color(lit->flame->color, 0x802000, heat);
            if (heat > 0 || is_rim || is_sconce(lit, right, up)) {
                (void)hx_plate_put(plate, row * plate->tones->stride + column,
                                   (hx_daub){color, HX_PIGMENT_FLAT, lit->depth});
            }
        }
    }
}

static void draw_far(const hx_pen *pen, const torch *lit)
{
    const hx_rgb color =
        hx_rgb_lerp(lit->flame->color, 0xFFFFFF, lit->shivers ? HX_FIXED(0.6) : HX_FIXED(0.85));
    hx_pen_dab(pen, lit->x, lit->y >> 1, lit->depth,
               (hx_dab){'*', color, HX_ONE, true, lit->owner});
}

void hx_torches_draw(const hx_pen *pen, const hx_flames *flames)
{
    for (const hx_flame *flame = flames->items; flame < flames->items + flames->count; flame++) {
        const int32_t pose = pen->canvas->blink / SIXTIETHS_A_POSE;
        const uint32_t own = hx_scene_seed(pen->scene, flame->thing);
        uint32_t seed = hx_mix3((int32_t)(own >> 1), pose, 0);
        torch lit = {.flame = flame,
                     .owner = HX_OWNER(HX_OWNER_THING, flame->thing),
                     .depth = hx_max(flame->hidden_before, 1),
                     .x = flame->x >> 16,
                     .y = flame->y >> 16,
                     .step = hx_max(256 * HX_ONE / hx_max(flame->scale, HX_ONE), 1),
                     .shivers = ((uint32_t)pose + own) % 2 == 1};
        lit.lean = hx_random_between(&seed, 4, 20) * (lit.shivers ? 1 : -1);
        lit.tip = FLAME_TIP + hx_random_between(&seed, -14, 10);
        if (pen->from_above || flame->scale < LEAST_SCALE * HX_ONE) {
            draw_far(pen, &lit);
        } else if (pen->canvas->plate != NULL) {
            draw_pixels(pen, &lit);
        } else {
            draw_near(pen, &lit);
        }
    }
}
