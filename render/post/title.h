/* The title resolve: the picture comes up from left to right, like developing film. */
#ifndef HX_POST_TITLE_H
#define HX_POST_TITLE_H

#include "render/post/screen.h"

enum { HX_TITLE_MICROS = 2 * HX_SECOND };

/* `age` is under HX_TITLE_MICROS. `caption` may be NULL. */
void hx_title_draw(hx_canvas *canvas, hx_micros age, const char *caption);

#endif
