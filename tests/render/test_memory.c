/* Drawing allocates nothing, and running out of memory anywhere else is clean. */
#include <pthread.h>

#include "tests/render/fixture.h"

#include "render/base/error.h"
#include "tests/support/workloads.h"

/* ---- Counting every call to the C library's allocator, from any thread ----------------------- */

static atomic_size_t heap_calls;

#if defined(__has_feature)
#if __has_feature(address_sanitizer) || __has_feature(thread_sanitizer)
#define SANITIZER_OWNS_THE_HEAP
#endif
#endif

#if defined(SANITIZER_OWNS_THE_HEAP) || defined(__SANITIZE_ADDRESS__) || \
    defined(__SANITIZE_THREAD__)

void __sanitizer_malloc_hook(const volatile void *memory, size_t size);
void __sanitizer_malloc_hook(const volatile void *memory, size_t size)
{
    (void)memory;
    (void)size;
    heap_calls++;
}

#else

/* glibc lets a program replace these, and keeps its own under other names. */
void *__libc_malloc(size_t size);
void *__libc_calloc(size_t nmemb, size_t size);
void *__libc_realloc(void *ptr, size_t size);
void *__libc_memalign(size_t alignment, size_t size);

void *malloc(size_t size)
{
    heap_calls++;
    return __libc_malloc(size);
}

void *calloc(size_t nmemb, size_t size)
{
    heap_calls++;
    return __libc_calloc(nmemb, size);
}

void *realloc(void *ptr, size_t size)
{
    heap_calls++;
    return __libc_realloc(ptr, size);
}

void *aligned_alloc(size_t alignment, size_t size)
{
    heap_calls++;
    return __libc_memalign(alignment, size);
}

#endif

/* ---- The tripwire ---------------------------------------------------------------------------- */

typedef struct trips {
    size_t allocator, heap;
} trips;

static trips trips_while_drawing(studio *made, const test_allocator *counter, const hx_scene *scene,
                                 hx_shot shot)
{
    assert_done(hx_renderer_prepare(made->renderer, scene, &shot, NULL));
    const trips before = {counter->calls, heap_calls};
    hx_renderer_trace(made->renderer);
    for (hx_color_depth depth = HX_COLOR_TRUE; depth <= HX_COLOR_NONE; depth++) {
        made->style.depth = depth;
        hx_renderer_present(made->renderer, &made->style, made->frame);
    }
    return (trips){counter->calls - before.allocator, heap_calls - before.heap};
}

static void wait_for_the_others(void *barrier, int32_t task, int32_t worker)
{
    (void)task;
    (void)worker;
    pthread_barrier_wait(barrier);
}

/* Returns once every thread is running, since a sanitizer allocates as each one starts. */
static studio counted_studio(test_allocator *counter, int32_t threads)
{
    hx_renderer_config config = config_of_size(60, 20);
    config.allocator = allocator_start(counter, 0);
    config.threads = threads;
    config.light_cache_patches = 100;
    const studio made = studio_create(config);
    pthread_barrier_t barrier;
    assert_int_equal(pthread_barrier_init(&barrier, NULL, (unsigned)threads), 0);
    hx_workers_run(made.renderer->workers, wait_for_the_others, &barrier, threads);
    pthread_barrier_destroy(&barrier);
    return made;
}

static void tracing_and_presenting_allocate_nothing(void **state)
{
    (void)state;
    hx_scene *busy = scene_of(BUSY_SCENE "actors: [{species: vendric, at: [5.5, 5, 0]}]\n"
                                         "particles: [{at: [5, 5, 1]}]\nheld: wand\n");
    workload load = workload_create(WORKLOAD_CISTERN, 3);
    test_allocator counter;
    studio made = counted_studio(&counter, 3);
    for (int32_t i = 0; i < 20; i++) {
        const trips tripped =
            i <= 12
                ? trips_while_drawing(&made, &counter, busy, shot_at(tenths(i)))
                : trips_while_drawing(&made, &counter, load.scene, workload_pose_shot(&load, i));
        assert_int_equal(tripped.allocator, 0);
        assert_int_equal(tripped.heap, 0);
    }
    studio_destroy(&made);
    workload_destroy(&load);
    hx_scene_destroy(busy);
    assert_int_equal(counter.live_blocks, 0);
}

static const hx_allocator *wasted_allocator;

static void cast_wastefully(const hx_trace *trace, hx_tile tile, int32_t *scratch)
{
    hx_release(wasted_allocator, hx_allocate(wasted_allocator, 1, 1));
    hx_cast_tile_baseline(trace, tile, scratch);
}

static void the_tripwire_notices_a_stage_that_allocates(void **state)
{
    (void)state;
    hx_scene *scene = scene_of(BUSY_SCENE);
    test_allocator counter;
    studio made = counted_studio(&counter, 2);
    made.renderer->stages.cast = cast_wastefully;
    wasted_allocator = &counter.allocator;
    assert_int_not_equal(trips_while_drawing(&made, &counter, scene, hx_shot_defaults()).allocator,
                         0);
    wasted_allocator = NULL;
    assert_int_not_equal(trips_while_drawing(&made, &counter, scene, hx_shot_defaults()).heap, 0);
    studio_destroy(&made);
    hx_scene_destroy(scene);
}

