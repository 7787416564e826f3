#include "cmd/commands/play/game.h"

#include "cmd/commands/play/ribbon.h"
#include "cmd/live/triple.h"
#include "cmd/os/machine.h"
#include "cmd/os/signals.h"
#include "render/base/error.h"

#include <pthread.h>

enum { WATCH_MICROS = HX_SECOND / 5 };

struct hx_game {
    hx_triple triple;
    hx_game_snapshot slots[HX_TRIPLE_SLOTS];

    /* The lock is only ever held to copy these. */
    pthread_mutex_t lock;
    pthread_cond_t roused;
    hx_orders orders;
    bool has_orders, is_ending;

    /* The thread's own, while it runs. */
    pthread_t thread;
    bool is_running;
    hx_walk walk;
    hx_orders shown; /* those that the last snapshot was made for */
    bool is_striding;
    hx_micros watch_due;
    atomic_int status;
    hx_error error;
};

static hx_status publish(hx_game *game, const hx_orders *orders, hx_error *err)
{
    hx_game_snapshot *slot = &game->slots[game->triple.writing];
    hx_scene_destroy(slot->scene);
    *slot = game->walk.told;
    HX_TRY(hx_ribbon_dress(&game->walk, orders, &slot->scene, err));
    hx_triple_publish(&game->triple);
    game->shown = *orders;
    return HX_OK;
}

static int32_t way_along(const hx_orders *orders, int axis)
{
    const int32_t steps = orders->steps[axis];
    return steps != 0 ? (steps > 0) - (steps < 0) : orders->held[axis];
}

static bool moves(const hx_orders *orders)
{
    return way_along(orders, HX_AHEAD) != 0 || way_along(orders, HX_RIGHTWARD) != 0;
}

static hx_micros step_ends(const hx_game *game)
{
    const hx_game_snapshot *told = &game->walk.told;
    return told->began + told->to - told->from;
}

/* A player who is standing sets off at once, and the rest of the step is skipped. */
static hx_micros step_due(const hx_game *game, const hx_orders *orders)
{
    const bool is_falling = hx_walker_last_step(game->walk.walker)->falling;
    if (moves(orders) && !game->is_striding && !is_falling) {
        return 0;
    }
    return !orders->paused || moves(orders) || orders->waits || orders->leaves ? step_ends(game)
                                                                               : INT64_MAX;
}

static bool needs_dressing(const hx_game *game, const hx_orders *orders)
{
    return orders->paused != game->shown.paused || orders->look.camera != game->shown.look.camera;
}

typedef struct chore {
    hx_orders orders;
    bool steps;
} chore;

/* Waits for something to do, and takes it off the orders. False when the game is to end. */
static bool next_chore(hx_game *game, chore *next)
{
    hx_orders *orders = &game->orders;
    pthread_mutex_lock(&game->lock);
    while (!game->is_ending) {
        const hx_micros step = game->has_orders ? step_due(game, orders) : INT64_MAX;
        const hx_micros due = step < game->watch_due ? step : game->watch_due;
        const hx_micros now = hx_clock_now();
        *next = (chore){*orders, now >= step && !orders->restarts};
        if (now >= due || orders->restarts || needs_dressing(game, orders)) {
            break;
        }
        const struct timespec until = hx_clock_timespec(due);
        (void)pthread_cond_timedwait(&game->roused, &game->lock, &until);
    }
    for (int axis = 0; axis < HX_WALK_AXES && next->steps; axis++) {
        orders->steps[axis] -= orders->steps[axis] != 0 ? way_along(orders, axis) : 0;
        orders->waits = orders->leaves = false;
    }
    orders->restarts = false;
    const bool goes_on = !game->is_ending;
    pthread_mutex_unlock(&game->lock);
    return goes_on;
}

static hx_status take_step(hx_game *game, const hx_orders *orders, hx_error *err)
{
    const int32_t way[HX_WALK_AXES] = {way_along(orders, HX_AHEAD),
                                       way_along(orders, HX_RIGHTWARD)};
    const hx_micros late = hx_clock_now() - step_ends(game);
    /* Steps keep to their beat, but time that was lost is not made up. */
    game->walk.told.began = step_ends(game) + (late >= 0 && late < HX_STEP_MICROS / 4 ? 0 : late);
    game->is_striding = moves(orders);
    return hx_walk_step(&game->walk, orders, way, err);
}

