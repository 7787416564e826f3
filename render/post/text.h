/* Users' text as cells. Only glyphs that are one cell wide, and that the style allows, get in. */
#ifndef HX_POST_TEXT_H
#define HX_POST_TEXT_H

#include "render/post/screen.h"

enum { HX_TEXT_CAPACITY = 160 };

/* Zero it to start. What is added past the capacity is cut off. */
typedef struct hx_text {
    int32_t length;
    uint16_t glyphs[HX_TEXT_CAPACITY];
} hx_text;

typedef struct hx_type {
    hx_rgb fg, bg;
    bool bold;
} hx_type;

void hx_text_add_glyph(hx_text *text, const hx_canvas *canvas, uint32_t code_point);
void hx_text_add(hx_text *text, const hx_canvas *canvas, const char *utf8);
/* Shortens it to `width`, at least 1, with a sign of the cut. */
void hx_text_clip(hx_text *text, const hx_canvas *canvas, int32_t width);
/* The picture must hold it. Gives the column after it. */
int32_t hx_text_draw(const hx_text *text, hx_canvas *canvas, int32_t column, int32_t row,
                     hx_type type);

#endif
