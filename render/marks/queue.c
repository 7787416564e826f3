#include "render/marks/queue.h"

_Static_assert(HX_MARK_CAPACITY <= (int)HX_SHORTLIST_MOST, "every mark has a slot");

/* Orders by `tier`, which is under 64, then by depth, then as the scene lists them. */
static uint64_t rank_of(const hx_sighting *seen, int32_t tier)
{
    return hx_shortlist_rank_of((uint64_t)tier << 31 | (uint64_t)seen->depth,
                                HX_OWNER_INDEX(seen->owner));
}

static int32_t expendability(hx_role role)
{
    static const int32_t ranks[] = {
        [HX_ROLE_THREAT] = 0, [HX_ROLE_EXIT] = 1, [HX_ROLE_LOOT] = 2, [HX_ROLE_NEUTRAL] = 3};
    return ranks[role];
}

void hx_queue_clear(hx_queue *queue)
{
    queue->list = (hx_shortlist){.keys = queue->keys, .capacity = HX_MARK_CAPACITY};
}

void hx_queue_add(hx_queue *queue, const hx_sighting *seen)
{
    const int32_t slot = hx_shortlist_offer(&queue->list, rank_of(seen, expendability(seen->role)));
    if (slot >= 0) {
        queue->items[slot] = *seen;
    }
}

void hx_queue_sort(hx_queue *queue, bool from_above)
{
    /* Offered again in the order of their slots, they keep them. */
    const int32_t count = queue->list.count;
    queue->list.count = 0;
    for (int32_t slot = 0; slot < count; slot++) {
        const hx_sighting *seen = &queue->items[slot];
        const int32_t dimness = from_above ? 0 : HX_AMPLE_LEVEL - seen->level;
        (void)hx_shortlist_offer(&queue->list,
                                 rank_of(seen, 4 * dimness + expendability(seen->role)));
    }
    hx_shortlist_sort(&queue->list);
}
