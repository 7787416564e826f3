/* Terminals that differ or misbehave, and leaving each as it was. */
#include "tests/play/fixture.h"

#include <fcntl.h>
#include <sys/wait.h>
#include <unistd.h>

/* The shell outlives the program, and shows what a prompt would have been given. */
#define THEN_A_PROMPT \
    "trap : INT; hexrender play room.snap" STILL \
    "--fixed-quality; echo \"status $?\"; read -r line; echo \"<$line>\""

static void expect_clean_prompt(seat *self, const char *status)
{
    seat_await_text(self, status);
    seat_type(self, "typed\n");
    seat_await_text(self, "<typed>");
    assert_int_equal(seat_finish(self), 0);
    assert_screen_is_given_back(self->scratch->out);
}

static bool has_answered_the_probe(seat *self, const void *context)
{
    (void)context;
    const char *probe = self->delivered > 0 ? strstr(self->scratch->out, "\033[c") : NULL;
    return probe != NULL && probe < self->scratch->out + self->delivered &&
           self->answers.count == 0;
}

/* On a busy machine the answers may be late, and the first frames a guess. This gives the start of
 * a whole frame that was drawn once they had been read. */
static size_t settle(seat *self)
{
    seat_await(self, has_answered_the_probe, NULL, "the probe");
    seat_type(self, "?");
    seat_await_text(self, "step sideways");
    const size_t seen = self->delivered;
    seat_type(self, "x\f");
    const size_t start = seat_await_bytes(self, seen, "\033[2J");
    seat_await_text(self, "[q] quit");
    return start;
}

static void the_probe_and_the_environment_choose_the_style(void **state)
{
    static const struct {
        seat_manner manner;
        const char *environment, *options;
        const char *sent, *unsent, *said;
    } cases[] = {
        {{.truecolor = true}, "", "", "38;2;", "\033[?2026h", NULL},
        {{0}, "", "", "38;5;", "38;2;", "--color truecolor or HEXWORK_FORCE_TC=1"},
        {{.synchronized = true}, "HEXWORK_FORCE_TC=1", "", "\033[?2026h", "38;5;", NULL},
        {{.truecolor = true}, "NO_COLOR=1", "", "\033[22m", "38;", "NO_COLOR is set"},
        {{0}, "NO_COLOR=1", "--color 256", "38;5;", "38;2;", NULL},
        {{.truecolor = true, .wide_blocks = true}, "", "", "38;2;", "▓", "--glyphs unicode"},
        {{.truecolor = true}, "LANG=C", "", "38;2;", "█", "not UTF-8"},
        {{.truecolor = true, .lacks_mouse = true}, "", "", "38;2;", "38;5;", "the mouse"},
        {{.attributes = "\033[?1;2;4c", .truecolor = true}, "", "", "38;2;", "38;5;", NULL},
        {{.attributes = "\033[?;;99999999999;c", .truecolor = true},
         "",
         "",
         "38;2;",
         "38;5;",
         NULL},
    };
    seat *self = *state;
    for (size_t i = 0; i < HX_COUNT(cases); i++) {
        char command[256];
        (void)snprintf(command, sizeof command, "%s hexrender play room.snap --fixed-quality %s",
                       cases[i].environment, cases[i].options);
        start_playing(self, command, cases[i].manner);
        const size_t settled = settle(self);
        quit(self);
        const char *shown = self->scratch->out + settled;
        if (strstr(shown, cases[i].sent) == NULL || strstr(shown, cases[i].unsent) != NULL ||
            (cases[i].said != NULL && strstr(self->scratch->err, cases[i].said) == NULL)) {
            fail_msg("case %zu said %s", i, self->scratch->err);
        }
        assert_screen_is_given_back(self->scratch->out);
    }
}

static void terminals_that_print_queries_are_not_sent_them(void **state)
{
    static const char *const commands[] = {
        "TERM_PROGRAM=Apple_Terminal hexrender play room.snap",
        "TERM=screen.xterm-256color COLORTERM=truecolor hexrender play room.snap",
        "TERM=screen hexrender play room.snap", "TERM=linux hexrender play room.snap"};
    seat *self = *state;
    for (size_t i = 0; i < HX_COUNT(commands); i++) {
        start_playing(self, commands[i], (seat_manner){.truecolor = true});
        quit(self);
        assert_int_equal(count_of(self->scratch->out, "$p") + count_of(self->scratch->out, "$q"),
                         0);
        assert_null(strstr(self->scratch->out, "38;2;"));
    }
}

