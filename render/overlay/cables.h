/* Cables: each straight run of cable voxels is one line, with bands that scroll along it. */
#ifndef HX_OVERLAY_CABLES_H
#define HX_OVERLAY_CABLES_H

#include "render/overlay/skins.h"

/* Draws the runs that the skins' pass met. */
void hx_cables_draw(const hx_pen *pen, const hx_skins *skins);

#endif
