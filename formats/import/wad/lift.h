/* A picture made fit for a terminal: smaller, and brighter if it is dark. */
#ifndef HX_IMPORT_WAD_LIFT_H
#define HX_IMPORT_WAD_LIFT_H

#include "formats/import/wad/pictures.h"

typedef struct hx_wad_print {
    hx_image image;
    bool has_holes;
    uint32_t pixels[HX_MAX_IMAGE_SIDE * HX_MAX_IMAGE_SIDE];
} hx_wad_print;

void hx_wad_lift(const hx_wad_gallery *gallery, const hx_wad_picture *picture, hx_wad_print *print);

#endif
