/* A pixel display: its screen, and all that turns a shaded world into it. */
#ifndef HX_PIXELS_RASTER_H
#define HX_PIXELS_RASTER_H

#include "render/marks/stencil.h"
#include "render/pixels/dither.h"
#include "render/pixels/panels.h"
#include "render/pixels/vic.h"

typedef struct hx_raster {
    const hx_allocator *allocator;
    hx_bitmap screen; /* kept from frame to frame */
    hx_site corner;   /* of the picture, on the screen */
    hx_plate plate;
    uint32_t *surfaces; /* see hx_contours_find */
    hx_stencil hand;
    hx_dither *dither; /* 1-bit */
    hx_roll roll;      /* 1-bit */
    hx_panels panels;  /* 1-bit */
    hx_vic *vic;       /* C64 */
} hx_raster;

/* The picture in square pixels, and the first lattice over it; no more of the plate is set. */
hx_plate hx_raster_layout(hx_display display, bool amortise);
/* `tones` is laid out for that lattice. NULL if memory is short. */
hx_raster *hx_raster_create(const hx_renderer_config *config, hx_tones *tones, hx_dither *dither);
void hx_raster_destroy(hx_raster *raster);

/* Readies the plate to be drawn on, once the world is shaded and its doors are hung. */
void hx_raster_begin(hx_raster *raster, const hx_canvas *canvas);
/* Puts the plate and whatever goes over it on the screen, and the screen in the frame, whose marks
 * are still in the plate's pixels. */
void hx_raster_finish(hx_raster *raster, hx_canvas *canvas, hx_frame *frame);

/* The greatest between any two colours near a pixel. */
hx_fixed hx_contrast_round(const hx_bitmap *screen, int32_t x, int32_t y);

#endif
