#include "render/marks/queue.h"

enum { THING_BITS = 17 };
_Static_assert(HX_MAX_THINGS <= 1 << THING_BITS, "a key holds a thing's index");

static void sift_down(uint64_t *keys, int32_t count, int32_t place)
{
    const uint64_t key = keys[place];
    for (int32_t child = 2 * place + 1; child < count; place = child, child = 2 * place + 1) {
        child += child + 1 < count && keys[child + 1] > keys[child];
        if (keys[child] < key) {
            break;
        }
        keys[place] = keys[child];
    }
    keys[place] = key;
}

static void make_heap(uint64_t *keys, int32_t count)
{
    for (int32_t place = count / 2; place-- > 0;) {
        sift_down(keys, count, place);
    }
}

/* Orders by `rank`, which is under 64, then by depth, then as the scene lists them. */
static uint64_t key_of(const hx_sighting *seen, int32_t rank, uint64_t slot)
{
    const uint64_t place = (uint64_t)rank << 31 | (uint64_t)seen->depth;
    return (place << THING_BITS | HX_OWNER_INDEX(seen->owner)) * HX_MARK_CAPACITY + slot;
}

static int32_t expendability(hx_role role)
{
    static const int32_t ranks[] = {
        [HX_ROLE_THREAT] = 0, [HX_ROLE_EXIT] = 1, [HX_ROLE_LOOT] = 2, [HX_ROLE_NEUTRAL] = 3};
    return ranks[role];
}

void hx_queue_add(hx_queue *queue, const hx_sighting *seen)
{
    const bool full = queue->count == HX_MARK_CAPACITY;
    const uint64_t slot = full ? queue->keys[0] % HX_MARK_CAPACITY : (uint64_t)queue->count;
    const uint64_t key = key_of(seen, expendability(seen->role), slot);
    if (!full) {
        queue->items[slot] = *seen;
        queue->keys[queue->count++] = key;
        if (queue->count == HX_MARK_CAPACITY) {
            make_heap(queue->keys, queue->count);
        }
        return;
    }
    queue->dropped++;
    if (key < queue->keys[0]) {
        queue->items[slot] = *seen;
        queue->keys[0] = key;
        sift_down(queue->keys, queue->count, 0);
    }
}

void hx_queue_sort(hx_queue *queue, bool from_above)
{
    for (int32_t slot = 0; slot < queue->count; slot++) {
        const hx_sighting *seen = &queue->items[slot];
        const int32_t dimness = from_above ? 0 : HX_AMPLE_LEVEL - seen->level;
        queue->keys[slot] = key_of(seen, 4 * dimness + expendability(seen->role), (uint64_t)slot);
    }
    make_heap(queue->keys, queue->count);
    for (int32_t last = queue->count - 1; last > 0; last--) {
        const uint64_t greatest = queue->keys[0];
        queue->keys[0] = queue->keys[last];
        queue->keys[last] = greatest;
        sift_down(queue->keys, last, 0);
    }
}
