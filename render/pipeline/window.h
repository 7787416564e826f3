/* Presenting only part of a frame. */
#ifndef HX_PIPELINE_WINDOW_H
#define HX_PIPELINE_WINDOW_H

#include "render/pipeline/presentation.h"

/* Whether a cell can be drawn without the rest. */
bool hx_window_is_possible(const hx_renderer *renderer, const hx_style *style);
/* Shades and displays the world in the canvas's window. */
void hx_window_present(hx_presentation *work, hx_canvas *canvas);

#endif
