/* What is drawn on the screen itself, over the world and its marks. */
#ifndef HX_POST_POST_H
#define HX_POST_POST_H

#include "render/canvas/canvas.h"

/* Also takes the marks that it covers off the frame's list. */
void hx_post_draw(hx_canvas *canvas);

#endif
