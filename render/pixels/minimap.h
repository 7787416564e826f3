/* The map panel: the walls round the player, north up. */
#ifndef HX_PIXELS_MINIMAP_H
#define HX_PIXELS_MINIMAP_H

#include "render/marks/marks.h"
#include "render/pixels/pad.h"

enum { HX_MINIMAP_SIDE = 36, HX_MINIMAP_PIXELS_A_SQUARE = 2, HX_MINIMAP_BLIPS = 16 };

/* All that the panel shows, and so all that it needs to be redrawn for. It has no padding. */
typedef struct hx_minimap {
    int32_t east, north, height; /* the middle square, and where it is cut */
    uint8_t squares[HX_MINIMAP_SIDE][HX_MINIMAP_SIDE];
    int8_t blips[HX_MINIMAP_BLIPS][4]; /* x, y, role plus one, and 0 */
    int32_t facing;                    /* in sixteenths of a turn; -1 with no player */
} hx_minimap;

/* Looks at the world again only if it `has_changed`, or the player is in another square. */
void hx_minimap_survey(hx_minimap *map, const hx_stage *stage, const hx_roll *roll,
                       bool has_changed);
void hx_minimap_draw(const hx_minimap *map, hx_pad pad);

#endif
