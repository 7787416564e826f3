/* Checked allocation, growing arrays and arenas. All of it is zeroed. */
#ifndef HX_BASE_MEMORY_H
#define HX_BASE_MEMORY_H

#include "render/hexrender.h"

#define HX_COUNT(array) (sizeof(array) / sizeof((array)[0]))

/* NULL only when memory is short or the product overflows. */
void *hx_allocate(const hx_allocator *allocator, size_t count, size_t size);
void hx_release(const hx_allocator *allocator, void *memory);

/* A growing array. Zero it to start, and release `items` to end. */
#define HX_ARRAY(type) \
    struct { \
        type *items; \
        size_t count, capacity; \
    }

/* Makes room for `wanted` items in all. False, with the array unchanged, if memory is short. */
#define HX_RESERVE(allocator, array, wanted) \
    hx_reserve(allocator, &(array).items, &(array).capacity, wanted, sizeof *(array).items)
#define HX_PUSH(allocator, array, item) \
    (HX_RESERVE(allocator, array, (array).count + 1) && \
     ((array).items[(array).count] = (item), ++(array).count))

bool hx_reserve(const hx_allocator *allocator, void *items_pointer, size_t *capacity, size_t wanted,
                size_t item_size);

/* Equal arrays of int32_t cut from one block. Each starts a cache line, and has a spare line before
 * and after it, so that a vector may be read one item to either side. */
typedef struct hx_planes {
    int32_t *next;
    size_t pitch;
} hx_planes;

/* Returns the block, to be released, or NULL. */
void *hx_planes_allocate(hx_planes *planes, const hx_allocator *allocator, size_t count,
                         size_t items);
int32_t *hx_planes_take(hx_planes *planes);

/* Many small allocations that end together. Zero it, and set the allocator, to start. */
typedef struct hx_arena {
    const hx_allocator *allocator;
    struct hx_arena_block *block;
    size_t used;
} hx_arena;

void *hx_arena_allocate(hx_arena *arena, size_t count, size_t size);
/* A terminated copy of `length` bytes. */
char *hx_arena_copy(hx_arena *arena, const char *text, size_t length);
void hx_arena_release(hx_arena *arena);

#endif
