/* The wand's whiteout and the ticks of damage. */
#ifndef HX_POST_FLASHES_H
#define HX_POST_FLASHES_H

#include "render/post/screen.h"

/* `age` is the time since the latest such event, which may be long over. A wand draws the
 * whiteout, or the glimmer where the style asks for gentleness. */
void hx_whiteout_draw(hx_canvas *canvas, hx_micros age);
void hx_wand_glimmer_draw(hx_canvas *canvas, hx_micros age);
void hx_damage_draw(hx_canvas *canvas, hx_micros age);

/* The same, for a display that draws them in its own way. */
typedef struct hx_flashes {
    bool whiteout, glimmer;
    int32_t damage; /* from 4 down to 1 while it lasts */
} hx_flashes;

hx_flashes hx_flashes_at(const hx_canvas *canvas, hx_micros wand_age, hx_micros damage_age);

#endif
