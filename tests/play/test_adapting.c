/* The parts of the live loop that need no terminal. */
#include "cmd/live/adapt.h"
#include "cmd/live/triple.h"
#include "tests/support/test.h"

#include <pthread.h>

enum { PERIOD = 16000, CELLS = 120 * 36, MEGABIT = 125000, SERIES = 200000 };

static void note_frames(hx_throttle *throttle, int count, hx_micros cost)
{
    for (int i = 0; i < count; i++) {
        hx_throttle_note(throttle, cost, PERIOD);
    }
}

static void three_slow_frames_cut_a_tenth_and_headroom_restores_it(void **state)
{
    (void)state;
    hx_throttle throttle = {0};
    note_frames(&throttle, 2, PERIOD + 1);
    note_frames(&throttle, 1, PERIOD);
    note_frames(&throttle, 2, PERIOD + 1);
    assert_int_equal(throttle.thinning, 0);
    note_frames(&throttle, 1, PERIOD + 1);
    assert_int_equal(throttle.thinning, 1);
    note_frames(&throttle, 100, PERIOD + 1);
    note_frames(&throttle, 1000, PERIOD - 1);
    assert_int_equal(throttle.thinning, HX_MAX_THINNING);
    note_frames(&throttle, 1000, PERIOD / 2);
    assert_int_equal(throttle.thinning, 0);
}

/* Sends frames as large as are allowed, and gives the time that the last one kept the link busy. */
static hx_micros carry(hx_link *link, int count, int64_t rate, hx_micros round_trip)
{
    size_t size = 0;
    for (int i = 0; i < count; i++) {
        size = hx_link_budget(link, 0) < 30000 ? hx_link_budget(link, 0) : 30000;
        const size_t timed = hx_link_ask_after(link, size);
        hx_link_note(link, timed, round_trip + (int64_t)timed * HX_SECOND / rate, CELLS);
    }
    return (int64_t)size * HX_SECOND / rate;
}

static void a_frame_takes_a_thirtieth_of_a_second_of_the_link(void **state)
{
    (void)state;
    for (hx_micros round_trip = 0; round_trip <= 20000; round_trip += 5000) {
        hx_link link = {.round_trip = round_trip};
        assert_in_range(carry(&link, 10, MEGABIT, round_trip), HX_SECOND / 33, HX_SECOND / 30);
        assert_true(link.is_narrow);
        (void)carry(&link, 40, 100 * MEGABIT, round_trip);
        assert_false(link.is_narrow);
    }
}

static void a_hiccup_or_mere_distance_costs_no_quality(void **state)
{
    (void)state;
    hx_link link = {0};
    (void)carry(&link, 5, 100 * MEGABIT, 0);
    (void)carry(&link, 2, MEGABIT, 0);
    assert_true(!link.is_narrow && hx_link_budget(&link, 0) > 30000);
    link = (hx_link){.round_trip = 150000};
    (void)carry(&link, 10, 20 * MEGABIT, 150000);
    assert_true(!link.is_narrow && hx_link_budget(&link, 0) > 30000);
}

typedef struct series {
    hx_triple triple;
    int slots[HX_TRIPLE_SLOTS][2];
} series;

static void *write_series(void *context)
{
    series *shared = context;
    for (int i = 1; i <= SERIES; i++) {
        shared->slots[shared->triple.writing][0] = i;
        shared->slots[shared->triple.writing][1] = -i;
        hx_triple_publish(&shared->triple);
    }
    return NULL;
}

static void a_reader_gets_whole_slots_in_order_and_the_last(void **state)
{
    (void)state;
    static series shared;
    hx_triple_init(&shared.triple);
    pthread_t writer;
    assert_int_equal(pthread_create(&writer, NULL, write_series, &shared), 0);
    for (int last = 0; last < SERIES;) {
        const int *slot = shared.slots[hx_triple_latest(&shared.triple)];
        assert_true(slot[0] >= last && slot[1] == -slot[0]);
        last = slot[0];
    }
    assert_int_equal(pthread_join(writer, NULL), 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(three_slow_frames_cut_a_tenth_and_headroom_restores_it),
        cmocka_unit_test(a_frame_takes_a_thirtieth_of_a_second_of_the_link),
        cmocka_unit_test(a_hiccup_or_mere_distance_costs_no_quality),
        cmocka_unit_test(a_reader_gets_whole_slots_in_order_and_the_last),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
