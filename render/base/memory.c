#include "render/base/memory.h"

#include <stdalign.h>
#include <stdlib.h>
#include <string.h>

enum { FIRST_CAPACITY = 8, CACHE_LINE_BYTES = 64, ARENA_BLOCK_BYTES = 16 * 1024 };

struct hx_arena_block {
    struct hx_arena_block *previous;
    size_t size;
    alignas(max_align_t) unsigned char bytes[];
};

static bool checked_product(size_t count, size_t size, size_t *bytes)
{
    return !__builtin_mul_overflow(count, size, bytes) && *bytes <= SIZE_MAX / 2;
}

void *hx_allocate(const hx_allocator *allocator, size_t count, size_t size)
{
    size_t bytes = 0;
    if (!checked_product(count, size, &bytes)) {
        return NULL;
    }
    bytes = bytes > 0 ? bytes : 1;
    return allocator != NULL ? allocator->allocate(allocator->context, bytes) : calloc(1, bytes);
}

void hx_release(const hx_allocator *allocator, void *memory)
{
    if (allocator == NULL) {
        free(memory);
    } else if (memory != NULL) {
        allocator->release(allocator->context, memory);
    }
}

bool hx_reserve(const hx_allocator *allocator, void *items_pointer, size_t *capacity, size_t wanted,
                size_t item_size)
{
    if (wanted <= *capacity) {
        return true;
    }
    size_t grown = *capacity > 0 ? *capacity * 2 : FIRST_CAPACITY;
    grown = grown > wanted ? grown : wanted;
    void *items = hx_allocate(allocator, grown, item_size);
    if (items == NULL) {
        return false;
    }
    void *old_items = NULL;
    memcpy(&old_items, items_pointer, sizeof old_items);
    if (old_items != NULL) {
        memcpy(items, old_items, *capacity * item_size);
        hx_release(allocator, old_items);
    }
    memcpy(items_pointer, &items, sizeof items);
    *capacity = grown;
    return true;
}

void *hx_planes_allocate(hx_planes *planes, const hx_allocator *allocator, size_t count,
                         size_t items)
{
    const size_t line = CACHE_LINE_BYTES / sizeof(int32_t);
    planes->pitch = (items + 2 * line - 1) / line * line;
    int32_t *block = hx_allocate(allocator, count * planes->pitch + 2 * line, sizeof *block);
    if (block != NULL) {
        planes->next = block + 2 * line - (uintptr_t)block % CACHE_LINE_BYTES / sizeof *block;
    }
    return block;
}

int32_t *hx_planes_take(hx_planes *planes)
{
    planes->next += planes->pitch;
    return planes->next - planes->pitch;
}

void *hx_arena_allocate(hx_arena *arena, size_t count, size_t size)
{
    size_t bytes = 0;
    if (!checked_product(count, size, &bytes)) {
        return NULL;
    }
    bytes = (bytes + alignof(max_align_t) - 1) / alignof(max_align_t) * alignof(max_align_t);
    if (arena->block == NULL || bytes > arena->block->size - arena->used) {
        const size_t block_size = bytes > ARENA_BLOCK_BYTES ? bytes : ARENA_BLOCK_BYTES;
        struct hx_arena_block *block = hx_allocate(arena->allocator, 1, sizeof *block + block_size);
        if (block == NULL) {
            return NULL;
        }
        block->previous = arena->block;
        block->size = block_size;
        arena->block = block;
        arena->used = 0;
    }
    void *memory = arena->block->bytes + arena->used;
    arena->used += bytes;
    return memory;
}

char *hx_arena_copy(hx_arena *arena, const char *text, size_t length)
{
    char *copy = hx_arena_allocate(arena, length + 1, 1);
    if (copy != NULL && length > 0) {
        memcpy(copy, text, length);
    }
    return copy;
}

void hx_arena_release(hx_arena *arena)
{
    while (arena->block != NULL) {
        struct hx_arena_block *previous = arena->block->previous;
        hx_release(arena->allocator, arena->block);
        arena->block = previous;
    }
    arena->used = 0;
}
