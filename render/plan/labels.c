/* What is written over the plan. It keeps off the outermost cells, which the pause border takes. */
#include <stdio.h>
#include <string.h>

#include "render/plan/sheet.h"

#define LIVE_RED 0xFF6050u
#define GAUGE_GREY 0x8890A8u
#define FACING_INK 0xFFFFFFu

enum { GAUGE_ROWS = 7, GAUGE_TOP = 4, LEAST_COLUMNS = 20, LEAST_ROWS = 6 };

/* `from_right` is 0 in the last column. */
static void put(hx_canvas *canvas, int32_t from_right, int32_t row, uint16_t glyph, hx_rgb color)
{
    hx_canvas_put(canvas, canvas->frame->columns - 1 - from_right, row, 0,
                  hx_ink_cell(&canvas->inks, glyph, color, HX_PLAN_PAPER, color != GAUGE_GREY),
                  HX_OWNER(HX_OWNER_BACKDROP, 0));
}

static void write_at_right(hx_canvas *canvas, int32_t row, const char *text)
{
    const int32_t length = (int32_t)strlen(text);
    for (int32_t i = 0; i < length; i++) {
        put(canvas, length - i, row, (uint16_t)text[i], HX_PLAN_PEN);
    }
}

static void draw_height(hx_canvas *canvas)
{
    const int64_t tenths =
        ((int64_t)canvas->stage->placement->plan.slice_m * 10 + HX_ONE / 2) >> 16;
    const int size = hx_abs((int32_t)tenths);
    char text[32];
    (void)snprintf(text, sizeof text, " z %s%d.%d m ", tenths < 0 ? "-" : "", size / 10, size % 10);
    write_at_right(canvas, GAUGE_TOP - 1, text);
}

/* The knob is where the slice is, between the world's top and its bottom. */
static void draw_gauge(hx_canvas *canvas)
{
    const hx_box bounds = canvas->stage->moment->world->bounds;
    const int32_t slice = canvas->stage->placement->view.centre.origin.z >> 16;
    const int32_t knob = hx_clamp((2 * (bounds.to.z - slice) - 1) * GAUGE_ROWS /
                                      hx_max(2 * hx_box_size(bounds).z, 1),
                                  0, GAUGE_ROWS - 1);
    for (int32_t i = 0; i < GAUGE_ROWS; i++) {
        put(canvas, 1, GAUGE_TOP + i, ' ', GAUGE_GREY);
        put(canvas, 2, GAUGE_TOP + i,
            i == knob ? hx_canvas_glyph(canvas, u'◆', 'o') : hx_canvas_glyph(canvas, u'│', '|'),
            i == knob ? HX_PLAN_PEN : GAUGE_GREY);
        put(canvas, 3, GAUGE_TOP + i, ' ', GAUGE_GREY);
    }
}

static void draw_facing(hx_canvas *canvas)
{
    static const struct {
        char16_t arrow;
        char stroke; /* the arrowheads of ASCII mean stairs */
        int16_t east, south;
    } ways[] = {{u'↑', '|', 0, -1}, {u'↗', '/', 2, -1}, {u'→', '-', 2, 0},  {u'↘', '\\', 2, 1},
                {u'↓', '|', 0, 1},  {u'↙', '/', -2, 1}, {u'←', '-', -2, 0}, {u'↖', '\\', -2, -1}};
    const hx_placement *placement = canvas->stage->placement;
    hx_projection player;
    if (placement->framed || !hx_view_project(&placement->view, placement->feet, &player)) {
        return;
    }
    const hx_angle way = (placement->plan.heading + HX_QUARTER_TURN / 4) / (HX_QUARTER_TURN / 2);
    const int32_t column = (player.x >> 16) + ways[way].east;
    const int32_t row = (player.y >> 17) + ways[way].south;
    if (hx_canvas_holds(canvas, column, row)) {
        hx_plan_stamp(canvas, column, row,
                      hx_plan_pen(canvas, ways[way].arrow, ways[way].stroke, FACING_INK));
    }
}

void hx_plan_draw_labels(hx_canvas *canvas)
{
    draw_facing(canvas);
    if (canvas->frame->columns < LEAST_COLUMNS || canvas->frame->rows < LEAST_ROWS) {
        return;
    }
    if (!canvas->stage->moment->paused) {
        static const char tag[] = "   LIVE ";
        write_at_right(canvas, 1, tag);
        put(canvas, sizeof tag - 2, 1, hx_canvas_glyph(canvas, u'●', '*'), LIVE_RED);
    }
    draw_height(canvas);
    if (canvas->frame->rows > GAUGE_TOP + GAUGE_ROWS) {
        draw_gauge(canvas);
    }
}
