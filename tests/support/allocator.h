/* An allocator that keeps count, and can be told to fail. */
#ifndef HX_TESTS_ALLOCATOR_H
#define HX_TESTS_ALLOCATOR_H

#include <stdatomic.h>

#include "render/hexrender.h"

typedef struct test_allocator {
    hx_allocator allocator;
    atomic_size_t calls, live_blocks, bytes_asked;
    size_t failing_call; /* counted from 1; 0 never fails */
} test_allocator;

/* Starts the counts at zero, and gives what the renderer takes. */
const hx_allocator *allocator_start(test_allocator *counter, size_t failing_call);

#endif
