/* Hands the latest of a series from one thread to another, with neither ever waiting. The caller
 * keeps three slots; this says which the writer has and which the reader. */
#ifndef HX_CMD_LIVE_TRIPLE_H
#define HX_CMD_LIVE_TRIPLE_H

#include <stdatomic.h>

enum { HX_TRIPLE_SLOTS = 3, HX_TRIPLE_FRESH = 4 };

typedef struct hx_triple {
    int writing, reading;
    atomic_int spare;
} hx_triple;

static inline void hx_triple_init(hx_triple *triple)
{
    triple->writing = 0;
    triple->reading = 1;
    atomic_init(&triple->spare, 2);
}

/* The slot at `writing` is finished. The writer gets another, which holds something older. */
static inline void hx_triple_publish(hx_triple *triple)
{
    triple->writing =
        atomic_exchange(&triple->spare, triple->writing | HX_TRIPLE_FRESH) & ~HX_TRIPLE_FRESH;
}

/* The slot that was published last. It is the reader's until the next call. */
static inline int hx_triple_latest(hx_triple *triple)
{
    if ((atomic_load(&triple->spare) & HX_TRIPLE_FRESH) != 0) {
        triple->reading = atomic_exchange(&triple->spare, triple->reading) & ~HX_TRIPLE_FRESH;
    }
    return triple->reading;
}

#endif