/* REP, ECH and EL differ between terminals, SGR 21 underlines, and an empty SGR resets. */
static void only_safe_sequences_are_sent_and_nothing_scrolls(void **state)
{
    static const char *const commands[] = {PLAY, "NO_COLOR=1 exec hexrender play room.snap"};
    seat *self = *state;
    for (size_t i = 0; i < HX_COUNT(commands); i++) {
        start_playing(self, commands[i], (seat_manner){0});
        seat_type(self, " ");
        seat_await_text(self, "paused");
        (void)seat_await_bytes(self, settle(self), "\033[0m");
        assert_int_equal(terminal_cell(self->terminal, 0, 0).glyph, u'‖');
        assert_int_equal(terminal_cell(self->terminal, COLUMNS - 1, ROWS - 1).glyph, u'‖');
        quit(self);
        for (const char *at = self->scratch->out; (at = strstr(at, "\033[")) != NULL; at++) {
            assert_non_null(strchr("BCHJ@Pchlmnpu", at[2 + strspn(at + 2, "0123456789;:?$")]));
        }
        const char *out = self->scratch->out;
        assert_int_equal(count_of(out, "\033[m") + count_of(out, "[21m") + count_of(out, "[21;"),
                         0);
    }
}

static void a_downshift_is_shown_and_then_logged_once(void **state)
{
    seat *self = *state;
    start_playing(self, "hexrender play room.snap --fixed-quality 2>&1", (seat_manner){0});
    seat_await_text(self, "using --color 256");
    (void)settle(self);
    quit(self);
    assert_int_equal(count_of(self->scratch->out, "hexrender: "), 1);
    assert_non_null(strstr(strstr(self->scratch->out, GIVEN_BACK), "hexrender: using --color 256"));
}

static void a_terminal_that_never_answers_is_played_all_the_same(void **state)
{
    seat *self = *state;
    start_playing(self, THEN_A_PROMPT, (seat_manner){.withholds = true});
    expect_view(self, "w", "--at 4.5,2,0");
    seat_type(self, "q");
    expect_clean_prompt(self, "status 0");
    assert_int_equal(self->cursor_queries, 1);
}

static void late_answers_are_used_and_never_taken_for_keys(void **state)
{
    seat *self = *state;
    start_playing(self, "hexrender play room.snap --fixed-quality --record a.path",
                  (seat_manner){.withholds = true, .truecolor = true, .wide_blocks = true});
    assert_null(strstr(self->scratch->out, "38;2;"));
    self->manner.withholds = false;
    const size_t settled = settle(self);
    quit(self);
    assert_non_null(strstr(self->scratch->out + settled, "38;2;"));
    for (const char *byte = self->scratch->out + settled; *byte != '\0'; byte++) {
        assert_true((*byte & 0x80) == 0);
    }
    assert_int_equal(hx_scratch_run(self->scratch, "grep -cE 'at:|yaw|camera' a.path"), 0);
    assert_string_equal(self->scratch->out, "1\n");
}

static bool owes_an_answer(seat *self, const void *context)
{
    (void)context;
    return self->answers.count > 0;
}

/* Leaves one frame in flight. */
static void stop_answering(seat *self)
{
    (void)settle(self);
    self->manner.withholds = true;
    seat_type(self, "\f");
    seat_await(self, owes_an_answer, NULL, "a query");
}

static void an_answer_in_flight_does_not_reach_the_prompt(void **state)
{
    static const char *const endings[][2] = {{"q", "status 0"}, {"\003", "status 130"}};
    seat *self = *state;
    for (size_t i = 0; i < HX_COUNT(endings); i++) {
        start_playing(self, THEN_A_PROMPT, (seat_manner){0});
        stop_answering(self);
        seat_type(self, endings[i][0]);
        (void)seat_await_bytes(self, 0, GIVEN_BACK);
        /* An impatient second Ctrl-C, and a drag that was under way. */
        seat_type(self, i == 1 ? "\003" : "\033[<32;3;3M");
        self->manner.withholds = false;
        expect_clean_prompt(self, endings[i][1]);
    }
}

