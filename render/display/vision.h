/* Showing a frame as another eye would see it. */
#ifndef HX_DISPLAY_VISION_H
#define HX_DISPLAY_VISION_H

#include "render/frame/rect.h"

void hx_vision_apply(hx_vision vision, hx_frame *frame, hx_rect cells);

#endif