static hx_status do_chore(hx_game *game, const chore *next, hx_error *err)
{
    const hx_orders *orders = &next->orders;
    bool has_changed = next->steps || orders->restarts || needs_dressing(game, orders);
    if (next->steps) {
        HX_TRY(take_step(game, orders, err));
    } else if (orders->restarts) {
        HX_TRY(hx_walk_restart(&game->walk, game->shown.look, err));
    }
    if (!has_changed || hx_clock_now() >= game->watch_due + WATCH_MICROS) {
        has_changed |= hx_walk_refresh(&game->walk, orders->look);
        game->watch_due = hx_clock_now() + WATCH_MICROS;
    }
    return has_changed ? publish(game, orders, err) : HX_OK;
}

static void *run(void *context)
{
    hx_game *game = context;
    for (chore next = {0}; game->status == HX_OK && next_chore(game, &next);) {
        game->status = (int)do_chore(game, &next, &game->error);
    }
    return NULL;
}

hx_status hx_game_create(const hx_options *options, hx_game **game, hx_error *err)
{
    hx_game *made = *game = hx_allocate(NULL, 1, sizeof *made);
    if (made == NULL) {
        return hx_fail_memory(err);
    }
    pthread_condattr_t monotonic;
    pthread_condattr_init(&monotonic);
    pthread_condattr_setclock(&monotonic, CLOCK_MONOTONIC);
    pthread_cond_init(&made->roused, &monotonic);
    pthread_condattr_destroy(&monotonic);
    pthread_mutex_init(&made->lock, NULL);
    hx_triple_init(&made->triple);
    made->walk.options = options;
    HX_TRY(hx_walk_begin(&made->walk, err));
    made->orders.look = made->walk.told.start;
    HX_TRY(publish(made, &made->orders, err));
    HX_TRY(hx_thread_start(&made->thread, run, made, err));
    made->is_running = true;
    return HX_OK;
}

void hx_game_order(hx_game *game, hx_orders *orders)
{
    pthread_mutex_lock(&game->lock);
    const hx_orders before = game->orders;
    hx_orders *after = &game->orders;
    *after = *orders;
    for (int axis = 0; axis < HX_WALK_AXES; axis++) {
        after->steps[axis] = orders->steps[axis] != 0 ? orders->steps[axis] : before.steps[axis];
        orders->steps[axis] = 0;
    }
    after->waits |= before.waits;
    after->leaves |= before.leaves;
    after->restarts |= before.restarts;
    /* Looking about, which changes every frame, can wait for the next step. */
    if (!game->has_orders || moves(after) != moves(&before) || after->paused != before.paused ||
        after->look.camera != before.look.camera || orders->waits || orders->leaves ||
        orders->restarts) {
        pthread_cond_signal(&game->roused);
    }
    game->has_orders = true;
    pthread_mutex_unlock(&game->lock);
    orders->waits = orders->leaves = orders->restarts = false;
}

const hx_game_snapshot *hx_game_latest(hx_game *game)
{
    return &game->slots[hx_triple_latest(&game->triple)];
}

bool hx_game_has_failed(const hx_game *game)
{
    return game->status != HX_OK;
}

static void stop(hx_game *game)
{
    if (game->is_running) {
        pthread_mutex_lock(&game->lock);
        game->is_ending = true;
        pthread_cond_signal(&game->roused);
        pthread_mutex_unlock(&game->lock);
        pthread_join(game->thread, NULL);
        game->is_running = false;
    }
}

hx_status hx_game_finish(hx_game *game, hx_error *err)
{
    stop(game);
    if (!hx_game_has_failed(game) && game->has_orders) {
        HX_TRY(hx_walk_record(&game->walk, game->orders.look, err));
    }
    HX_TRY(hx_recording_save(&game->walk.recording, err));
    return hx_game_has_failed(game) ? hx_fail(err, game->error.status, "%s", game->error.message)
                                    : HX_OK;
}

void hx_game_destroy(hx_game *game)
{
    if (game != NULL) {
        stop(game);
        for (int i = 0; i < HX_TRIPLE_SLOTS; i++) {
            hx_scene_destroy(game->slots[i].scene);
        }
        hx_walk_release(&game->walk);
        pthread_cond_destroy(&game->roused);
        pthread_mutex_destroy(&game->lock);
        hx_release(NULL, game);
    }
}
