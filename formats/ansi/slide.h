/* When the view turns, a row is much like the last one moved sideways, and a terminal will move it
 * for a few bytes. */
#ifndef HX_FORMATS_ANSI_SLIDE_H
#define HX_FORMATS_ANSI_SLIDE_H

#include "formats/ansi/likeness.h"

/* Slides `shown` to where it is most like `wanted`, and gives the distance to the right. The cells
 * that it leaves empty get glyph 0. */
int32_t hx_slide_row(const hx_roots *roots, hx_cell *shown, const hx_cell *wanted, int32_t count);

#endif
