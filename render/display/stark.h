/* The world in the high-contrast palette. */
#ifndef HX_DISPLAY_STARK_H
#define HX_DISPLAY_STARK_H

#include "render/frame/samples.h"
#include "render/frame/tones.h"

/* Lifts the shadows, blackens the dark, sets walls apart from floors, and takes most of the colour
 * out of stone and earth, which leaves it to doors, water and marks. */
void hx_tones_make_stark(hx_tones *tones, hx_tile tile);

#endif
