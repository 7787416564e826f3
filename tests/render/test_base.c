/* Arithmetic, containers and threads. */
#include <stdalign.h>

#include "tests/render/fixture.h"

#include "render/base/lanes.h"
#include "render/base/names.h"
#include "render/base/shortlist.h"

static void sine_and_cosine_are_rounded_true_values(void **state)
{
    (void)state;
    for (uint32_t i = 0; i < 100000; i++) {
        const hx_angle angle = i < 24 ? i / 3 * (HX_QUARTER_TURN / 2) + i % 3 - 1 : hx_mix(i);
        const double radians = angle * (M_PI / 2) / HX_QUARTER_TURN;
        assert_near(hx_sin(angle), sin(radians) * HX_ONE, 0.51);
        assert_near(hx_cos(angle), cos(radians) * HX_ONE, 0.51);
    }
    assert_int_equal(hx_angle_from_degrees(450 * HX_ONE), HX_QUARTER_TURN);
    assert_int_equal(hx_angle_from_degrees(-90 * HX_ONE), 3 * HX_QUARTER_TURN);
}

static void square_roots_are_exact_on_both_sides_of_a_square(void **state)
{
    (void)state;
    for (uint32_t i = 0; i < 100000; i++) {
        const uint64_t root = i == 0 ? INT32_MAX : (hx_mix(i) >> (1 + i % 31)) | 1;
        assert_int_equal(hx_sqrt(root * root - 1), root - 1);
        assert_int_equal(hx_sqrt(root * root), root);
        assert_int_equal(hx_sqrt(root * root + 2 * root), root);
        assert_int_equal(hx_sqrt(root), (uint32_t)sqrt((double)root));
    }
    assert_int_equal(hx_vec3_length((hx_vec3){{2 * HX_ONE, -3 * HX_ONE, 6 * HX_ONE}}), 7 * HX_ONE);
    assert_int_equal(hx_vec3_length((hx_vec3){{INT32_MIN, INT32_MIN, INT32_MIN}}), INT32_MAX);
}

static void fixed_point_rounds_down_and_saturates(void **state)
{
    (void)state;
    assert_int_equal(hx_mul(-1, 1), -1);
    assert_int_equal(hx_div(-HX_ONE, 3 * HX_ONE), -21846);
    assert_int_equal(hx_div(HX_ONE, 1), INT32_MAX);
    assert_int_equal(hx_div(-HX_ONE, 1), -INT32_MAX);
    assert_int_equal(hx_lerp(-INT32_MAX, INT32_MAX, HX_ONE / 2), 0);
}

static void lanes_take_every_root_exactly(void **state)
{
    (void)state;
    for (int32_t first = 0; first <= 1 << 22; first += HX_LANES) {
        const hx_lanes value = hx_at_most(hx_count_from(first), 1 << 22), root = hx_root(value);
        if (hx_any((root * root > value) | ((root + 1) * (root + 1) <= value))) {
            fail_msg("a root is wrong near %d", first);
        }
    }
}

/* A float's rounding would show just under a multiple of the divisor. */
static void lanes_divide_exactly(void **state)
{
    (void)state;
    const int32_t most = (1 << 24) - 1;
    uint32_t seed = 1;
    for (int32_t i = 0; i < 100000; i++) {
        const int32_t divisor = hx_random_between(&seed, 1, INT32_MAX >> i % 31);
        const int32_t multiple = hx_random_between(&seed, -most, most) / divisor * divisor;
        const hx_lanes values = hx_within(hx_count_from(multiple - 1), -most, most);
        const hx_lanes quotients = hx_quotient(values, hx_splat(divisor));
        for (int lane = 0; lane < HX_LANES; lane++) {
            assert_int_equal(quotients[lane], values[lane] / divisor);
        }
    }
}

static void time_is_counted_exactly(void **state)
{
    (void)state;
    static const struct {
        hx_time time;
        int64_t per_second, count;
    } cases[] = {
        {{1, 3}, HX_SECOND, 333333},
        {{1001, 30000}, 60, 2},
        {{59, 60}, 60, 59},
        {{HX_MAX_SECONDS, 1}, HX_SECOND, (int64_t)HX_MAX_SECONDS * HX_SECOND},
        {{((int64_t)HX_MAX_SECONDS << 31) - 1, (int64_t)1 << 31},
         HX_SECOND,
         (int64_t)HX_MAX_SECONDS * HX_SECOND - 1},
    };
    for (size_t i = 0; i < HX_COUNT(cases); i++) {
        assert_int_equal(hx_time_count(cases[i].time, cases[i].per_second), cases[i].count);
    }
    const hx_micros day = (hx_micros)HX_MAX_SECONDS * HX_SECOND;
    assert_int_equal(hx_time_share(day / 4, 0, day), HX_ONE / 4);
    assert_int_equal(hx_time_share(4, 5, 9), 0);
    assert_int_equal(hx_time_share(5, 5, 5), HX_ONE);
}

