/* A map from strings to indices. */
#ifndef HX_BASE_NAMES_H
#define HX_BASE_NAMES_H

#include "render/hexrender.h"

/* Zero it, and set the allocator, to start. It keeps the names' pointers, not copies. */
typedef struct hx_names {
    const hx_allocator *allocator;
    struct hx_name_slot *slots;
    size_t count, capacity;
} hx_names;

/* -1 for an unknown name. */
int32_t hx_names_find(const hx_names *names, const char *name);
/* Adds the name or replaces its index. False if memory is short. */
bool hx_names_set(hx_names *names, const char *name, int32_t index);
void hx_names_release(hx_names *names);

#endif
