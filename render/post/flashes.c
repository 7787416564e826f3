#include "render/post/flashes.h"

#include "render/base/hash.h"
#include "render/color/palette.h"
#include "render/display/recolor.h"

enum {
    WHITEOUT_SIXTIETHS = 3,
    DAMAGE_SIXTIETHS = 24,
    /* What stays up for half a second cannot flash three times in one, however it is repeated. */
    GENTLE_SIXTIETHS = 30,
    FADE_STEPS = 4,
    RIM_SHARE = 7, /* of the picture's height, at each edge */
};

/* Well under the 0.10 of luminance that counts towards a flash. */
#define GENTLE_LIFT HX_FIXED(0.06)

static bool is_gentle(const hx_canvas *canvas)
{
    return canvas->inks.style.no_flicker || canvas->inks.style.reduced_motion;
}

/* From FADE_STEPS down to 1 while an effect lasts, and then 0. */
static int32_t steps_left(hx_micros age, int32_t sixtieths)
{
    const hx_micros length = (hx_micros)sixtieths * HX_SECOND / 60;
    return age < length ? FADE_STEPS - (int32_t)(age * FADE_STEPS / length) : 0;
}

/* HX_ONE at the picture's edge, falling to 0 at the inside of the rim. Corners are rounded. */
static hx_fixed rim_share(const hx_frame *frame, int32_t column, int32_t row, int32_t rim)
{
    const int64_t across = hx_max(2 * rim - hx_min(column, frame->columns - 1 - column), 0);
    const int64_t down = hx_max(2 * (rim - hx_min(row, frame->rows - 1 - row)), 0);
    return hx_min((int32_t)hx_sqrt((uint64_t)(across * across + down * down) << 32) / (2 * rim),
                  HX_ONE);
}

typedef struct rim_look {
    uint16_t glyph;
    hx_rgb color;
    hx_fixed density; /* the share of the outermost cells that have the glyph */
    hx_fixed stain;   /* how far they take its colour */
} rim_look;

static void draw_rim_cell(hx_canvas *canvas, const rim_look *look, int32_t column, int32_t row,
                          hx_fixed share)
{
    const hx_inks *inks = &canvas->inks;
    const hx_rgb dye = hx_rgb_lerp(look->color, 0, HX_FIXED(0.72));
    const hx_fixed stain = inks->style.depth <= HX_COLOR_256 ? hx_mul(look->stain, share) : 0;
    const hx_fixed odds = hx_mul(look->density, hx_mul(share, hx_mul(share, share)));
    if ((hx_fixed)(hx_mix3(column, row, look->glyph) % HX_ONE) < odds) {
        const hx_rgb stained = hx_rgb_lerp(hx_canvas_tone(canvas, column, row), dye, stain);
        const hx_rgb ground = hx_contrast(look->color, stained) >= 2 * HX_ONE ? stained : dye;
        hx_screen_cover(canvas, column, row,
                        hx_ink_cell(inks, look->glyph, look->color,
                                    inks->style.depth == HX_COLOR_16 ? 0 : ground, true));
    } else if (stain > 0) {
        hx_cell *cell = &canvas->frame->cells[row * canvas->frame->columns + column];
        *cell = hx_ink_cell(inks, cell->glyph, hx_rgb_lerp(HX_CELL_RGB(cell->fg), dye, stain),
                            hx_rgb_lerp(HX_CELL_RGB(cell->bg), dye, stain), cell->bold != 0);
    }
}

/* Marks are left clear: whoever struck is likely to be among them. */
static void draw_rim(hx_canvas *canvas, rim_look look, int32_t rim)
{
    const hx_frame *frame = canvas->frame;
    for (int32_t row = 0; row < frame->rows; row++) {
        const bool whole_row = row < rim || row >= frame->rows - rim;
        for (int32_t column = 0; column < frame->columns; column++) {
            if (!whole_row && column == 2 * rim) {
                column = hx_max(column, frame->columns - 2 * rim);
            }
            if (hx_screen_mark_at(canvas, column, row) < 0) {
                draw_rim_cell(canvas, &look, column, row, rim_share(frame, column, row, rim));
            }
        }
    }
}

