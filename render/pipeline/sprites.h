/* Culling actors, loot and exits against a depth for each column, and sorting the rest. */
#ifndef HX_PIPELINE_SPRITES_H
#define HX_PIPELINE_SPRITES_H

#include "render/pipeline/renderer.h"

/* Fills the moment's `near`, and lists in `sprites` those of it that may show. Gives how many of
 * them are within the budget; those come first, from the nearest. */
size_t hx_sprites_cull(hx_renderer *renderer, hx_stopwatch *watch);
/* Takes out of `near` all sprites but the first `count` that were listed. */
void hx_sprites_keep(hx_renderer *renderer, size_t count);

#endif
