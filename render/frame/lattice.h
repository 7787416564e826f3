/* A sampling mask: the pixels of a picture that get a ray. */
#ifndef HX_FRAME_LATTICE_H
#define HX_FRAME_LATTICE_H

#include "render/frame/rect.h"

typedef struct hx_lattice {
    int32_t step_x, step_y;
    int32_t x, y; /* the first pixel, less than a step from the corner */
    bool wide;    /* each sample also stands for the pixel on its right */
} hx_lattice;

/* The samples that lie within some pixels, none of which is left of or above the picture. */
static inline hx_rect hx_lattice_within(hx_lattice lattice, hx_rect pixels)
{
    const int32_t right = lattice.step_x - 1 - lattice.x, down = lattice.step_y - 1 - lattice.y;
    return (hx_rect){(pixels.left + right) / lattice.step_x, (pixels.top + down) / lattice.step_y,
                     (pixels.right + right) / lattice.step_x,
                     (pixels.bottom + down) / lattice.step_y};
}

static inline int32_t hx_lattice_x(hx_lattice lattice, int32_t column)
{
    return column * lattice.step_x + lattice.x;
}

static inline int32_t hx_lattice_y(hx_lattice lattice, int32_t row)
{
    return row * lattice.step_y + lattice.y;
}

/* The amortised pattern is two pixels by three. A pixel's turn is the frame, of each six, that
 * draws it finely: the one that agrees with its column modulo 2 and its row modulo 3. */
enum { HX_TURNS = 6 };

static inline int32_t hx_turn_of(int32_t x, int32_t y)
{
    return (3 * x + 4 * y) % HX_TURNS;
}

/* A chunky frame draws both pixels of the row that the fine one would have drawn one of, so however
 * the two alternate, no pixel misses its turn. */
static inline hx_lattice hx_lattice_of_turn(int32_t turn, bool chunky)
{
    return (hx_lattice){2, 3, chunky ? 0 : turn % 2, turn % 3, chunky};
}

#endif
