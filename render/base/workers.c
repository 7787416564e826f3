#include "render/base/workers.h"

#include <pthread.h>
#include <sched.h>
#include <stdatomic.h>

#include "render/base/error.h"
#include "render/base/memory.h"

/* A frame's passes follow each other sooner than a sleeping thread wakes, so wait awake at first.
 */
enum { WAKEFUL_YIELDS = 200 };

typedef struct helper {
    hx_workers *workers;
    pthread_t thread;
    int32_t index;
} helper;

struct hx_workers {
    const hx_allocator *allocator;
    pthread_mutex_t lock;
    pthread_cond_t changed;
    atomic_uint started, finished; /* rounds */
    /* The rest is guarded by `lock`. */
    hx_task *task;
    void *context;
    int32_t front, back, unfinished;
    bool stopping;
    int32_t helper_count;
    helper helpers[];
};

/* Returns holding the lock. */
static void await_change(hx_workers *workers, const atomic_uint *counter, unsigned seen)
{
    for (int i = 0; i < WAKEFUL_YIELDS && atomic_load(counter) == seen; i++) {
        sched_yield();
    }
    pthread_mutex_lock(&workers->lock);
    while (atomic_load(counter) == seen) {
        pthread_cond_wait(&workers->changed, &workers->lock);
    }
}

/* Called with the lock, which it gives up. Workers start from opposite ends, so that each tends to
 * get the tasks that it had last time, whose data it still has at hand. */
static void take_tasks(hx_workers *workers, int32_t worker)
{
    while (workers->front < workers->back) {
        const int32_t index = worker % 2 == 0 ? workers->front++ : --workers->back;
        hx_task *task = workers->task;
        void *context = workers->context;
        pthread_mutex_unlock(&workers->lock);
        task(context, index, worker);
        pthread_mutex_lock(&workers->lock);
        if (--workers->unfinished == 0) {
            atomic_fetch_add(&workers->finished, 1);
            pthread_cond_broadcast(&workers->changed);
        }
    }
    pthread_mutex_unlock(&workers->lock);
}

static void *help(void *argument)
{
    const helper *self = argument;
    hx_workers *workers = self->workers;
    for (unsigned seen = 0;;) {
        await_change(workers, &workers->started, seen);
        seen = atomic_load(&workers->started);
        if (workers->stopping) {
            pthread_mutex_unlock(&workers->lock);
            return NULL;
        }
        take_tasks(workers, self->index);
    }
}

hx_status hx_workers_create(const hx_allocator *allocator, int32_t count, hx_workers **workers,
                            hx_error *err)
{
    hx_workers *made = hx_allocate(allocator, 1, sizeof *made + (size_t)count * sizeof(helper));
    *workers = made;
    if (made == NULL) {
        return hx_fail_memory(err);
    }
    made->allocator = allocator;
    pthread_mutex_init(&made->lock, NULL);
    pthread_cond_init(&made->changed, NULL);
    /* Threads never change a picture, so those that the system refuses are done without. */
    while (made->helper_count < count - 1) {
        helper *next = &made->helpers[made->helper_count];
        *next = (helper){.workers = made, .index = made->helper_count + 1};
        if (pthread_create(&next->thread, NULL, help, next) != 0) {
            break;
        }
        made->helper_count++;
    }
    return HX_OK;
}

void hx_workers_destroy(hx_workers *workers)
{
    if (workers == NULL) {
        return;
    }
    pthread_mutex_lock(&workers->lock);
    workers->stopping = true;
    atomic_fetch_add(&workers->started, 1);
    pthread_cond_broadcast(&workers->changed);
    pthread_mutex_unlock(&workers->lock);
    for (int32_t i = 0; i < workers->helper_count; i++) {
        pthread_join(workers->helpers[i].thread, NULL);
    }
    pthread_cond_destroy(&workers->changed);
    pthread_mutex_destroy(&workers->lock);
    hx_release(workers->allocator, workers);
}

void hx_workers_run(hx_workers *workers, hx_task *task, void *context, int32_t task_count)
{
    if (workers->helper_count == 0 || task_count < 2) {
        for (int32_t index = 0; index < task_count; index++) {
            task(context, index, 0);
        }
        return;
    }
    pthread_mutex_lock(&workers->lock);
    const unsigned finished = atomic_load(&workers->finished);
    workers->task = task;
    workers->context = context;
    workers->front = 0;
    workers->back = workers->unfinished = task_count;
    atomic_fetch_add(&workers->started, 1);
    pthread_cond_broadcast(&workers->changed);
    take_tasks(workers, 0);
    await_change(workers, &workers->finished, finished);
    pthread_mutex_unlock(&workers->lock);
}
