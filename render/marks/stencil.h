/* One figure at a time, as a dye and a shade for each sample. */
#ifndef HX_MARKS_STENCIL_H
#define HX_MARKS_STENCIL_H

#include "render/marks/stance.h"

/* A pixel is a dye times HX_SHADES, plus its shade from dark to light. */
enum { HX_SHADES = 4, HX_FIRST_SOLID_PIXEL = HX_DYE_OWN * HX_SHADES };

typedef struct hx_stencil {
    uint8_t *memory;
    uint8_t *pixels; /* sample (0, 0); two cells beyond each side of the picture may be read */
    int32_t width, height, stride;
    hx_rect used; /* samples */
} hx_stencil;

/* False if memory is short. Release `memory` to end. */
bool hx_stencil_init(hx_stencil *stencil, const hx_allocator *allocator, int32_t width,
                     int32_t height);
void hx_stencil_clear(hx_stencil *stencil);
/* Replaces what it held. */
void hx_stencil_cut(hx_stencil *stencil, const hx_sighting *seen, const hx_figure *figure,
                    const hx_stance *stance);

#endif
