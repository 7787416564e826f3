/* Marks: the actors, loot and exits in view. */
#ifndef HX_MARKS_MARKS_H
#define HX_MARKS_MARKS_H

#include "render/canvas/canvas.h"

typedef struct hx_marks hx_marks;

/* NULL if memory is short. */
hx_marks *hx_marks_create(const hx_allocator *allocator, int32_t columns, int32_t rows);
void hx_marks_destroy(hx_marks *marks);
/* After the rays are cast and lit. */
void hx_marks_find(hx_marks *marks, const hx_stage *stage);
/* Also fills the frame's list of marks, but for their contrasts, and its count of those dropped. */
void hx_marks_draw(hx_marks *marks, hx_canvas *canvas);
/* The same on a canvas that has a plate, listing them in `frame`. */
void hx_marks_plot(hx_marks *marks, hx_canvas *canvas, hx_frame *frame);

/* The marks that are in the picture and in plain line of the camera. No sample has a say in that,
 * so the list holds still while an amortised frame's lattice moves. */
typedef struct hx_roll {
    struct {
        uint32_t thing;
        hx_role role;
    } items[HX_MARK_CAPACITY];
    size_t count;
} hx_roll;

void hx_marks_call_roll(const hx_marks *marks, const hx_stage *stage, hx_roll *roll);

#endif
