/* Limits, bad clients, many clients, and stopping. */
#include "tests/serve/fixture.h"

#define SMALL "/render/room.snap?size=20x6"
#define SLOW_FILM SMALL "&duration=600&fps=1"
#define ENDLESS_TALE "/render/room.snap?format=narrate&path=long.path&fps=1"

static void requests_keep_to_the_limits(void **state)
{
    served *site = serve(state, "--max-cells 200 --max-frames 7 --max-body 1");
    expect_get(site, "/render/room.snap?size=20x10&path=turn.path&format=hash", 200, "frame 6");
    expect_get(site, "/render/room.snap?size=67x3", 413, "--max-cells");
    expect_get(site, "/audit/room.snap", 413, "--max-cells");
    expect_get(site, SMALL "&frames=0:7", 413, "--max-frames");
    expect_get(site, SMALL "&frame=1&fps=1&format=narrate", 413, "--max-frames");
    expect_get(site, SMALL "&frame=7&budget", 413, "--max-frames");
    shell(site, "sed s/0.1,/0.2,/ turn.path >longer.path");
    expect_get(site, "/audit/room.snap?size=20x6&path=longer.path", 413, "--max-frames");
    const words fits = words_of("%-1024s", room_scene);
    assert_int_equal(post(site, "/render?size=20x6", fits.text), 200);
    (void)hear(site, begin_request(site, "POST", "/render?size=20x6", "Content-Length: 1025\r\n"));
    expect_answer(site, "a body that is declared too large", 413, "--max-body");
    const int line =
        begin_request(site, "POST", "/render?size=20x6", "Transfer-Encoding: chunked\r\n");
    say(line, words_of("400\r\n%s\r\n1\r\n \r\n0\r\n\r\n", fits.text).text);
    (void)hear(site, line);
    expect_answer(site, "a body that turns out too large", 413, "--max-body");

    /* Stalled uploads give way, the oldest first. */
    int stalled[17];
    for (size_t i = 0; i < HX_COUNT(stalled); i++) {
        stalled[i] = begin_request(site, "POST", "/render?size=20x6", "Content-Length: 1024\r\n");
        say(stalled[i], words_of("%.1023s", fits.text).text);
        assert_int_equal(get(site, "/health"), 200);
    }
    assert_int_equal(post(site, "/render?size=20x6", fits.text), 200);
    for (size_t i = 0; i < HX_COUNT(stalled); i++) {
        say(stalled[i], " ");
        assert_int_equal(hear(site, stalled[i]), i < 2 ? 503 : 200);
    }
    stop(site);
}

static void bad_clients_hold_up_nobody(void **state)
{
    static int lines[800];
    served *site = serve(state, "--threads 1 --timeout 1000");
    const int sluggard =
        begin_request(site, "GET", "/render/room.snap?format=png&duration=50&camera=orbit", "");
    await_metric(site, "streams", 1);
    for (int i = 0; i < 8; i++) {
        const int line = begin_request(site, "GET", i % 2 == 0 ? SMALL : SMALL "&duration=50", "");
        nap(i / 4 * 5L);
        assert_int_equal(close(line), 0);
    }
    assert_int_equal(get(site, SMALL), 200);
    assert_int_equal(close(sluggard), 0);
    await_metric(site, "streams", 0);
    assert_true(metric(site, "frames_total") < 3000);

    const int talker = dial(site, "GET /health HTTP/1.1\r\nHost: localhost\r\n");
    for (int i = 0; i < 40; i++) {
        const words header = words_of("Padding: %01000d\r\n", i);
        (void)send(talker, header.text, strlen(header.text), MSG_NOSIGNAL);
    }
    assert_int_not_equal(hear(site, talker), 200);

    /* More than there is room for: the first to come are cut off. */
    for (size_t i = 0; i < HX_COUNT(lines); i++) {
        lines[i] = dial(site, "GET /health HT");
    }
    assert_int_equal(get(site, SMALL), 200);
    assert_int_equal(hear(site, lines[0]), 0);
    say(lines[HX_COUNT(lines) - 1], "TP/1.0\r\nHost: localhost\r\n\r\n");
    assert_int_equal(hear(site, lines[HX_COUNT(lines) - 1]), 200);
    for (size_t i = 1; i < HX_COUNT(lines) - 1; i++) {
        assert_int_equal(close(lines[i]), 0);
    }
    await_metric(site, "connections", 1);
    stop(site);
}

static void scenes_that_only_streams_keep_are_bounded_too(void **state)
{
    served *site = serve(state, "--cache 8");
    static const char plain[] =
        "hexrender: 1\nplayer: {at: [9, 9, 1]}\nvoxels: {size: [256, 256, 4], "
        "boxes: [{from: [0, 0, 0], to: [256, 256, 1], material: stone}]}\n";
    int films[64];
    size_t count = 0;
    for (char status[13] = ""; strcmp(status, "HTTP/1.1 503") != 0; count++) {
        assert_true(count < HX_COUNT(films));
        films[count] = begin_request(site, "POST", "/render?size=8x2&duration=600&fps=5",
                                     words_of("Content-Length: %zu\r\n", strlen(plain)).text);
        say(films[count], plain);
        assert_int_equal(recv(films[count], status, 12, MSG_WAITALL), 12);
        assert_true(status[9] == '2' || count > 1);
    }
    expect_get(site, SMALL, 503, "--cache");
    while (count > 0) {
        assert_int_equal(close(films[--count]), 0);
    }
    await_metric(site, "streams", 0);
    assert_int_equal(get(site, SMALL), 200);
    stop(site);
}

