/* Showing a frame as another eye would see it. */
#ifndef HX_DISPLAY_VISION_H
#define HX_DISPLAY_VISION_H

#include "render/hexrender.h"

void hx_vision_apply(hx_vision vision, hx_frame *frame);

#endif
