/* Searching a scene's lists that are in order of time. */
#ifndef HX_SCENE_TIMED_H
#define HX_SCENE_TIMED_H

#include "render/scene/scene.h"

_Static_assert(offsetof(hx_keyframe, time) + offsetof(hx_edit, time) +
                       offsetof(hx_pause_turn, time) ==
                   0,
               "each item starts with its time");

/* The first of the items from `low` up to `high` that comes after `now`, or else `high`. */
static inline size_t hx_first_after(const void *items, size_t size, size_t low, size_t high,
                                    hx_micros now)
{
    while (low < high) {
        const size_t middle = low + (high - low) / 2;
        const void *item = (const char *)items + middle * size;
        if (*(const hx_micros *)item <= now) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return low;
}

#endif
