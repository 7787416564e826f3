#include "formats/io/json_values.h"

#include "render/base/error.h"

/* jansson has one allocator for the whole process. Its other users keep the one that they had. */
static json_malloc_t others_allocate;
static json_free_t others_release;
static _Thread_local hx_json *current;

static void *allocate(size_t size)
{
    if (current == NULL) {
        return others_allocate(size);
    }
    void *memory = hx_arena_allocate(&current->arena, size, 1);
    current->is_starved |= memory == NULL;
    if (memory == NULL && current->is_parsing) {
        longjmp(current->escape, 1);
    }
    return memory;
}

static void release(void *memory)
{
    if (current == NULL) {
        others_release(memory);
    }
}

/* Before any thread can be inside jansson. */
__attribute__((constructor)) static void take_over_allocation(void)
{
    json_get_alloc_funcs(&others_allocate, &others_release);
    json_set_alloc_funcs(allocate, release);
}

/* The shared library may be unloaded while jansson stays. */
__attribute__((destructor)) static void give_back_allocation(void)
{
    json_malloc_t present = NULL;
    json_get_alloc_funcs(&present, NULL);
    if (present == allocate) {
        json_set_alloc_funcs(others_allocate, others_release);
    }
}

void hx_json_open(hx_json *json, hx_bytes text, size_t flags, const hx_allocator *allocator)
{
    *json = (hx_json){.arena.allocator = allocator, .is_parsing = true};
    current = json;
    if (setjmp(json->escape) == 0) {
        json->root = json_loadb((const char *)text.data, text.size, flags, &json->error);
    }
    json->is_parsing = false;
}

hx_arena hx_json_keep(hx_json *json)
{
    const hx_arena kept = json->arena;
    json->arena = (hx_arena){0};
    json->root = NULL;
    return kept;
}

hx_status hx_json_close(hx_json *json, hx_status status, hx_error *err)
{
    /* This frees the values only if the host has since given jansson an allocator of its own. */
    if (json->arena.block == NULL) {
        json_decref(json->root);
    }
    current = NULL;
    hx_arena_release(&json->arena);
    return json->is_starved ? hx_fail_memory(err) : status;
}
