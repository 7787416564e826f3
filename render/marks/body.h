/* Laying a thing's body on the cel. Each call gives the cells that it may have touched. */
#ifndef HX_MARKS_BODY_H
#define HX_MARKS_BODY_H

#include "render/marks/cel.h"
#include "render/marks/stencil.h"

/* As outlined pixels, two to a cell. */
hx_rect hx_body_paint(hx_cel *cel, const hx_sighting *seen, const hx_stencil *stencil);
/* As line art, filled with its own glyph, where there are no half blocks or no colours. */
hx_rect hx_body_spell(hx_cel *cel, const hx_sighting *seen, const hx_stencil *stencil,
                      uint16_t glyph);
/* As its species' own rows of text. */
hx_rect hx_body_from_art(hx_cel *cel, const hx_sighting *seen, int32_t beat);
/* The same art in pixels, in place of what the stencil held. */
void hx_stencil_from_art(hx_stencil *stencil, const hx_sighting *seen);

#endif
