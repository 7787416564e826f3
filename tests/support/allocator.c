#include "tests/support/allocator.h"

#include <stdlib.h>

static void *allocate(void *context, size_t size)
{
    test_allocator *counter = context;
    if (++counter->calls == counter->failing_call) {
        return NULL;
    }
    counter->live_blocks++;
    counter->bytes_asked += size;
    return calloc(1, size);
}

static void release(void *context, void *memory)
{
    test_allocator *counter = context;
    counter->live_blocks--;
    free(memory);
}

const hx_allocator *allocator_start(test_allocator *counter, size_t failing_call)
{
    *counter =
        (test_allocator){.allocator = {allocate, release, counter}, .failing_call = failing_call};
    return &counter->allocator;
}
