/* On a plan every glyph means something, so floors are colour alone, or dots where there is none.
 */
#include "render/color/srgb.h"
#include "render/plan/sheet.h"

#define WATER_INK 0xB8E4FFu
#define GAS_INK 0xD0F080u
#define GRATE_INK 0xC8CCD4u

/* Without colour, a floor's dots thicken at these luminances. */
enum { DIM_FLOOR = HX_WHITE_LUMINANCE / 40, BRIGHT_FLOOR = HX_WHITE_LUMINANCE / 8 };

/* `x` and `y` count cells across the world. */
static hx_cell dotted_floor(const hx_canvas *canvas, hx_rgb tone, int32_t x, int32_t y)
{
    const int32_t luminance = hx_luminance(tone);
    const bool dotted = luminance >= BRIGHT_FLOOR ||
                        (luminance >= DIM_FLOOR ? (x & 1) == 0 : ((x + 2 * y) & 3) == 0);
    return hx_ink_cell(&canvas->inks, dotted ? hx_plan_glyph(canvas, u'·', '.') : ' ', 0, 0, false);
}

static bool is_block(uint16_t glyph)
{
    return glyph >= u'▀' && glyph <= u'▓';
}

static void draw_floor(hx_canvas *canvas, int32_t column, int32_t row, hx_plan_corner corner)
{
    hx_cell *cell = &canvas->frame->cells[row * canvas->frame->columns + column];
    if (cell->glyph == ' ' &&
        canvas->stage->samples->opaque.material[hx_canvas_sample(canvas, column, row)] == HX_AIR) {
        return;
    }
    if (canvas->inks.style.depth == HX_COLOR_NONE) {
        *cell = dotted_floor(canvas, hx_canvas_tone(canvas, column, row), corner.column + column,
                             corner.row + row);
    } else if (!is_block(cell->glyph)) {
        const hx_rgb tone = hx_canvas_tone(canvas, column, row);
        *cell = hx_ink_cell(&canvas->inks, ' ', tone, tone, false);
    }
}

/* The topmost layer has the cell. */
static void draw_layer(hx_canvas *canvas, int32_t column, int32_t row, hx_plan_corner corner,
                       hx_material_class kind)
{
    const int32_t stagger = corner.column + column + 2 * (corner.row + row);
    const bool plain = canvas->inks.style.depth == HX_COLOR_NONE;
    if (kind == HX_CLASS_WATER && (plain || (stagger & 3) == 0)) {
        hx_plan_stamp(canvas, column, row, '~', WATER_INK);
    } else if (kind == HX_CLASS_GRATE && (stagger & 1) == 0) {
        hx_plan_stamp(canvas, column, row, hx_plan_glyph(canvas, u'┼', 'x'), GRATE_INK);
    } else if (kind == HX_CLASS_GAS) {
        const hx_rgb tone = hx_canvas_tone(canvas, column, row);
        canvas->frame->cells[row * canvas->frame->columns + column] =
            hx_ink_cell(&canvas->inks, hx_plan_glyph(canvas, u'░', ':'), GAS_INK, tone, false);
    }
}

void hx_plan_draw_ground(hx_canvas *canvas)
{
    const hx_samples *samples = canvas->stage->samples;
    const hx_material *materials = canvas->stage->lighting->space.materials;
    const hx_plan_corner corner = hx_plan_corner_of(canvas);
    for (int32_t row = 0; row < canvas->frame->rows; row++) {
        for (int32_t column = 0; column < canvas->frame->columns; column++) {
            const int32_t sample = hx_canvas_sample(canvas, column, row);
            if (hx_plan_is_cut(samples, sample)) {
                continue;
            }
            draw_floor(canvas, column, row, corner);
            const int32_t layer = hx_samples_layer_material(samples, 0, sample);
            if (layer != HX_AIR) {
                draw_layer(canvas, column, row, corner, materials[layer].material_class);
            }
        }
    }
}
