/* A thing's plain glyph, and the signs round it. */
#ifndef HX_MARKS_BADGE_H
#define HX_MARKS_BADGE_H

#include "render/marks/cel.h"

/* What is kept of a body once it has been laid. */
typedef struct hx_badge {
    const hx_sighting *seen;
    uint16_t glyph; /* one that the style can show */
    int32_t beat;
    hx_rect body;  /* cells */
    hx_site heart; /* where the glyph belongs */
    hx_site at;    /* where it is, once pinned */
    bool pinned;
    hx_tell tell;
    hx_site tell_at;
} hx_badge;

/* Draws the glyph in the cell nearest its heart in which the thing shows, if there is one. */
void hx_badge_pin(hx_badge *badge, hx_cel *cel);
/* Its posture, status and tell. They keep off every pinned glyph. */
void hx_signs_draw(const hx_badge *badge, hx_cel *cel);

#endif
