#include "cmd/service/scales.h"

#include <malloc.h>
#include <stdlib.h>

enum { WORTH_RETURNING = 16 << 20 };

typedef struct scales {
    size_t limit; /* 0 while nothing is being weighed */
    size_t bytes, peak;
    bool refused;
} scales;

static _Thread_local scales held;

static void *allocate(void *context, size_t size)
{
    (void)context;
    if (held.limit > 0 && (size > held.limit || held.bytes > held.limit - size)) {
        held.refused = true;
        return NULL;
    }
    void *memory = calloc(1, size);
    held.bytes += malloc_usable_size(memory);
    held.peak = held.bytes > held.peak ? held.bytes : held.peak;
    return memory;
}

static void release(void *context, void *memory)
{
    (void)context;
    held.bytes -= malloc_usable_size(memory);
    free(memory);
}

const hx_allocator *hx_scales_begin(size_t limit)
{
    static const hx_allocator allocator = {allocate, release, NULL};
    held = (scales){.limit = limit};
    return &allocator;
}

bool hx_scales_end(size_t *bytes)
{
    held.limit = 0;
    *bytes = held.bytes;
#ifdef M_TRIM_THRESHOLD
    /* What a large file's tree took lies below the scene in the heap, which would keep it for good.
     */
    if (held.peak - held.bytes > WORTH_RETURNING) {
        (void)malloc_trim(0);
    }
#endif
    return !held.refused;
}
