#include "cmd/batch/ordered.h"

#include "cmd/os/machine.h"
#include "cmd/os/progress.h"
#include "cmd/os/signals.h"
#include "render/base/error.h"
#include "render/base/fixed.h"

#include <pthread.h>
#include <string.h>

/* Holds the result of every item whose index leaves the same remainder. */
typedef struct slot {
    void *result;
    bool ready;
} slot;

typedef struct member {
    struct runner *runner;
    void *state;
    pthread_t thread;
} member;

typedef struct runner {
    const hx_ordered *work;
    size_t member_count, slot_count;
    member members[HX_MAX_THREADS]; /* the first is the caller */
    slot slots[HX_MAX_THREADS * HX_ORDERED_RESULTS_A_THREAD];
    pthread_mutex_t lock; /* guards the rest, and each slot's `ready` */
    pthread_cond_t slot_freed, result_made;
    size_t begun, consumed;
    size_t end; /* no item from this one on may begin */
} runner;

static bool can_begin(const runner *run)
{
    return run->begun < run->end && run->begun - run->consumed < run->slot_count;
}

/* Called with the lock, as is consume_next. Both give it up while they work. */
static void produce_next(runner *run, void *state)
{
    const size_t index = run->begun++;
    slot *place = &run->slots[index % run->slot_count];
    pthread_mutex_unlock(&run->lock);
    memset(place->result, 0, run->work->result_size);
    run->work->produce(run->work->context, state, index, place->result);
    pthread_mutex_lock(&run->lock);
    place->ready = true;
    pthread_cond_signal(&run->result_made);
}

static void drop_result(const runner *run, const slot *place)
{
    if (run->work->release_result != NULL) {
        run->work->release_result(place->result);
    }
}

static bool consume_next(runner *run, hx_progress *progress)
{
    const size_t index = run->consumed;
    slot *place = &run->slots[index % run->slot_count];
    pthread_mutex_unlock(&run->lock);
    const bool goes_on = run->work->consume(run->work->context, index, place->result);
    drop_result(run, place);
    hx_progress_update(progress, (size_t)((double)(index + 1) * (double)progress->total /
                                          (double)run->work->count));
    pthread_mutex_lock(&run->lock);
    place->ready = false;
    run->consumed++;
    pthread_cond_signal(&run->slot_freed);
    return goes_on;
}

static void release_state(const member *self)
{
    if (self->runner->work->release_worker != NULL) {
        self->runner->work->release_worker(self->state);
    }
}

static void *help(void *argument)
{
    const member *self = argument;
    runner *run = self->runner;
    pthread_mutex_lock(&run->lock);
    while (run->begun < run->end) {
        if (can_begin(run)) {
            produce_next(run, self->state);
        } else {
            pthread_cond_wait(&run->slot_freed, &run->lock);
        }
    }
    pthread_mutex_unlock(&run->lock);
    release_state(self);
    return NULL;
}

/* The caller produces too whenever it has nothing to consume, so no core is set aside to wait. */
static void lead(runner *run)
{
    const hx_ordered *work = run->work;
    hx_progress progress =
        hx_progress_begin(work->noun, work->units > 0 ? work->units : work->count);
    pthread_mutex_lock(&run->lock);
    for (bool goes_on = true; goes_on && run->consumed < run->end;) {
        if (run->slots[run->consumed % run->slot_count].ready) {
            goes_on = consume_next(run, &progress);
        } else if (can_begin(run)) {
            produce_next(run, run->members[0].state);
        } else {
            pthread_cond_wait(&run->result_made, &run->lock);
        }
    }
    run->end = run->begun;
    pthread_cond_broadcast(&run->slot_freed);
    pthread_mutex_unlock(&run->lock);
    hx_progress_erase();
    release_state(&run->members[0]);
}

/* Threads never change a result, so those that the system refuses are done without. */
static size_t start_helpers(runner *run)
{
    size_t started = 1;
    while (started < run->member_count && hx_thread_start(&run->members[started].thread, help,
                                                          &run->members[started], NULL) == HX_OK) {
        started++;
    }
    return started;
}

static void run_all(runner *run)
{
    pthread_mutex_init(&run->lock, NULL);
    pthread_cond_init(&run->slot_freed, NULL);
    pthread_cond_init(&run->result_made, NULL);
    const size_t started = start_helpers(run);
    lead(run);
    for (size_t i = 1; i < started; i++) {
        pthread_join(run->members[i].thread, NULL);
    }
    for (size_t index = run->consumed; index < run->begun; index++) {
        drop_result(run, &run->slots[index % run->slot_count]);
    }
    pthread_cond_destroy(&run->result_made);
    pthread_cond_destroy(&run->slot_freed);
    pthread_mutex_destroy(&run->lock);
}

static bool make_room(runner *run, hx_arena *arena)
{
    /* So that no two threads write to one cache line. */
    enum { PADDING = 64 };
    bool made = true;
    for (size_t i = 0; made && i < run->member_count; i++) {
        run->members[i].runner = run;
        run->members[i].state = hx_arena_allocate(arena, 1, run->work->worker_size + PADDING);
        made = run->members[i].state != NULL;
    }
    for (size_t i = 0; made && i < run->slot_count; i++) {
        run->slots[i].result = hx_arena_allocate(arena, 1, run->work->result_size + PADDING);
        made = run->slots[i].result != NULL;
    }
    return made;
}

hx_status hx_ordered_run(const hx_ordered *work, hx_error *err)
{
    if (work->count == 0) {
        return HX_OK;
    }
    const size_t threads = (size_t)hx_clamp(work->threads, 1, HX_MAX_THREADS);
    runner run = {.work = work, .end = work->count};
    run.member_count = threads < work->count ? threads : work->count;
    run.slot_count = run.member_count == 1 ? 1 : run.member_count * HX_ORDERED_RESULTS_A_THREAD;
    hx_arena arena = {0};
    const bool has_room = make_room(&run, &arena);
    if (has_room) {
        run_all(&run);
    }
    hx_arena_release(&arena);
    return has_room ? HX_OK : hx_fail_memory(err);
}

int32_t hx_ordered_threads(const hx_options *options)
{
    return options->given[HX_OPTION_THREADS] ? options->renderer.threads
                                             : hx_min(hx_processor_count(), HX_MAX_THREADS);
}
