#include "render/base/names.h"

#include <string.h>

#include "render/base/hash.h"
#include "render/base/memory.h"

enum { FIRST_CAPACITY = 32 };

struct hx_name_slot {
    const char *name;
    int32_t index;
};

/* The slot that holds `name`, or the empty one where it belongs. */
static struct hx_name_slot *slot_for(const hx_names *names, const char *name)
{
    size_t at = (size_t)hx_hash_bytes(name, strlen(name), 0);
    for (;; at++) {
        struct hx_name_slot *slot = &names->slots[at & (names->capacity - 1)];
        if (slot->name == NULL || strcmp(slot->name, name) == 0) {
            return slot;
        }
    }
}

static bool grow(hx_names *names)
{
    hx_names grown = *names;
    grown.capacity = names->capacity > 0 ? names->capacity * 2 : FIRST_CAPACITY;
    grown.slots = hx_allocate(names->allocator, grown.capacity, sizeof *grown.slots);
    if (grown.slots == NULL) {
        return false;
    }
    for (size_t i = 0; i < names->capacity; i++) {
        if (names->slots[i].name != NULL) {
            *slot_for(&grown, names->slots[i].name) = names->slots[i];
        }
    }
    hx_release(names->allocator, names->slots);
    *names = grown;
    return true;
}

int32_t hx_names_find(const hx_names *names, const char *name)
{
    if (names->count == 0) {
        return -1;
    }
    const struct hx_name_slot *slot = slot_for(names, name);
    return slot->name != NULL ? slot->index : -1;
}

bool hx_names_set(hx_names *names, const char *name, int32_t index)
{
    if (names->count * 2 >= names->capacity && !grow(names)) {
        return false;
    }
    struct hx_name_slot *slot = slot_for(names, name);
    if (slot->name == NULL) {
        names->count++;
    }
    *slot = (struct hx_name_slot){name, index};
    return true;
}

void hx_names_release(hx_names *names)
{
    hx_release(names->allocator, names->slots);
    *names = (hx_names){.allocator = names->allocator};
}
