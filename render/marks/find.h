/* Finding the things that are seen and in the picture. */
#ifndef HX_MARKS_FIND_H
#define HX_MARKS_FIND_H

#include "render/marks/queue.h"

/* Leaves the queue sorted. The player's `state` is NULL if the camera does not show them. */
void hx_find_sightings(const hx_stage *stage, hx_queue *queue, hx_sighting *player);

#endif