static void frames_stop_until_answers_are_given_up_on(void **state)
{
    seat *self = *state;
    start_playing(self, PLAY, (seat_manner){0});
    const hx_micros start = hx_clock_now();
    stop_answering(self);
    expect_view(self, "w", "--at 4.5,2,0");
    assert_true(hx_clock_now() - start > 2 * HX_SECOND);
    const size_t asked = self->cursor_queries;
    expect_view(self, "w", "--at 4.5,2.5,0");
    assert_int_equal(self->cursor_queries, asked);
    self->manner.withholds = false;
    expect_view(self, "s", "--at 4.5,2,0");
    quit(self);
}

static void a_slow_link_gets_fewer_colours_and_is_told_once(void **state)
{
    seat *self = *state;
    start_playing(self, "COLORTERM=truecolor hexrender play room.snap --reduced-motion",
                  (seat_manner){.bytes_a_second = 60000});
    while (!seat_shows(self, "the link is slow")) {
        const size_t seen = self->delivered;
        seat_type(self, "l");
        (void)seat_await_bytes(self, seen, "\033[6n");
    }
    quit(self);
    assert_int_equal(count_of(self->scratch->err, "using --color 256 (the link is slow"), 1);
    assert_int_equal(count_of(self->scratch->err, "--fixed-quality"),
                     1 + count_of(self->scratch->err, "resolution"));
}

static void slow_frames_lower_the_resolution(void **state)
{
    seat *self = *state;
    seat_start(self, "exec hexrender play room.snap --fps 1000 --kernel scalar" STILL, 250, 80,
               (seat_manner){0});
    seat_await_text(self, "lowering the horizontal resolution");
    quit(self);
    assert_int_equal(count_of(self->scratch->err, "frames are slow to draw; override with"), 1);
}

static void every_way_out_restores_the_terminal(void **state)
{
    static const int signals[] = {SIGTERM, SIGHUP, SIGINT, SIGABRT};
    seat *self = *state;
    const seat_manner manner = {.synchronized = true, .key_protocol = true};
    for (size_t i = 0; i < HX_COUNT(signals); i++) {
        start_playing(self, "ulimit -c 0;" PLAY, manner);
        (void)settle(self);
        assert_false(seat_modes_are_restored(self));
        assert_int_equal(kill(self->scratch->process, signals[i]), 0);
        assert_int_equal(seat_finish(self), 128 + signals[i]);
        assert_screen_is_given_back(self->scratch->out);
    }
    start_playing(self, THEN_A_PROMPT, manner);
    seat_type(self, "\033[99;5u");
    expect_clean_prompt(self, "status 130");
}

static void an_error_is_told_on_the_restored_screen(void **state)
{
    seat *self = *state;
    write_text(
        self, "room.snap",
        "hexrender: 1\nplayer: {at: [1, 1, 1]}\n"
        "voxels: {size: [3, 3, 5], outside: solid, boxes: [{from: [0, 0, 0], to: [3, 3, 1], "
        "material: stone}]}\n"
        "ticks: [{time: 0.2, boxes: [{from: [0, 0, 0], to: [3, 3, 5], material: stone}]}]\n");
    seat_start(self, "exec 2>&1;" THEN_A_PROMPT, 200, ROWS, (seat_manner){0});
    expect_clean_prompt(self, "status 2");
    assert_true(seat_shows(self, "room.snap: the camera is buried"));
}

static void a_suspension_gives_the_terminal_back_and_takes_it_again(void **state)
{
    seat *self = *state;
    start_playing(self, PLAY, (seat_manner){.key_protocol = true});
    (void)settle(self);
    for (int i = 0; i < 2; i++) {
        const size_t seen = self->delivered;
        seat_type(self, "\032");
        (void)seat_await_bytes(self, seen, GIVEN_BACK "\033[c");
        int status = 0;
        assert_int_equal(waitpid(self->scratch->process, &status, WUNTRACED),
                         self->scratch->process);
        assert_true(WIFSTOPPED(status) && seat_modes_are_restored(self));
        assert_screen_is_given_back(self->scratch->out);
        assert_false(seat_shows(self, "[q] quit"));
        assert_int_equal(kill(self->scratch->process, SIGCONT), 0);
        seat_await_text(self, "[q] quit");
    }
    await_view(self, "");
    expect_view(self, "w", "--at 4.5,2,0");
    quit(self);
    assert_screen_is_given_back(self->scratch->out);
}

