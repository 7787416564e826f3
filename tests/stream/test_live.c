/* A live game, through the real program: into pipes, and on a terminal. */
#include "tests/play/fixture.h"
#include "tests/stream/fixture.h"

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

/* The test is the game. Opening its end for reading too means never waiting for the program. */
static int open_fifo(hx_scratch *scratch, const char *name)
{
    char path[128];
    (void)snprintf(path, sizeof path, "%s/work/%s", scratch->root, name);
    assert_int_equal(mkfifo(path, 0600), 0);
    const int fifo = open(path, O_RDWR | O_CLOEXEC);
    assert_true(fifo >= 0);
    return fifo;
}

static void send_text(int fifo, const char *text)
{
    assert_int_equal(write(fifo, text, strlen(text)), strlen(text));
}

static void frames_and_words_go_on_while_the_game_is_silent(void **state)
{
    hx_scratch *scratch = *state;
    const int game = open_fifo(scratch, "game");
    send_text(game, HALL "{\"time\": 0.1, \"held\": ");
    hx_scratch_start(scratch,
                     "exec hexrender --stream --live --hash --narrate=/dev/fd/3" SMALL "3>&1 <game",
                     (hx_plumbing){0});
    size_t seen = 0;
    for (int i = 0; i < 5; i++) {
        seen = hx_scratch_await(scratch, seen, "<stdin> frame ");
    }
    send_text(game, "\"spade\"}\n");
    (void)hx_scratch_await(scratch, seen, "spade");
    assert_int_equal(close(game), 0);
    assert_int_equal(hx_scratch_finish(scratch), 0);
}

/* The ticks are many times what a pipe holds, and nothing is read until they have all gone. */
static void a_stalled_reader_does_not_stall_the_game(void **state)
{
    hx_scratch *scratch = *state;
    const int game = open_fifo(scratch, "game");
    hx_scratch_start(scratch,
                     "exec hexrender --stream hall.snap --live --text --size 400x200 "
                     "--report=report <game",
                     (hx_plumbing){0});
    for (int tick = 1; tick <= 200; tick++) {
        assert_true(dprintf(game, "{\"time\": %d, \"player\": {\"yaw\": %d}}%2000s\n", tick,
                            tick < 200 ? 0 : 180, "") > 0);
    }
    assert_int_equal(close(game), 0);
    assert_int_equal(hx_scratch_finish(scratch), 0);
    char *report = hx_scratch_read(scratch, "report", NULL);
    const char *last = report;
    for (const char *next; (next = strstr(last + 1, "\"hash\"")) != NULL;) {
        last = next;
    }
    assert_non_null(strstr(report, "cable-rat-1"));
    assert_null(strstr(last, "cable-rat-1"));
    free(report);
}

static void a_signal_ends_a_recording_and_keeps_it(void **state)
{
    hx_scratch *scratch = *state;
    const int game = open_fifo(scratch, "game");
    hx_scratch_start(scratch,
                     "exec hexrender --stream hall.snap --live --hash --report=r" SMALL "<game",
                     (hx_plumbing){0});
    (void)hx_scratch_await(scratch, 0, "frame 0");
    assert_int_equal(kill(scratch->process, SIGTERM), 0);
    assert_int_equal(hx_scratch_finish(scratch), 128 + SIGTERM);
    assert_int_equal(close(game), 0);
    expect_status(scratch,
                  "grep -q '\"hash\"' r && tail -n 1 r | grep -q ']}' && ! ls -A | grep tmp", 0);
}

static void a_terminal_shows_the_latest_state_and_what_was_wrong(void **state)
{
    seat *self = *state;
    const int game = open_fifo(self->scratch, "game");
    seat_start(self, "exec hexrender --stream room.snap --fixed-quality" STILL "<game 2>&1",
               COLUMNS, ROWS, (seat_manner){0});
    await_view(self, "");
    send_text(game, "{\"time\": 0.1, \"player\": {\"yaw\": 30, \"camera\": \"orbit\"}}\n");
    await_view(self, "--yaw 30 --camera orbit");
    send_text(game, "{\"time\": 0.2, \"remove\": [\"dragon\"]}\n");
    seat_await_text(self, "<stdin>:2: remove[0]");
    seat_type(self, "q");
    assert_int_equal(seat_finish(self), 2);
    assert_screen_is_given_back(self->scratch->out);
    assert_non_null(strstr(strstr(self->scratch->out, GIVEN_BACK), "hexrender: <stdin>:2"));
    assert_int_equal(close(game), 0);
}

static void keys_go_to_the_game_which_ends_the_show(void **state)
{
    seat *self = *state;
    seat_start(self, "HEXRENDER=hexrender exec python3 \"$CHECKOUT\"/examples/burrow.py --fps 20",
               COLUMNS, ROWS, (seat_manner){0});
    (void)seat_await_bytes(self, 0, "\033[?1049h");
    seat_type(self, "q");
    assert_int_equal(seat_finish(self), 0);
    assert_screen_is_given_back(self->scratch->out);
}

static bool has_sent_a_click(seat *self, const void *context)
{
    char *keys = hx_scratch_read(self->scratch, context, NULL);
    const bool has = strstr(keys, "click") != NULL;
    free(keys);
    return has;
}

static void keys_are_lines_of_json(void **state)
{
    seat *self = *state;
    const int game = open_fifo(self->scratch, "game");
    seat_start(self, "exec hexrender --stream room.snap --keys 3 3>keys <game", COLUMNS, ROWS,
               (seat_manner){0});
    (void)seat_await_bytes(self, 0, "\033[?1049h");
    seat_type(self, "Q\"\033[6~\033[<0;20;10M");
    seat_await(self, has_sent_a_click, "keys", "a click");
    assert_int_equal(close(game), 0);
    assert_int_equal(seat_finish(self), 0);
    char *keys = hx_scratch_read(self->scratch, "keys", NULL);
    assert_string_equal(keys, "{\"event\": \"typed\", \"key\": \"q\", \"shift\": true}\n"
                              "{\"event\": \"typed\", \"key\": \"\\u0022\", \"shift\": false}\n"
                              "{\"event\": \"typed\", \"key\": \"page-down\", \"shift\": false}\n"
                              "{\"event\": \"click\", \"column\": 19, \"row\": 9}\n");
    free(keys);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        STREAM_TEST(frames_and_words_go_on_while_the_game_is_silent),
        STREAM_TEST(a_stalled_reader_does_not_stall_the_game),
        STREAM_TEST(a_signal_ends_a_recording_and_keeps_it),
        SEAT_TEST(a_terminal_shows_the_latest_state_and_what_was_wrong),
        SEAT_TEST(keys_go_to_the_game_which_ends_the_show),
        SEAT_TEST(keys_are_lines_of_json),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
