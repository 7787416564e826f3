/* The glyphs that lie on a plan's floors. */
#include "render/color/terminal.h"
#include "render/plan/sheet.h"

#define WATER_INK 0x48DCFFu
#define WATER_WASH_256 0x005F87u
#define GAS_INK 0x80A848u
#define VIVID_GAS_INK 0x50C818u
#define GRATE_INK 0xC8CCD4u
#define GLASS_INK 0xB0F4F4u
#define DOT_INK 0x808080u

/* Where a wash cannot be shown, dots stand for it, and thicken from this brightness. */
enum { LIT_FLOOR = 84 };
enum { FAINT_TINT = 3400 }; /* of hx_color_error, from the grey that is as bright */

/* A glyph for the cells whose stagger has no bit of `gaps`. */
typedef struct hatch {
    hx_cell pen;
    int32_t gaps;
    hx_cell wash; /* if it has a glyph, it replaces the floor's */
} hatch;

static hatch water_hatch(const hx_canvas *canvas)
{
    hatch water = {.pen = hx_plan_pen(canvas, '~', '~', WATER_INK),
                   .gaps = hx_plan_shows_wash(canvas) ? 3 : 1};
    /* In 256 colours every dim blue is nearest to a grey. */
    if (canvas->inks.style.depth == HX_COLOR_256) {
        water.wash = hx_ink_cell(&canvas->inks, ' ', WATER_WASH_256, WATER_WASH_256, false);
    }
    return water;
}

static hatch hatch_of(const hx_canvas *canvas, hx_material_class kind)
{
    switch (kind) {
    case HX_CLASS_WATER:
        return water_hatch(canvas);
    case HX_CLASS_GAS:
        return (hatch){.pen = hx_plan_pen(canvas, u'░', ':',
                                          hx_plan_shows_wash(canvas) ? GAS_INK : VIVID_GAS_INK)};
    case HX_CLASS_GRATE:
        return (hatch){.pen = hx_plan_pen(canvas, u'┼', 'x', GRATE_INK)};
    case HX_CLASS_GLASS:
        return (hatch){.pen = hx_plan_pen(canvas, u'╱', '/', GLASS_INK), .gaps = 1};
    default:
        return (hatch){0};
    }
}

static void dot_floors(hx_canvas *canvas, hx_plan_corner corner)
{
    const hx_cell dot = hx_ink_cell(&canvas->inks, '.', DOT_INK, 0, false);
    const hx_cell blank = hx_ink_cell(&canvas->inks, ' ', 0, 0, false);
    hx_cell *cell = canvas->frame->cells;
    for (int32_t row = 0; row < canvas->frame->rows; row++) {
        for (int32_t column = 0; column < canvas->frame->columns; column++, cell++) {
            const int32_t sample = hx_canvas_sample(canvas, column, row);
            const bool lit = hx_brightest_byte((hx_rgb)canvas->tones->color[sample]) >= LIT_FLOOR;
            const bool dotted =
                canvas->stage->samples->opaque.material[sample] != HX_AIR &&
                hx_samples_layer_material(canvas->stage->samples, 0, sample) == HX_AIR &&
                (hx_plan_stagger(corner, column, row) & (lit ? 1 : 3)) == 0;
            /* Moss and crops have glyphs of their own. */
            if (cell->glyph == ' ') {
                *cell = dotted ? dot : blank;
            }
        }
    }
}

/* 256 colours have no faint tints, and the nearest strong one would blotch a grey floor. */
static void grey_floors(hx_canvas *canvas)
{
    hx_cell *cell = canvas->frame->cells;
    for (int32_t row = 0; row < canvas->frame->rows; row++) {
        for (int32_t column = 0; column < canvas->frame->columns; column++, cell++) {
            const hx_rgb shown = HX_CELL_RGB(cell->bg);
            if (cell->glyph != ' ' || shown == (shown & 255) * 0x010101U) {
                continue;
            }
            const hx_rgb tone = hx_canvas_tone(canvas, column, row);
            const hx_rgb grey = (hx_rgb)hx_rgb_luma(tone) * 0x010101U;
            if (hx_color_error(tone, grey) < FAINT_TINT) {
                *cell = hx_ink_cell(&canvas->inks, ' ', grey, grey, false);
            }
        }
    }
}

/* The topmost layer has the cell. */
static void hatch_layers(hx_canvas *canvas, hx_plan_corner corner)
{
    const hx_material *materials = canvas->stage->lighting->space.materials;
    int32_t held = HX_AIR;
    hatch marks = {0};
    for (int32_t row = 0; row < canvas->frame->rows; row++) {
        for (int32_t column = 0; column < canvas->frame->columns; column++) {
            const int32_t layer = hx_samples_layer_material(canvas->stage->samples, 0,
                                                            hx_canvas_sample(canvas, column, row));
            if (layer == HX_AIR) {
                continue;
            }
            if (layer != held) {
                held = layer;
                marks = hatch_of(canvas, materials[layer].material_class);
            }
            if (marks.wash.glyph != 0) {
                canvas->frame->cells[row * canvas->frame->columns + column] = marks.wash;
            }
            if (marks.pen.glyph != 0 && (hx_plan_stagger(corner, column, row) & marks.gaps) == 0) {
                hx_plan_stamp(canvas, column, row, marks.pen);
            }
        }
    }
}

void hx_plan_draw_ground(hx_canvas *canvas)
{
    const hx_plan_corner corner = hx_plan_corner_of(canvas);
    if (canvas->stage->placement->plan.has_floor && !hx_plan_shows_wash(canvas)) {
        dot_floors(canvas, corner);
    }
    if (canvas->stage->placement->plan.has_floor && canvas->inks.style.depth == HX_COLOR_256) {
        grey_floors(canvas);
    }
    hatch_layers(canvas, corner);
}
