#include "render/pixels/hand.h"

#include <string.h>

#include "render/marks/sprite.h"

/* In hundredths of the picture's height. */
enum { HAND_HEIGHT = 52, GLYPH_HEIGHT = 26, GRIP_HEIGHT = 18, SWAY = 2 };

static const hx_part wand[] = {
    {{-3, 22, 3}, {26, 82, 2}, HX_DYE_OWN, 0},
    {{21, 71, 4}, {22, 73, 4}, HX_DYE_STEEL, 0},
    {{29, 88, 7}, {29, 88, 7}, HX_DYE_PALE, 0},
    {{27, 90, 2}, {27, 90, 2}, HX_DYE_WHITE, 0},
};

static const hx_part sword[] = {
    {{7, 44, 6}, {28, 90, 5}, HX_DYE_STEEL, HX_SQUARE},
    {{28, 90, 5}, {34, 103, 0}, HX_DYE_STEEL, HX_SQUARE},
    {{8, 46, 1}, {26, 86, 1}, HX_DYE_DEEP, 0},
    {{-6, 48, 3}, {19, 37, 3}, HX_DYE_OWN, 0},
};

static const hx_part fist[] = {
    {{-22, -12, 15}, {-11, 9, 11}, HX_DYE_CLOTH, 0}, {{-18, 13, 4}, {-2, 4, 4}, HX_DYE_LEATHER, 0},
    {{-7, 18, 10}, {-3, 27, 10}, HX_DYE_SKIN, 0},    {{0, 17, 4}, {7, 14, 4}, HX_DYE_SKIN, 0},
    {{2, 24, 4}, {10, 21, 4}, HX_DYE_SKIN, 0},       {{4, 31, 4}, {12, 28, 4}, HX_DYE_SKIN, 0},
    {{1, 21, 1}, {10, 17, 1}, HX_DYE_BLACK, 0},      {{3, 28, 1}, {13, 24, 1}, HX_DYE_BLACK, 0},
    {{-8, 31, 5}, {3, 38, 4}, HX_DYE_SKIN, 0},       {{-2, 30, 1}, {6, 34, 1}, HX_DYE_BLACK, 0},
};

/* It swings with the ground covered, as the head bobs, and so rests when the player does. */
static hx_site sway_of(const hx_canvas *canvas)
{
    const hx_vec3 feet = canvas->stage->placement->feet;
    const hx_fixed unit_m = canvas->stage->lighting->unit_m;
    const hx_angle phase = (hx_angle)hx_mul(feet.x, unit_m) * (hx_angle)HX_FIXED(1 / 3.0) +
                           (hx_angle)hx_mul(feet.y, unit_m) * (hx_angle)HX_FIXED(1 / 2.1);
    const int32_t reach =
        canvas->inks.style.reduced_motion ? 0 : canvas->plate->height * SWAY / 100;
    return (hx_site){(reach * hx_sin(phase)) >> 16, (reach * hx_abs(hx_cos(phase))) >> 16};
}

void hx_hand_draw(hx_stencil *stencil, const hx_canvas *canvas, const hx_thing *held)
{
    const hx_plate *plate = canvas->plate;
    const hx_site sway = sway_of(canvas);
    const hx_thing upright = {.kind = HX_THING_HELD};
    hx_sighting seen = {.state = &upright,
                        .color = held->color,
                        .level = HX_AMPLE_LEVEL,
                        .cast = {{HX_ONE, HX_ONE, HX_ONE}},
                        .x = plate->width / 5 + sway.column,
                        .y = plate->height + sway.row - (plate->is_mono ? 0 : 2 * 4),
                        .size = plate->height * HAND_HEIGHT / 100 * HX_ONE,
                        .depth = HX_OVER_ALL,
                        .opacity = HX_ONE};
    hx_part parts[HX_MOST_PARTS];
    hx_figure figure = {.parts = parts, .beat = 1};
    if (held->glyph == '/') {
        memcpy(parts, wand, sizeof wand);
        figure.part_count = HX_COUNT(wand);
    } else if (held->glyph == ')' || held->glyph == '|') {
        memcpy(parts, sword, sizeof sword);
        figure.part_count = HX_COUNT(sword);
    } else {
        hx_sighting item = seen;
        item.size = plate->height * GLYPH_HEIGHT / 100 * HX_ONE;
        item.x += GLYPH_HEIGHT / 4;
        item.y -= plate->height * GRIP_HEIGHT / 100;
        const hx_figure letter = hx_figure_of_glyph(held->glyph, parts);
        (void)hx_sprite_draw(stencil, canvas, &item, &letter);
    }
    memcpy(parts + figure.part_count, fist, sizeof fist);
    figure.part_count += (int32_t)HX_COUNT(fist);
    (void)hx_sprite_draw(stencil, canvas, &seen, &figure);
}