/* If another heard of a continuation, the loop might look too soon, and stop again. */
static void only_the_first_thread_hears_signals(void **state)
{
    static const int signals[] = {SIGINT, SIGTERM, SIGTSTP, SIGCONT, SIGWINCH};
    seat *self = *state;
    start_playing(self, PLAY "--threads 2", (seat_manner){0});
    const int process = (int)self->scratch->process;
    char command[128];
    (void)snprintf(command, sizeof command,
                   "grep SigBlk /proc/%d/task/*/status | grep -v task/%d/ | cut -f 2", process,
                   process);
    hx_scratch *scratch = hx_scratch_create();
    assert_int_equal(hx_scratch_run(scratch, command), 0);
    assert_true(count_of(scratch->out, "\n") >= 2);
    for (char *line = scratch->out; *line != '\0'; line++) {
        const uint64_t blocked = strtoull(line, &line, 16);
        for (size_t i = 0; i < HX_COUNT(signals); i++) {
            assert_int_equal(blocked >> (signals[i] - 1) & 1, 1);
        }
    }
    hx_scratch_destroy(scratch);
    quit(self);
}

static void a_stalled_terminal_does_not_freeze_the_keys(void **state)
{
    seat *self = *state;
    /* A first frame of this size is more than a pseudo-terminal holds. */
    seat_start(self, "exec hexrender play room.snap --color truecolor", 600, 200,
               (seat_manner){.is_blind = true});
    (void)seat_await_bytes(self, 0, "38;2;");
    seat_type(self, "q");
    siginfo_t ending;
    assert_int_equal(waitid(P_PID, (id_t)self->scratch->process, &ending, WEXITED | WNOWAIT), 0);
    assert_int_equal(seat_finish(self), 0);
    assert_screen_is_given_back(self->scratch->out);
}

static void the_shells_own_descriptor_stays_blocking(void **state)
{
    seat *self = *state;
    start_playing(self, "hexrender play room.snap & wait", (seat_manner){0});
    char name[64], text[128] = "";
    (void)snprintf(name, sizeof name, "/proc/%d/fdinfo/1", (int)self->scratch->process);
    const int file = open(name, O_RDONLY);
    assert_true(read(file, text, sizeof text - 1) > 0 && close(file) == 0);
    assert_int_equal(strtol(strstr(text, "flags:") + strlen("flags:"), NULL, 8) & O_NONBLOCK, 0);
    quit(self);
}

static void a_window_of_no_size_goes_by_columns_and_lines(void **state)
{
    seat *self = *state;
    seat_start(self, "stty rows 0 cols 0; export COLUMNS=50 LINES=14;" PLAY, 50, 14,
               (seat_manner){0});
    await_view(self, "");
    quit(self);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        SEAT_TEST(the_probe_and_the_environment_choose_the_style),
        SEAT_TEST(terminals_that_print_queries_are_not_sent_them),
        SEAT_TEST(only_safe_sequences_are_sent_and_nothing_scrolls),
        SEAT_TEST(a_downshift_is_shown_and_then_logged_once),
        SEAT_TEST(a_terminal_that_never_answers_is_played_all_the_same),
        SEAT_TEST(late_answers_are_used_and_never_taken_for_keys),
        SEAT_TEST(an_answer_in_flight_does_not_reach_the_prompt),
        SEAT_TEST(frames_stop_until_answers_are_given_up_on),
        SEAT_TEST(a_slow_link_gets_fewer_colours_and_is_told_once),
        SEAT_TEST(slow_frames_lower_the_resolution),
        SEAT_TEST(every_way_out_restores_the_terminal),
        SEAT_TEST(an_error_is_told_on_the_restored_screen),
        SEAT_TEST(a_suspension_gives_the_terminal_back_and_takes_it_again),
        SEAT_TEST(only_the_first_thread_hears_signals),
        SEAT_TEST(a_stalled_terminal_does_not_freeze_the_keys),
        SEAT_TEST(the_shells_own_descriptor_stays_blocking),
        SEAT_TEST(a_window_of_no_size_goes_by_columns_and_lines),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