/* ---- Failing each allocation in turn --------------------------------------------------------- */

/* Rebuilds a scene from its parts, through the allocator. */
static hx_status rebuild(const hx_scene *model, hx_scene *scene, hx_error *err)
{
    HX_TRY(hx_scene_shape_world(scene, &model->shape, err));
    hx_ivec3 voxel = model->shape.bounds.from;
    do {
        HX_TRY(hx_scene_set_voxel(scene, voxel, hx_scene_voxel(model, voxel), err));
    } while (hx_box_next(model->shape.bounds, &voxel));
    HX_TRY(hx_scene_set_light_row(scene, voxel, (const uint8_t[]){9, 12}, 2, err));
    HX_TRY(hx_scene_add_view(scene, "front", (hx_pose){0}, err));
    HX_TRY(hx_scene_add_note(scene, "rebuilt", err));
    for (size_t i = 0; i < model->opening_things; i++) {
        HX_TRY(hx_scene_add_thing(scene, &model->things.items[i], err));
    }
    for (size_t i = 0; i < model->changes.count; i++) {
        HX_TRY(hx_scene_add_change(scene, &model->changes.items[i], err));
    }
    return hx_scene_finish(scene, err);
}

typedef struct attempt {
    hx_scene *scene;
    hx_path *path;
    studio made;
} attempt;

static hx_status set_up(attempt *work, const hx_scene *model, const hx_allocator *allocator,
                        hx_error *err)
{
    hx_renderer_config config = config_of_size(16, 6);
    config.allocator = allocator;
    config.threads = 2;
    HX_TRY(hx_scene_create(allocator, &work->scene, err));
    HX_TRY(rebuild(model, work->scene, err));
    HX_TRY(hx_path_create(allocator, &work->path, err));
    HX_TRY(hx_path_add_key(work->path, 0, (hx_pose){0}, (hx_source){0}, err));
    HX_TRY(hx_frame_create(allocator, config.columns, config.rows, &work->made.frame, err));
    return hx_renderer_create(&config, &work->made.renderer, err);
}

/* A draw that fails leaves the frame alone, and the renderer fit to try again. */
static uint64_t draw_with_retries(attempt *work, int32_t *failures)
{
    static const int32_t times[] = {0, 1, 6, 9, 4, 12};
    studio *made = &work->made;
    uint64_t hashes = 0;
    for (size_t i = 0; i < HX_COUNT(times); i++) {
        const hx_shot shot = shot_at(tenths(times[i]));
        const uint64_t before = hx_frame_hash(made->frame);
        const hx_status status =
            hx_renderer_draw(made->renderer, work->scene, &shot, &made->style, made->frame, NULL);
        if (status != HX_OK) {
            assert_int_equal(status, HX_ERROR_MEMORY);
            assert_int_equal(hx_frame_hash(made->frame), before);
            studio_draw(made, work->scene, shot);
            ++*failures;
        }
        hashes = hashes * 31 + hx_frame_hash(made->frame);
    }
    return hashes;
}

static void fail_each_allocation(const char *text)
{
    hx_scene *model = scene_of(text);
    uint64_t wanted = 0;
    for (size_t failing = 0, total = 0; failing <= total; failing++) {
        test_allocator counter;
        attempt work = {.made.style = hx_style_defaults()};
        hx_error err;
        const hx_status status = set_up(&work, model, allocator_start(&counter, failing), &err);
        int32_t failures = status != HX_OK;
        if (status == HX_OK) {
            const uint64_t hashes = draw_with_retries(&work, &failures);
            wanted = failing == 0 ? hashes : wanted;
            assert_int_equal(hashes, wanted);
        } else {
            assert_int_equal(status, HX_ERROR_MEMORY);
            assert_non_null(strstr(err.message, "out of memory"));
        }
        assert_int_equal(failures, failing > 0);
        total = failing == 0 ? counter.calls : total;
        hx_scene_destroy(work.scene);
        hx_path_destroy(work.path);
        studio_destroy(&work.made);
        assert_int_equal(counter.live_blocks, 0);
    }
    hx_scene_destroy(model);
}

static void each_allocation_may_fail_without_a_leak_or_a_wrong_frame(void **state)
{
    (void)state;
    fail_each_allocation(BUSY_SCENE);
    fail_each_allocation("hexrender: 1\nvoxels: {size: [40, 3, 3], boxes: [{from: [1, 0, 0], "
                         "to: [39, 2, 2], material: moss}]}\n");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(tracing_and_presenting_allocate_nothing),
        cmocka_unit_test(the_tripwire_notices_a_stage_that_allocates),
        cmocka_unit_test(each_allocation_may_fail_without_a_leak_or_a_wrong_frame),
    };
    return cmocka_run_group_tests_name("memory", tests, NULL, NULL);
}
