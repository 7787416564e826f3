/* Changing the colours of finished cells. */
#ifndef HX_DISPLAY_RECOLOR_H
#define HX_DISPLAY_RECOLOR_H

#include "render/frame/rect.h"

typedef hx_rgb hx_color_map(hx_rgb color, int32_t setting);

/* Maps both colours of those cells to the nearest that the frame's depth has. A glyph whose colours
 * meet becomes a space. A frame with no colour is left as it is. */
void hx_frame_recolor(hx_frame *frame, hx_rect cells, hx_color_map *map, int32_t setting);

#endif
