#include "cmd/service/crew.h"

#include "cmd/os/message.h"
#include "cmd/os/signals.h"

#include <pthread.h>
#include <sys/eventfd.h>
#include <unistd.h>

enum { SIDE_THREADS = 2 };

typedef struct queue {
    hx_call *first, *last;
    size_t count;
} queue;

typedef struct lane {
    hx_crew *crew;
    queue waiting;
    pthread_cond_t has_work;
} lane;

struct hx_crew {
    pthread_mutex_t lock;
    lane lanes[HX_LANE_COUNT];
    queue done;
    int bell;
    bool is_stopping;
    size_t busy, thread_count;
    pthread_t threads[HX_MAX_THREADS + SIDE_THREADS * HX_LANE_COUNT];
};

static void push(queue *line, hx_call *call)
{
    call->next = NULL;
    *(line->count++ > 0 ? &line->last->next : &line->first) = call;
    line->last = call;
}

static hx_call *pop(queue *line)
{
    hx_call *call = line->first;
    line->first = call->next;
    line->count--;
    return call;
}

static void *work(void *context)
{
    lane *own = context;
    hx_crew *crew = own->crew;
    pthread_mutex_lock(&crew->lock);
    while (!crew->is_stopping) {
        if (own->waiting.count == 0) {
            pthread_cond_wait(&own->has_work, &crew->lock);
            continue;
        }
        hx_call *call = pop(&own->waiting);
        crew->busy++;
        pthread_mutex_unlock(&crew->lock);
        if (!atomic_load(&call->is_abandoned)) {
            hx_call_run(call);
        }
        pthread_mutex_lock(&crew->lock);
        crew->busy--;
        push(&crew->done, call);
        if (crew->done.count == 1) {
            /* Unlocked, since the front may wake at once on this very processor. */
            pthread_mutex_unlock(&crew->lock);
            (void)eventfd_write(crew->bell, 1);
            pthread_mutex_lock(&crew->lock);
        }
    }
    pthread_mutex_unlock(&crew->lock);
    return NULL;
}

static hx_status hire(hx_crew *crew, int32_t threads, hx_error *err)
{
    if (crew->bell < 0) {
        return hx_fail_system(err, "the service", "start");
    }
    for (hx_lane id = 0; id < HX_LANE_COUNT; id++) {
        for (int32_t i = 0; i < (id == HX_LANE_FRAMES ? threads : SIDE_THREADS); i++) {
            HX_TRY(
                hx_thread_start(&crew->threads[crew->thread_count], work, &crew->lanes[id], err));
            crew->thread_count++;
        }
    }
    return HX_OK;
}

hx_status hx_crew_start(int32_t threads, hx_crew **crew, hx_error *err)
{
    hx_crew *made = hx_allocate(NULL, 1, sizeof *made);
    if (made == NULL) {
        return hx_fail_memory(err);
    }
    pthread_mutex_init(&made->lock, NULL);
    for (hx_lane id = 0; id < HX_LANE_COUNT; id++) {
        made->lanes[id].crew = made;
        pthread_cond_init(&made->lanes[id].has_work, NULL);
    }
    made->bell = eventfd(0, EFD_NONBLOCK);
    *crew = made;
    return hire(made, threads, err);
}

static void destroy_calls(queue *line)
{
    while (line->count > 0) {
        hx_call_destroy(pop(line));
    }
}

bool hx_crew_stop(hx_crew *crew)
{
    if (crew == NULL) {
        return true;
    }
    pthread_mutex_lock(&crew->lock);
    crew->is_stopping = true;
    const bool is_idle = crew->busy == 0;
    for (hx_lane id = 0; id < HX_LANE_COUNT; id++) {
        pthread_cond_broadcast(&crew->lanes[id].has_work);
    }
    pthread_mutex_unlock(&crew->lock);
    for (size_t i = 0; i < crew->thread_count; i++) {
        (void)(is_idle ? pthread_join(crew->threads[i], NULL) : pthread_detach(crew->threads[i]));
    }
    if (!is_idle) {
        return false;
    }
    for (hx_lane id = 0; id < HX_LANE_COUNT; id++) {
        destroy_calls(&crew->lanes[id].waiting);
        pthread_cond_destroy(&crew->lanes[id].has_work);
    }
    destroy_calls(&crew->done);
    pthread_mutex_destroy(&crew->lock);
    (void)close(crew->bell);
    hx_release(NULL, crew);
    return true;
}

bool hx_crew_submit(hx_crew *crew, hx_call *call, size_t room)
{
    lane *chosen = &crew->lanes[call->lane];
    pthread_mutex_lock(&crew->lock);
    const bool fits = chosen->waiting.count < room;
    if (fits) {
        push(&chosen->waiting, call);
    }
    pthread_mutex_unlock(&crew->lock);
    pthread_cond_signal(&chosen->has_work);
    return fits;
}

size_t hx_crew_waiting(hx_crew *crew, hx_lane id)
{
    pthread_mutex_lock(&crew->lock);
    const size_t count = crew->lanes[id].waiting.count;
    pthread_mutex_unlock(&crew->lock);
    return count;
}

int hx_crew_bell(const hx_crew *crew)
{
    return crew->bell;
}

hx_call *hx_crew_collect(hx_crew *crew)
{
    eventfd_t rings = 0;
    (void)eventfd_read(crew->bell, &rings);
    pthread_mutex_lock(&crew->lock);
    hx_call *first = crew->done.first;
    crew->done = (queue){0};
    pthread_mutex_unlock(&crew->lock);
    return first;
}
