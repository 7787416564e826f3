/* A frame's bounded queue: it keeps the lowest ranks of all that are offered, in any order, and
 * counts the rest. The items themselves stay in the caller's array, in the slots that it gives. */
#ifndef HX_BASE_SHORTLIST_H
#define HX_BASE_SHORTLIST_H

#include "render/hexrender.h"

enum { HX_SLOT_BITS = 10, HX_SHORTLIST_MOST = 1 << HX_SLOT_BITS, HX_RANK_INDEX_BITS = 17 };
_Static_assert(HX_MAX_THINGS <= 1 << HX_RANK_INDEX_BITS, "a rank holds a thing's index");

/* Give `keys` and `capacity`, and zero the rest, to start. */
typedef struct hx_shortlist {
    uint64_t *keys; /* a rank above a slot; once it is full, a heap with the next to go on top */
    int32_t capacity, count;
    size_t dropped;
} hx_shortlist;

/* Orders by `cost`, which is under 2^37, and then by an index that no other item has. */
static inline uint64_t hx_shortlist_rank_of(uint64_t cost, size_t index)
{
    return cost << HX_RANK_INDEX_BITS | index;
}

/* The slot for the item, or -1 if it is dropped. */
int32_t hx_shortlist_offer(hx_shortlist *list, uint64_t rank);
/* Puts the lowest rank first. Nothing more may be offered. */
void hx_shortlist_sort(hx_shortlist *list);

static inline int32_t hx_shortlist_slot(const hx_shortlist *list, int32_t place)
{
    return (int32_t)(list->keys[place] % HX_SHORTLIST_MOST);
}

static inline size_t hx_shortlist_index(const hx_shortlist *list, int32_t place)
{
    return (list->keys[place] >> HX_SLOT_BITS) % (1 << HX_RANK_INDEX_BITS);
}

#endif
