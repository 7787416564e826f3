/* Numbered pieces of work, done on every core and handed back in order. */
#ifndef HX_CMD_BATCH_ORDERED_H
#define HX_CMD_BATCH_ORDERED_H

#include "cmd/options/options.h"

/* At most this many results for each thread exist at once, however long any one item takes. */
enum { HX_ORDERED_RESULTS_A_THREAD = 4 };

typedef struct hx_ordered {
    size_t count;
    int32_t threads; /* counting the caller's; no more are started than there are items */
    void *context;

    /* What a thread keeps from item to item, such as an hx_easel. It starts zeroed. */
    size_t worker_size;
    void (*release_worker)(void *worker); /* or NULL */
    /* What an item gives, its hx_error included. It starts zeroed, and is released whether or not
     * it was consumed. */
    size_t result_size;
    void (*release_result)(void *result); /* or NULL */

    /* Runs on any thread, for several items at once, so it says nothing and opens no hx_output. */
    void (*produce)(void *context, void *worker, size_t index, void *result);
    /* Runs on the caller's thread, for each item in order. False ends the run: items that have
     * begun are finished and dropped, and no more begin. */
    bool (*consume)(void *context, size_t index, void *result);

    /* What progress on a terminal counts, in the plural: "scenes". NULL shows none. */
    const char *noun;
    size_t units; /* how many of those the items hold between them; 0 is one each */
} hx_ordered;

/* Fails only for want of memory, and then before any item has begun. */
hx_status hx_ordered_run(const hx_ordered *work, hx_error *err);

/* What --threads says, or else one for each processor. */
int32_t hx_ordered_threads(const hx_options *options);

#endif
