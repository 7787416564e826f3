/* A figure on a plate: a span for each column, tested against the depth. */
#ifndef HX_MARKS_SPRITE_H
#define HX_MARKS_SPRITE_H

#include "render/marks/stencil.h"

/* Gives the drawn pixel of its body that is nearest to its heart; a column of -1 if none shows. */
hx_site hx_sprite_draw(hx_stencil *stencil, const hx_canvas *canvas, const hx_sighting *seen,
                       const hx_figure *figure);

#endif
