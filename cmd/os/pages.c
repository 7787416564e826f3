#define _GNU_SOURCE /* for MAP_ANONYMOUS and MADV_HUGEPAGE */
#include "cmd/os/pages.h"

#include "cmd/os/sanitizer.h"

#include <stdlib.h>
#include <sys/mman.h>

enum { HUGE_PAGE_BYTES = 2 << 20, CACHE_LINE_BYTES = 64 };

typedef struct pages {
    hx_allocator allocator;
    uint8_t *mapping, *next;
    size_t mapped, left;
} pages;

static size_t round_up(size_t size, size_t unit)
{
    return (size + unit - 1) / unit * unit;
}

static void *allocate(void *context, size_t size)
{
    pages *self = context;
    const size_t taken = round_up(size, CACHE_LINE_BYTES);
    if (taken > self->left) {
        return calloc(1, size);
    }
    self->left -= taken;
    self->next += taken;
    return self->next - taken;
}

static void release(void *context, void *memory)
{
    const pages *self = context;
    if ((uintptr_t)memory - (uintptr_t)self->mapping >= self->mapped) {
        free(memory);
    }
}

hx_allocator *hx_pages_create(size_t size)
{
    const size_t usable = round_up(size, HUGE_PAGE_BYTES);
    const size_t mapped = usable + HUGE_PAGE_BYTES;
    /* A sanitizer sees a buffer's ends only if the C library made it. */
    uint8_t *mapping = HX_IS_SANITIZED ? MAP_FAILED
                                       : mmap(NULL, mapped, PROT_READ | PROT_WRITE,
                                              MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    if (mapping == MAP_FAILED) {
        return NULL;
    }
    uint8_t *start = mapping + (round_up((uintptr_t)mapping, HUGE_PAGE_BYTES) - (uintptr_t)mapping);
    /* Only advice: without it the pages are small, and only those that are used are touched. */
    (void)madvise(start, usable, MADV_HUGEPAGE);
    pages *self = (void *)start;
    const size_t own = round_up(sizeof *self, CACHE_LINE_BYTES);
    *self = (pages){{allocate, release, self}, mapping, start + own, mapped, usable - own};
    return &self->allocator;
}

void hx_pages_seal(hx_allocator *allocator)
{
    if (allocator != NULL) {
        ((pages *)allocator->context)->left = 0;
    }
}

void hx_pages_destroy(hx_allocator *allocator)
{
    if (allocator != NULL) {
        const pages *self = allocator->context;
        (void)munmap(self->mapping, self->mapped);
    }
}
