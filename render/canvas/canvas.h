/* Drawing single cells over the shaded world, each with a depth and an owner. */
#ifndef HX_CANVAS_CANVAS_H
#define HX_CANVAS_CANVAS_H

#include "render/camera/camera.h"
#include "render/canvas/plate.h"
#include "render/display/ink.h"
#include "render/frame/rect.h"
#include "render/light/lighting.h"

/* A prepared shot. Its samples mean something once it has been traced. */
typedef struct hx_stage {
    const hx_moment *moment;
    const hx_placement *placement;
    const hx_lighting *lighting;
    const hx_samples *samples;
    bool has_pixels; /* the samples are a lattice over the view, for a pixel display */
} hx_stage;

static inline bool hx_kind_is_mark(hx_thing_kind kind)
{
    return kind == HX_THING_ACTOR || kind == HX_THING_LOOT || kind == HX_THING_EXIT;
}

typedef struct hx_canvas {
    const hx_stage *stage;
    const hx_tones *tones;
    hx_inks inks;
    hx_frame *frame;
    hx_rect window;   /* cells outside it may be left undrawn */
    hx_fixed *depths; /* of what has been put in each cell, in voxels; 0 where nothing has */
    /* Sixtieths of a second for ambient animation. It stands still during a pause, and is 0 when
     * motion is reduced. */
    int32_t clock;
    int32_t blink; /* the same, for whatever twinkles: 0 also when nothing may flicker */
    /* On a pixel display all drawing goes here, and `frame` has only a size: two pixels a cell. */
    const hx_plate *plate;
} hx_canvas;

/* Clears the depths and sets the clocks. */
void hx_canvas_begin(hx_canvas *canvas);

/* For an index into the frame's cells. */
static inline bool hx_canvas_needs(const hx_canvas *canvas, int32_t cell)
{
    const int32_t columns = canvas->frame->columns;
    return cell >= canvas->window.top * columns && cell < canvas->window.bottom * columns;
}

static inline uint16_t hx_canvas_glyph(const hx_canvas *canvas, uint16_t unicode, char ascii)
{
    return canvas->inks.style.glyphs == HX_GLYPHS_ASCII ? (uint16_t)ascii : unicode;
}

/* Whether half blocks in two colours can be shown. If not, glyphs have to draw the shapes. */
static inline bool hx_canvas_has_halves(const hx_canvas *canvas)
{
    const hx_style *style = &canvas->inks.style;
    return style->glyphs == HX_GLYPHS_UNICODE && style->depth != HX_COLOR_NONE;
}

static inline bool hx_canvas_holds(const hx_canvas *canvas, int32_t column, int32_t row)
{
    return column >= 0 && column < canvas->frame->columns && row >= 0 && row < canvas->frame->rows;
}

/* The upper of a cell's two samples; the lower is a stride further on. */
static inline int32_t hx_canvas_sample(const hx_canvas *canvas, int32_t column, int32_t row)
{
    return 2 * row * canvas->tones->stride + column;
}

/* Whether a cell is in the window, and something at that depth would be in front of the world in
 * either half of it and no farther than what has been put there. */
bool hx_canvas_shows(const hx_canvas *canvas, int32_t column, int32_t row, hx_fixed depth);
/* Draws with no test, in a cell that the picture holds. */
void hx_canvas_put(hx_canvas *canvas, int32_t column, int32_t row, hx_fixed depth, hx_cell cell,
                   hx_owner owner);
/* The colour of the world in a cell that the picture holds. */
hx_rgb hx_canvas_tone(const hx_canvas *canvas, int32_t column, int32_t row);

#endif
