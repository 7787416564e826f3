/* The 1-bit screen round its playfield: a border that is drawn once, and panels that are drawn
 * again only when what they show has changed. */
#ifndef HX_PIXELS_PANELS_H
#define HX_PIXELS_PANELS_H

#include "render/pixels/minimap.h"
#include "render/post/cues.h"

typedef enum hx_pane {
    HX_PANE_COMPASS,
    HX_PANE_MAP,
    HX_PANE_KEYS,
    HX_PANE_STATUS,
    HX_PANE_HINTS,
    HX_PANE_COUNT
} hx_pane;

extern const hx_rect hx_playfield, hx_pane_areas[HX_PANE_COUNT];

enum { HX_KEY_SLOTS = 5 };

/* Zero it to start. */
typedef struct hx_panels {
    bool knows_world;
    size_t first_key, end_key; /* where they lie among the opening things */
    hx_minimap map;
    uint64_t digests[HX_PANE_COUNT]; /* of what each shows */
    unsigned redrawn;                /* a bit for each, in the last update */
} hx_panels;

void hx_panels_draw_border(const hx_bitmap *screen);
/* Call it for every moment, drawn or not. */
void hx_panels_follow(hx_panels *panels, const hx_moment *moment);
/* Hints that do not fit are added to those that the cues dropped. */
void hx_panels_update(hx_panels *panels, const hx_canvas *canvas, hx_cues *cues,
                      const hx_roll *roll, const hx_bitmap *screen);

#endif
