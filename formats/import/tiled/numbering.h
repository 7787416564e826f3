/* Numbers keys from 0 in the order that they are first met. */
#ifndef HX_IMPORT_TILED_NUMBERING_H
#define HX_IMPORT_TILED_NUMBERING_H

#include "render/base/memory.h"

/* Zero it to start. */
typedef struct hx_numbering {
    HX_ARRAY(uint64_t) keys;
    int32_t *slots; /* a key's number plus one */
    size_t slot_count;
} hx_numbering;

static inline uint64_t hx_pair_key(int32_t first, uint32_t second)
{
    return (uint64_t)(uint32_t)first << 32 | second;
}

/* -1 if memory is short. */
int32_t hx_number_key(hx_numbering *numbering, uint64_t key);
void hx_numbering_release(hx_numbering *numbering);

#endif
