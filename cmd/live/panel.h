/* The program's own words, in a box over the picture. */
#ifndef HX_CMD_LIVE_PANEL_H
#define HX_CMD_LIVE_PANEL_H

#include "render/hexrender.h"

typedef enum hx_panel_kind {
    HX_PANEL_PAGE,   /* in the middle, with its first line as a heading */
    HX_PANEL_ALARM,  /* at the top, in red */
    HX_PANEL_NOTICE, /* near the bottom */
    HX_PANEL_ASIDE,  /* at the top, quietly */
    HX_PANEL_KINDS,
} hx_panel_kind;

/* Lines are broken at newlines, and between words where they must be. No text draws nothing. */
void hx_panel_draw(hx_frame *frame, const hx_style *style, hx_panel_kind kind, const char *text);

#endif
