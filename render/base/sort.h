/* Sorting without allocating, for lists that are mostly short or nearly in order. */
#ifndef HX_BASE_SORT_H
#define HX_BASE_SORT_H

#include <stddef.h>
#include <stdint.h>

/* Shell's sort, lowest first. */
static inline void hx_sort_keys(uint64_t *keys, size_t count)
{
    for (size_t gap = count; gap > 1;) {
        gap = gap < 12 ? 1 : gap * 5 / 14 | 1;
        for (size_t i = gap; i < count; i++) {
            const uint64_t key = keys[i];
            size_t place = i;
            for (; place >= gap && keys[place - gap] > key; place -= gap) {
                keys[place] = keys[place - gap];
            }
            keys[place] = key;
        }
    }
}

/* How many of the keys are within a cap, where 0 is none. If that is not all, it sorts them. */
static inline size_t hx_keep_lowest(uint64_t *keys, size_t count, int32_t cap)
{
    if (cap <= 0 || count <= (size_t)cap) {
        return count;
    }
    hx_sort_keys(keys, count);
    return (size_t)cap;
}

#endif
