/* The queue of things to be drawn. */
#ifndef HX_MARKS_QUEUE_H
#define HX_MARKS_QUEUE_H

#include "render/base/shortlist.h"
#include "render/marks/sighting.h"

typedef struct hx_queue {
    hx_shortlist list;
    uint64_t keys[HX_MARK_CAPACITY];
    hx_sighting items[HX_MARK_CAPACITY];
} hx_queue;

void hx_queue_clear(hx_queue *queue);
/* Past the capacity the neutral are dropped first, then loot, exits and threats, and of each the
 * farthest first. */
void hx_queue_add(hx_queue *queue, const hx_sighting *seen);
/* Where two want one cell at one depth, the first has it: the more brightly lit or, from above, the
 * one that matters more. */
void hx_queue_sort(hx_queue *queue, bool from_above);

static inline const hx_sighting *hx_queue_at(const hx_queue *queue, int32_t place)
{
    return &queue->items[hx_shortlist_slot(&queue->list, place)];
}

#endif
