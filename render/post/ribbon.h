/* The bottom row: what is held, and the key hints. */
#ifndef HX_POST_RIBBON_H
#define HX_POST_RIBBON_H

#include "render/post/text.h"

enum { HX_RIBBON_CAPACITY = 12 };

/* Zero it to start. */
typedef struct hx_ribbon {
    const hx_thing *held; /* or NULL */
    const hx_thing *hints[HX_RIBBON_CAPACITY];
    int32_t count;
    size_t dropped;
} hx_ribbon;

/* A hint as it is written: "[key] text". */
typedef struct hx_label {
    hx_text text;
    int32_t key_length; /* with its brackets */
} hx_label;

hx_label hx_label_of(const hx_canvas *canvas, const hx_thing *hint);

/* Hints keep their order. The last idle one is dropped first, and then the last active one. */
void hx_ribbon_add(hx_ribbon *ribbon, const hx_thing *hint);
/* Drops more, in the same order, if the row is too short. */
void hx_ribbon_draw(hx_ribbon *ribbon, hx_canvas *canvas);

#endif
