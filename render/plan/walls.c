/* What the slice cuts is one dark mass, outlined where it meets the open. It looks the same
 * whatever it is made of, so a secret door is lost in it. */
#include "render/color/srgb.h"
#include "render/plan/sheet.h"

#define MASS 0x1C2234u
#define OUTLINE 0xC4D0E8u

/* A cell and its eight neighbours are nine bits: three to a column, the west one highest, and in
 * each the north cell lowest. */
enum {
    NORTH_EAST = 1,
    EAST = 2,
    SOUTH_EAST = 4,
    NORTH = 8,
    HERE = 16,
    SOUTH = 32,
    NORTH_WEST = 64,
    WEST = 128,
    SOUTH_WEST = 256,
    ALL = 511,
};

/* The material that makes a cell part of the mass or a door, or HX_AIR. */
static int32_t solid_at(const hx_canvas *canvas, int32_t column, int32_t row)
{
    const hx_samples *samples = canvas->stage->samples;
    const int32_t upper = hx_canvas_sample(canvas, column, row);
    const int32_t sample =
        hx_plan_is_cut(samples, upper + samples->stride) ? upper + samples->stride : upper;
    const int32_t material = samples->opaque.material[sample];
    return hx_plan_is_cut(samples, sample) || hx_plan_is_door(material) ? material : HX_AIR;
}

/* Moves each column's three bits a row south, to end at `row`. Past the picture's edge, walls are
 * taken to go on as they are. */
static void take_row(const hx_canvas *canvas, int32_t row, uint8_t *columns)
{
    const int32_t count = canvas->frame->columns;
    row = hx_clamp(row, 0, canvas->frame->rows - 1);
    for (int32_t column = 0; column < count; column++) {
        const int32_t material = solid_at(canvas, column, row);
        const bool is_wall = material != HX_AIR && !hx_plan_is_door(material);
        columns[column] = (uint8_t)(columns[column] >> 1 | is_wall << 2);
    }
    columns[count] = columns[count - 1];
}

/* The outline runs to a neighbouring wall if there is open space beside the two of them. */
static unsigned joins(unsigned walls, unsigned neighbour, unsigned beside)
{
    return (walls & neighbour) != 0 && (walls & beside) != beside;
}

static uint16_t outline_glyph(const hx_canvas *canvas, unsigned walls)
{
    static const char16_t lines[] = u"■■■┗■┃┏┣■┛━┻┓┫┳╋";
    const unsigned arms = joins(walls, NORTH, WEST | EAST | NORTH_WEST | NORTH_EAST) |
                          joins(walls, EAST, NORTH | SOUTH | NORTH_EAST | SOUTH_EAST) << 1 |
                          joins(walls, SOUTH, WEST | EAST | SOUTH_WEST | SOUTH_EAST) << 2 |
                          joins(walls, WEST, NORTH | SOUTH | NORTH_WEST | SOUTH_WEST) << 3;
    return hx_canvas_glyph(canvas, lines[arms], '#');
}

static hx_cell door_cell(const hx_canvas *canvas, int32_t material)
{
    const hx_rgb color =
        hx_rgb_from_linear(canvas->stage->lighting->space.materials[material].reflectance);
    return hx_ink_cell(&canvas->inks, '+', HX_PLAN_PEN, hx_rgb_lerp(color, 0, HX_ONE / 3), true);
}

void hx_plan_draw_walls(hx_canvas *canvas)
{
    hx_frame *frame = canvas->frame;
    const hx_rgb fill = hx_plan_shows_wash(canvas) ? MASS : 0;
    const hx_cell mass = hx_ink_cell(&canvas->inks, ' ', fill, fill, false);
    const hx_cell line = hx_ink_cell(&canvas->inks, '#', OUTLINE, fill, true);
    uint8_t columns[HX_MAX_COLUMNS + 1] = {0};
    take_row(canvas, -1, columns);
    take_row(canvas, 0, columns);
    for (int32_t row = 0; row < frame->rows; row++) {
        take_row(canvas, row + 1, columns);
        unsigned walls = columns[0];
        walls |= walls << 3;
        for (int32_t column = 0; column < frame->columns; column++) {
            walls = (walls << 3 | columns[column + 1]) & ALL;
            const int32_t material = solid_at(canvas, column, row);
            if (material == HX_AIR) {
                continue;
            }
            hx_cell cell = mass;
            if (hx_plan_is_door(material)) {
                cell = door_cell(canvas, material);
            } else if (walls != ALL) {
                cell = line;
                cell.glyph = outline_glyph(canvas, walls);
            }
            hx_canvas_put(canvas, column, row, 0, cell, HX_OWNER(HX_OWNER_MATERIAL, material));
        }
    }
}
