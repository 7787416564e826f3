#include "render/base/shortlist.h"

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

int32_t hx_shortlist_offer(hx_shortlist *list, uint64_t rank)
{
    if (list->count < list->capacity) {
        const int32_t slot = list->count++;
        list->keys[slot] = rank << HX_SLOT_BITS | (uint64_t)slot;
        if (list->count == list->capacity) {
            make_heap(list->keys, list->count);
        }
        return slot;
    }
    list->dropped++;
    if (rank > list->keys[0] >> HX_SLOT_BITS) {
        return -1;
    }
    const int32_t slot = hx_shortlist_slot(list, 0);
    list->keys[0] = rank << HX_SLOT_BITS | (uint64_t)slot;
    sift_down(list->keys, list->count, 0);
    return slot;
}

void hx_shortlist_sort(hx_shortlist *list)
{
    make_heap(list->keys, list->count);
    for (int32_t last = list->count - 1; last > 0; last--) {
        const uint64_t greatest = list->keys[0];
        list->keys[0] = list->keys[last];
        list->keys[last] = greatest;
        sift_down(list->keys, last, 0);
    }
}
