/* The parts of the live loop that need no terminal. */
#include "cmd/live/link.h"
#include "cmd/live/triple.h"
#include "render/base/fixed.h"
#include "tests/support/test.h"

#include <pthread.h>
#include <string.h>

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

/* A link in simulated time, down which frames go as large and as often as they may. */
typedef struct wire {
    hx_link link;
    int64_t rate;
    hx_micros round_trip, jitter;
    hx_micros now, due, free_at, answers[HX_MOST_IN_FLIGHT], last_answer;
    size_t sent, bytes;
    hx_micros longest_queue;
} wire;

static void send_frame(wire *way)
{
    enum { DRAWING = 3000, WHOLE_BYTES = 30000 };
    const size_t budget = hx_link_budget(&way->link);
    const size_t bytes = budget < WHOLE_BYTES ? budget : WHOLE_BYTES;
    const hx_micros sent = way->now + DRAWING;
    way->longest_queue = hx_later(way->longest_queue, way->free_at - sent);
    way->free_at = hx_later(way->free_at, sent) + (int64_t)bytes * HX_SECOND / way->rate;
    const hx_micros delay = way->round_trip + (hx_micros)(way->sent * 7 % 11) * way->jitter / 10;
    way->last_answer = hx_later(way->last_answer, way->free_at + delay);
    way->answers[way->link.in_flight] = way->last_answer;
    hx_link_send(&way->link, (hx_parcel){bytes, CELLS, way->now, sent});
    way->due = way->now + PERIOD;
    way->sent++;
    way->bytes += bytes;
}

/* The counts start afresh. */
static void carry(wire *way, hx_micros duration)
{
    way->sent = way->bytes = 0;
    way->longest_queue = 0;
    for (const hx_micros end = way->now + duration; way->now < end; way->now += 500) {
        while (way->link.in_flight > 0 && way->answers[0] <= way->now) {
            hx_link_land(&way->link, way->now);
            memmove(way->answers, way->answers + 1, way->link.in_flight * sizeof *way->answers);
        }
        if (way->now >= way->due && way->now >= hx_link_opening(&way->link, way->now)) {
            send_frame(way);
        }
    }
}

static wire wire_of(int64_t rate, hx_micros round_trip)
{
    wire way = {.link.round_trip = round_trip, .rate = rate, .round_trip = round_trip};
    carry(&way, (hx_micros)2 * HX_SECOND);
    return way;
}

static void a_megabit_carries_30_frames_a_second_at_any_distance_with_no_queue(void **state)
{
    (void)state;
    for (hx_micros round_trip = 0; round_trip <= 200000; round_trip += 10000) {
        wire way = wire_of(MEGABIT, round_trip);
        carry(&way, HX_SECOND);
        assert_in_range(way.sent, 30, 33);
        assert_true(way.bytes > MEGABIT * 8 / 10 && way.longest_queue < 1000);
        assert_true(way.link.is_narrow);
        way.rate = 100 * MEGABIT;
        carry(&way, (hx_micros)2 * HX_SECOND);
        assert_false(way.link.is_narrow);
    }
}

static void uneven_answers_and_a_slower_link_leave_no_queue(void **state)
{
    (void)state;
    wire way = wire_of(MEGABIT, 50000);
    way.jitter = 40000;
    carry(&way, (hx_micros)5 * HX_SECOND);
    assert_true(way.sent > 100 && way.longest_queue < 10000);
    way = wire_of(4 * MEGABIT, 50000);
    way.rate = MEGABIT;
    carry(&way, HX_SECOND);
    carry(&way, HX_SECOND);
    assert_true(way.sent >= 30 && way.longest_queue < 1000);
}

static void a_late_answer_stops_the_frames_within_a_round_trip(void **state)
{
    (void)state;
    wire way = wire_of(MEGABIT, 50000);
    way.round_trip = (hx_micros)2 * HX_SECOND;
    carry(&way, HX_SECOND);
    assert_in_range(way.sent, 1, 4);
}

static void a_hiccup_or_mere_distance_costs_no_quality(void **state)
{
    (void)state;
    wire way = wire_of(100 * MEGABIT, 0);
    way.rate = MEGABIT;
    carry(&way, HX_SECOND * 6 / 10);
    assert_int_equal(way.sent - way.link.in_flight, HX_SLOW_FRAMES - 1);
    assert_true(!way.link.is_narrow && hx_link_budget(&way.link) > 30000);
    way = wire_of(20 * MEGABIT, 150000);
    carry(&way, HX_SECOND);
    assert_true(!way.link.is_narrow && hx_link_budget(&way.link) > 30000 && way.sent >= 60);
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
        cmocka_unit_test(a_megabit_carries_30_frames_a_second_at_any_distance_with_no_queue),
        cmocka_unit_test(uneven_answers_and_a_slower_link_leave_no_queue),
        cmocka_unit_test(a_late_answer_stops_the_frames_within_a_round_trip),
        cmocka_unit_test(a_hiccup_or_mere_distance_costs_no_quality),
        cmocka_unit_test(a_reader_gets_whole_slots_in_order_and_the_last),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
