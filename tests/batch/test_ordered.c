/* The runner of ordered work, with items of very uneven length. */
#include "cmd/batch/ordered.h"
#include "tests/support/test.h"

#include <pthread.h>
#include <sched.h>
#include <stdatomic.h>

typedef struct tally {
    pthread_t caller;
    size_t stop_at, consumed, faults;
    atomic_size_t produced, released, most_alive, counted_by_workers;
} tally;

typedef struct worker {
    tally *totals;
    size_t items;
} worker;

typedef struct result {
    tally *totals;
    size_t square;
} result;

static void produce(void *context, void *state, size_t index, void *made)
{
    tally *totals = context;
    const size_t produced = ++totals->produced;
    const size_t released = totals->released;
    if (produced > released && produced - released > totals->most_alive) {
        totals->most_alive = produced - released;
    }
    for (size_t turns = index % 97 == 0 ? 20 : 0; turns > 0; turns--) {
        sched_yield();
    }
    *(worker *)state = (worker){totals, ((worker *)state)->items + 1};
    *(result *)made = (result){totals, ((result *)made)->square + index * index};
}

static bool consume(void *context, size_t index, void *made)
{
    tally *totals = context;
    totals->faults += index != totals->consumed++ || ((result *)made)->square != index * index ||
                      pthread_equal(pthread_self(), totals->caller) == 0;
    return index != totals->stop_at;
}

static void release_worker(void *state)
{
    const worker *self = state;
    if (self->totals != NULL) {
        self->totals->counted_by_workers += self->items;
    }
}

static void release_result(void *made)
{
    ((result *)made)->totals->released++;
}

static void check_run(size_t count, int32_t threads, size_t stop_at)
{
    tally totals = {.caller = pthread_self(), .stop_at = stop_at};
    const hx_ordered work = {.count = count,
                             .threads = threads,
                             .context = &totals,
                             .worker_size = sizeof(worker),
                             .release_worker = release_worker,
                             .result_size = sizeof(result),
                             .release_result = release_result,
                             .produce = produce,
                             .consume = consume};
    hx_error err;
    assert_ok(hx_ordered_run(&work, &err), err);
    const size_t window = (size_t)threads * HX_ORDERED_RESULTS_A_THREAD;
    assert_int_equal(totals.faults, 0);
    assert_int_equal(totals.consumed, stop_at < count ? stop_at + 1 : count);
    assert_in_range(totals.produced, totals.consumed, totals.consumed + window);
    assert_in_range(totals.most_alive, 0, window);
    assert_int_equal(totals.released, totals.produced);
    assert_int_equal(totals.counted_by_workers, totals.produced);
}

static const int32_t thread_counts[] = {1, 2, 3, 8, HX_MAX_THREADS};

static void results_come_in_order_and_few_wait(void **state)
{
    (void)state;
    static const size_t counts[] = {0, 1, 2, 7, 600};
    for (size_t i = 0; i < HX_COUNT(thread_counts); i++) {
        for (size_t j = 0; j < HX_COUNT(counts); j++) {
            check_run(counts[j], thread_counts[i], SIZE_MAX);
        }
    }
}

static void a_stop_begins_no_more_and_releases_the_rest(void **state)
{
    (void)state;
    for (size_t i = 0; i < HX_COUNT(thread_counts); i++) {
        check_run(100000, thread_counts[i], 0);
        check_run(100000, thread_counts[i], 97);
        check_run(50, thread_counts[i], 49);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(results_come_in_order_and_few_wait),
        cmocka_unit_test(a_stop_begins_no_more_and_releases_the_rest),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