static void names_are_found_as_the_table_grows(void **state)
{
    (void)state;
    static char words[1000][16];
    hx_names names = {0};
    for (int32_t i = 0; i < 1000; i++) {
        (void)snprintf(words[i], sizeof words[i], "name-%d", i);
        assert_int_equal(hx_names_find(&names, words[i]), -1);
        assert_true(hx_names_set(&names, words[i], i));
    }
    assert_true(hx_names_set(&names, "name-7", 5000));
    assert_int_equal(names.count, 1000);
    for (int32_t i = 0; i < 1000; i++) {
        assert_int_equal(hx_names_find(&names, words[i]), i == 7 ? 5000 : i);
    }
    hx_names_release(&names);
}

static void an_arena_gives_zeroed_aligned_and_separate_memory(void **state)
{
    (void)state;
    static const uint8_t zeroes[40000];
    test_allocator counter;
    hx_arena arena = {.allocator = allocator_start(&counter, 0)};
    uint32_t seed = 1;
    for (int i = 0; i < 500; i++) {
        const size_t size = (size_t)hx_random_between(&seed, 0, i % 50 == 0 ? 40000 : 100);
        void *memory = hx_arena_allocate(&arena, size, 1);
        assert_int_equal((uintptr_t)memory % alignof(max_align_t), 0);
        assert_memory_equal(memory, zeroes, size);
        memset(memory, 255, size);
    }
    assert_string_equal(hx_arena_copy(&arena, "lantern", 4), "lant");
    assert_in_range(counter.calls, 2, 50);
    assert_null(hx_arena_allocate(&arena, SIZE_MAX / 2, 4));
    assert_null(hx_allocate(arena.allocator, SIZE_MAX / 2 + 2, 2));
    hx_arena_release(&arena);
    assert_int_equal(counter.live_blocks, 0);
}

static void an_array_that_cannot_grow_is_unchanged(void **state)
{
    (void)state;
    test_allocator counter;
    const hx_allocator *allocator = allocator_start(&counter, 3);
    HX_ARRAY(size_t) array = {0};
    size_t pushed = 0;
    while (HX_PUSH(allocator, array, pushed)) {
        pushed++;
    }
    assert_int_equal(array.count, pushed);
    for (size_t i = 0; i < array.count; i++) {
        assert_int_equal(array.items[i], i);
    }
    hx_release(allocator, array.items);
    assert_int_equal(counter.live_blocks, 0);
}

typedef struct chores {
    int32_t runs[40], runs_by_worker[HX_MAX_THREADS];
} chores;

static void do_chore(void *context, int32_t task, int32_t worker)
{
    chores *list = context;
    list->runs[task]++;
    list->runs_by_worker[worker]++;
}

static void workers_run_each_task_once(void **state)
{
    (void)state;
    static const int32_t counts[] = {1, 2, 3, 16};
    for (size_t i = 0; i < HX_COUNT(counts); i++) {
        hx_workers *workers = NULL;
        assert_done(hx_workers_create(NULL, counts[i], &workers, NULL));
        for (int32_t tasks = 0; tasks <= 40; tasks++) {
            chores list = {0};
            hx_workers_run(workers, do_chore, &list, tasks);
            int32_t total = 0;
            for (int32_t n = 0; n < 40; n++) {
                assert_int_equal(list.runs[n], n < tasks);
                total += n < counts[i] ? list.runs_by_worker[n] : 0;
            }
            assert_int_equal(total, tasks);
        }
        hx_workers_destroy(workers);
    }
}

static void a_shortlist_keeps_the_lowest_ranks_in_any_order(void **state)
{
    enum { OFFERS = 101, CAPACITY = 16 };
    (void)state;
    for (size_t stride = 1; stride < OFFERS; stride++) {
        uint64_t keys[CAPACITY];
        size_t items[CAPACITY];
        hx_shortlist list = {.keys = keys, .capacity = CAPACITY};
        for (size_t i = 0; i < OFFERS; i++) {
            const size_t item = i * stride % OFFERS;
            const int32_t slot = hx_shortlist_offer(&list, hx_shortlist_rank_of(item / 3, item));
            if (slot >= 0) {
                items[slot] = item;
            }
        }
        hx_shortlist_sort(&list);
        assert_int_equal(list.dropped, OFFERS - CAPACITY);
        for (int32_t place = 0; place < CAPACITY; place++) {
            assert_int_equal(hx_shortlist_index(&list, place), place);
            assert_int_equal(items[hx_shortlist_slot(&list, place)], place);
        }
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(sine_and_cosine_are_rounded_true_values),
        cmocka_unit_test(square_roots_are_exact_on_both_sides_of_a_square),
        cmocka_unit_test(fixed_point_rounds_down_and_saturates),
        cmocka_unit_test(lanes_take_every_root_exactly),
        cmocka_unit_test(lanes_divide_exactly),
        cmocka_unit_test(time_is_counted_exactly),
        cmocka_unit_test(names_are_found_as_the_table_grows),
        cmocka_unit_test(an_arena_gives_zeroed_aligned_and_separate_memory),
        cmocka_unit_test(an_array_that_cannot_grow_is_unchanged),
        cmocka_unit_test(a_shortlist_keeps_the_lowest_ranks_in_any_order),
        cmocka_unit_test(workers_run_each_task_once),
    };
    return cmocka_run_group_tests_name("base", tests, NULL, NULL);
}
