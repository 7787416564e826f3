/* What the parts of the plan share. */
#ifndef HX_PLAN_SHEET_H
#define HX_PLAN_SHEET_H

#include <uchar.h>

#include "render/canvas/canvas.h"

#define HX_PLAN_PAPER 0x0C0E14u
#define HX_PLAN_PEN 0xF0F0E8u

static inline bool hx_plan_is_door(int32_t material)
{
    return material == HX_DOOR || material == HX_LOCKED_DOOR;
}

/* Whether the slice passes through a sample's voxel. */
static inline bool hx_plan_is_cut(const hx_samples *samples, int32_t sample)
{
    return samples->opaque.depth[sample] < HX_SLICE_GAP / 2;
}

/* Sixteen colours make a garish floor, and so are treated as none. */
static inline bool hx_plan_shows_wash(const hx_canvas *canvas)
{
    return canvas->inks.style.depth < HX_COLOR_16;
}

/* The mass of everything that the slice cuts, its outline, and the doors in it. */
void hx_plan_draw_walls(hx_canvas *canvas);
void hx_plan_draw_ground(hx_canvas *canvas);
void hx_plan_draw_stairs_and_bridges(hx_canvas *canvas);
/* The player's facing, the height gauge and the LIVE tag. */
void hx_plan_draw_labels(hx_canvas *canvas);

/* The first cell's place among all the cells that the world would have at the plan's scale.
 * Patterns count from here, and so stay with the world. */
typedef struct hx_plan_corner {
    int32_t column, row;
} hx_plan_corner;

hx_plan_corner hx_plan_corner_of(const hx_canvas *canvas);

/* Counts along a row, and starts each row two further on. */
static inline int32_t hx_plan_stagger(hx_plan_corner corner, int32_t column, int32_t row)
{
    return corner.column + column + 2 * (corner.row + row);
}

/* A bold glyph on bare paper. */
hx_cell hx_plan_pen(const hx_canvas *canvas, uint16_t unicode, char ascii, hx_rgb color);
/* Lays a pen's glyph on the floor's wash, under whatever is drawn later. */
void hx_plan_stamp(hx_canvas *canvas, int32_t column, int32_t row, hx_cell pen);

#endif
