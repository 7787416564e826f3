/* The C64's multicolour bitmap, as its video chip holds it. */
#ifndef HX_PIXELS_VIC_H
#define HX_PIXELS_VIC_H

#include "render/canvas/plate.h"
#include "render/pixels/mixer.h"

enum { HX_VIC_TILE_WIDTH = 4, HX_VIC_TILE_HEIGHT = 8, HX_VIC_COLUMNS = 40, HX_VIC_ROWS = 22 };

/* Each two bits of a row choose a pixel's colour: the background, which is black, the high or the
 * low half of `screen`, or `color`. */
typedef struct hx_vic_tile {
    uint8_t bitmap[HX_VIC_TILE_HEIGHT];
    uint8_t screen, color;
} hx_vic_tile;

/* Zero it to start, beside a black screen. */
typedef struct hx_vic {
    hx_vic_tile tiles[HX_VIC_ROWS][HX_VIC_COLUMNS];
    int32_t dirty_tiles; /* in the last commit */
    hx_mixer mixer;
} hx_vic;

/* Makes the plate's tiles, and writes to the screen those that it does not show already. */
void hx_vic_commit(hx_vic *vic, const hx_plate *plate, bool daylight, const hx_bitmap *screen);

#endif
