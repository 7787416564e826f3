#include "formats/import/tiled/numbering.h"

#include "render/base/hash.h"

enum { FIRST_SLOTS = 256 };

static int32_t *slot_of(const hx_numbering *numbering, uint64_t key)
{
    size_t at = hx_mix(hx_mix((uint32_t)(key >> 32)) + (uint32_t)key);
    for (;; at++) {
        int32_t *slot = &numbering->slots[at & (numbering->slot_count - 1)];
        if (*slot == 0 || numbering->keys.items[*slot - 1] == key) {
            return slot;
        }
    }
}

static bool grow(hx_numbering *numbering)
{
    const size_t count = numbering->slot_count > 0 ? 2 * numbering->slot_count : FIRST_SLOTS;
    int32_t *slots = hx_allocate(NULL, count, sizeof *slots);
    if (slots == NULL) {
        return false;
    }
    hx_release(NULL, numbering->slots);
    numbering->slots = slots;
    numbering->slot_count = count;
    for (size_t i = 0; i < numbering->keys.count; i++) {
        *slot_of(numbering, numbering->keys.items[i]) = (int32_t)i + 1;
    }
    return true;
}

int32_t hx_number_key(hx_numbering *numbering, uint64_t key)
{
    if (2 * numbering->keys.count >= numbering->slot_count && !grow(numbering)) {
        return -1;
    }
    int32_t *slot = slot_of(numbering, key);
    if (*slot == 0 && HX_PUSH(NULL, numbering->keys, key)) {
        *slot = (int32_t)numbering->keys.count;
    }
    return *slot - 1;
}

void hx_numbering_release(hx_numbering *numbering)
{
    hx_release(NULL, numbering->keys.items);
    hx_release(NULL, numbering->slots);
    *numbering = (hx_numbering){0};
}
