/* The hint cell in the middle of the picture, and the line that says what it points at. */
#ifndef HX_POST_CROSSHAIR_H
#define HX_POST_CROSSHAIR_H

#include "render/post/screen.h"

/* A scene that gives hints is `talkative`: it gets the line, and a dot where there is nothing to
 * remark on. It speaks only of what the picture already shows. */
void hx_crosshair_draw(hx_canvas *canvas, bool talkative);

#endif