/* Two tales take both threads for long work, and a third the one place in their queue. */
static void a_full_queue_is_503(void **state)
{
    served *site = serve(state, "--queue 1 --max-frames 1000000 --timeout 1000");
    shell(site, "sed s/0.1,/16000,/ turn.path >long.path");
    assert_int_equal(get(site, SMALL), 200);
    const int film = begin_request(site, "GET", SLOW_FILM, "");
    await_metric(site, "streams", 1);
    expect_get(site, SLOW_FILM, 503, "--queue");
    int tales[3];
    for (int i = 0; i < 3; i++) {
        const long hits = metric(site, "cache_hits_total");
        tales[i] = begin_request(site, "GET", ENDLESS_TALE, "");
        await_metric(site, i < 2 ? "cache_hits_total" : "waiting{queue=\"long\"}",
                     i < 2 ? hits + 1 : 1);
    }
    expect_get(site, ENDLESS_TALE, 503, "--queue");
    assert_non_null(strstr(site->head, "Retry-After: 1"));
    assert_int_equal(get(site, SMALL), 200);
    expect_get(site, SMALL "&budget&frame=9", 503, "--queue");

    /* The work of those who leave is dropped, and its threads go on to others'. */
    for (int i = 0; i < 3; i++) {
        assert_int_equal(close(tales[i]), 0);
    }
    await_metric(site, "waiting{queue=\"long\"}", 0);
    assert_int_equal(get(site, "/render/room.snap?format=narrate&frame=1"), 200);
    assert_int_equal(close(film), 0);
    stop(site);
}

static void slow_work_is_504_and_slow_clients_are_cut(void **state)
{
    served *site = serve(state, "--max-frames 1000000 --timeout 2");
    shell(site, "sed s/0.1,/16000,/ turn.path >long.path");
    const int tale = begin_request(site, "GET", ENDLESS_TALE, ""), idler = dial(site, "GET /");
    await_metric(site, "cache_loads_total", 1);
    /* The time passes without using a processor. */
    signal_server(site, SIGSTOP);
    nap(2000);
    signal_server(site, SIGCONT);
    (void)hear(site, tale);
    expect_answer(site, ENDLESS_TALE, 504, "--timeout");
    assert_int_equal(hear(site, idler), 0);
    signal_server(site, SIGINT);
    expect_clean_end(site);
}

static void many_clients_each_get_their_own_answer(void **state)
{
    enum { CLIENTS = 24, KINDS = 6 };
    static const char *const kinds[KINDS] = {SMALL "&yaw=10",
                                             SMALL "&yaw=70&format=text",
                                             "/render/model.snap?size=9x5",
                                             SMALL "&path=turn.path&format=hash",
                                             "/walk/room.snap?move=0,1",
                                             "/audit/room.snap?size=20x6&color=16"};
    served *site = serve(state, "--threads 4 --cache 3");
    char *alone[KINDS];
    for (int i = 0; i < KINDS; i++) {
        assert_int_equal(get(site, kinds[i]), 200);
        alone[i] = strdup(site->body);
    }
    for (int round = 0; round < 3; round++) {
        int lines[CLIENTS];
        for (int i = 0; i < CLIENTS; i++) {
            lines[i] = begin_request(site, "GET", kinds[i % KINDS], "");
        }
        shell(site, "touch room.snap cube.vox");
        for (int i = 0; i < CLIENTS; i++) {
            assert_int_equal(hear(site, lines[i]), 200);
            assert_string_equal(site->body, alone[i % KINDS]);
        }
    }
    for (int i = 0; i < KINDS; i++) {
        free(alone[i]);
    }
    stop(site);
}

static void a_stop_finishes_what_it_can(void **state)
{
    served *site = serve(state, "");
    const int idler = dial(site, ""), slow = begin_request(site, "GET", SLOW_FILM, "");
    const int upload = begin_request(site, "POST", "/render",
                                     words_of("Content-Length: %zu\r\n", strlen(room_scene)).text);
    await_metric(site, "streams", 1);
    signal_server(site, SIGTERM);
    say(upload, room_scene);
    (void)hear(site, upload);
    expect_as_printed(site, "hexrender room.snap");
    assert_int_equal(hear(site, slow), 200);
    assert_false(site->is_whole);
    assert_int_equal(hear(site, idler), 0);
    expect_clean_end(site);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        SERVE_TEST(requests_keep_to_the_limits),
        SERVE_TEST(bad_clients_hold_up_nobody),
        SERVE_TEST(a_full_queue_is_503),
        SERVE_TEST(slow_work_is_504_and_slow_clients_are_cut),
        SERVE_TEST(many_clients_each_get_their_own_answer),
        SERVE_TEST(scenes_that_only_streams_keep_are_bounded_too),
        SERVE_TEST(a_stop_finishes_what_it_can),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