static int32_t rim_rows(const hx_canvas *canvas, int32_t share)
{
    return hx_max(hx_min(canvas->frame->rows, canvas->frame->columns / 2) / share, 1);
}

static hx_rgb bleach(hx_rgb color, hx_fixed share)
{
    return hx_rgb_lerp(color, 0xFFFFFF, share);
}

/* Keeps the hue, so that a red does not flash either. */
static hx_rgb brighten(hx_rgb color, hx_fixed lift)
{
    const hx_linear light = hx_linear_from_rgb(color);
    const hx_fixed peak = hx_max(hx_brightest_channel(light), 1);
    const hx_fixed lifted = hx_min(peak + hx_min(lift, peak), HX_ONE);
    return hx_rgb_from_linear(hx_linear_scale(light, hx_div(lifted, peak)));
}

void hx_whiteout_draw(hx_canvas *canvas, hx_micros age)
{
    static const hx_fixed bleaches[WHITEOUT_SIXTIETHS] = {HX_ONE, HX_FIXED(0.95), HX_FIXED(0.88)};
    if (is_gentle(canvas) || steps_left(age, WHITEOUT_SIXTIETHS) == 0) {
        return;
    }
    hx_frame *frame = canvas->frame;
    hx_frame_recolor(frame, hx_frame_rect(frame), bleach, bleaches[age * 60 / HX_SECOND]);
    for (int32_t i = 0; i < frame->columns * frame->rows; i++) {
        frame->owners[i] = HX_OWNER(HX_OWNER_BACKDROP, 0);
        if (frame->depth == HX_COLOR_NONE) {
            frame->cells[i].glyph = hx_canvas_glyph(canvas, u'█', '#');
            frame->cells[i].bold = 1;
        }
    }
}

void hx_wand_glimmer_draw(hx_canvas *canvas, hx_micros age)
{
    const int32_t left = steps_left(age, GENTLE_SIXTIETHS);
    if (!is_gentle(canvas) || left == 0) {
        return;
    }
    /* A palette's steps are too coarse to be gentle. */
    if (canvas->frame->depth == HX_COLOR_TRUE) {
        hx_frame_recolor(canvas->frame, canvas->window, brighten, GENTLE_LIFT * left / FADE_STEPS);
    }
    draw_rim(canvas, (rim_look){'*', 0xE8F0FF, HX_FIXED(0.25), 0}, rim_rows(canvas, 2 * RIM_SHARE));
}

void hx_damage_draw(hx_canvas *canvas, hx_micros age)
{
    const bool gentle = is_gentle(canvas);
    const int32_t left = steps_left(age, gentle ? GENTLE_SIXTIETHS : DAMAGE_SIXTIETHS);
    if (left == 0) {
        return;
    }
    rim_look look = {.glyph = '!',
                     .color =
                         hx_palette_color(canvas->inks.style.palette, HX_ROLE_THREAT, 0xFF4838),
                     .density = HX_FIXED(0.35)};
    if (!gentle) {
        look.density = HX_FIXED(0.6) * left / FADE_STEPS;
        look.stain = HX_ONE * left / FADE_STEPS;
    }
    draw_rim(canvas, look, rim_rows(canvas, gentle ? 2 * RIM_SHARE : RIM_SHARE));
}

hx_flashes hx_flashes_at(const hx_canvas *canvas, hx_micros wand_age, hx_micros damage_age)
{
    if (is_gentle(canvas)) {
        return (hx_flashes){.glimmer = steps_left(wand_age, GENTLE_SIXTIETHS) > 0,
                            .damage = steps_left(damage_age, GENTLE_SIXTIETHS) > 0 ? 2 : 0};
    }
    return (hx_flashes){.whiteout = steps_left(wand_age, WHITEOUT_SIXTIETHS) > 0,
                        .damage = steps_left(damage_age, DAMAGE_SIXTIETHS)};
}
