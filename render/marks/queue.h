/* The queue of things to be drawn. */
#ifndef HX_MARKS_QUEUE_H
#define HX_MARKS_QUEUE_H

#include "render/marks/sighting.h"

/* Zero `count` and `dropped` to start. */
typedef struct hx_queue {
    int32_t count;
    size_t dropped;
    uint64_t keys[HX_MARK_CAPACITY]; /* once it is full, a heap with the next to go on top */
    hx_sighting items[HX_MARK_CAPACITY];
} hx_queue;

/* Past the capacity the neutral are dropped first, then loot, exits and threats, and of each the
 * farthest first. */
void hx_queue_add(hx_queue *queue, const hx_sighting *seen);
/* Where two want one cell at one depth, the first has it: the more brightly lit or, from above, the
 * one that matters more. */
void hx_queue_sort(hx_queue *queue, bool from_above);

static inline const hx_sighting *hx_queue_at(const hx_queue *queue, int32_t place)
{
    return &queue->items[queue->keys[place] % HX_MARK_CAPACITY];
}

#endif
