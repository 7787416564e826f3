/* The program on a pseudo-terminal, and under signals. */
#include "tests/cli/fixture.h"
#include "tests/support/terminal.h"

#include <signal.h>
#include <stdio.h>
#include <sys/wait.h>

#define HIDE_CURSOR "\033[?25l"
#define SHOW_CURSOR "\033[?25h"
#define FIRST_FRAME_END "\0337"
#define CAPABLE "LANG=C.UTF-8 TERM=xterm-256color COLORTERM=truecolor "

static const hx_plumbing window = {.terminal_columns = 80, .terminal_rows = 24};

static char *without_returns(const char *text)
{
    char *copy = strdup(text);
    char *end = copy;
    for (; *text != '\0'; text++) {
        *end = *text;
        end += *text != '\r';
    }
    *end = '\0';
    return copy;
}

static void a_lone_terminal_gets_what_it_can_show(void **state)
{
    static const struct {
        unsigned short columns, rows;
        const char *environment, *options;
        const char *same_as; /* the options that give those bytes in a pipe */
        const char *message;
    } cases[] = {
        {80, 24, CAPABLE, "", "--size 80x23", NULL},
        {300, 21, CAPABLE, "", "--size 80x20", NULL},
        {40, 90, CAPABLE, "", "--size 40x15", NULL},
        {1, 1, CAPABLE, "", "--size 1x1", NULL},
        {80, 0, CAPABLE, "", "", NULL},
        {80, 24, CAPABLE, "--ansi=/dev/stdout", "--size 80x23", NULL},
        {80, 24, CAPABLE "COLORTERM=", "", "--size 80x23 --color 256", "HEXWORK_FORCE_TC=1"},
        {80, 24, CAPABLE "STY=1.pts", "", "--size 80x23 --color 256", "using --color 256"},
        {80, 24, CAPABLE "COLORTERM= TERM=xterm-kitty", "", "--size 80x23", NULL},
        {80, 24, CAPABLE "NO_COLOR=1", "", "--size 80x23 --color none", "NO_COLOR is set"},
        {80, 24, CAPABLE "NO_COLOR=", "", "--size 80x23", NULL},
        {80, 24, CAPABLE "TERM=dumb", "", "--size 80x23 --color none", "TERM is dumb"},
        {80, 24, "LANG=C.UTF-8 HEXWORK_FORCE_TC=1", "", "--size 80x23", NULL},
        {80, 24, CAPABLE "LANG=C LC_CTYPE=xx_XX.utf8", "", "--size 80x23", NULL},
        {80, 24, CAPABLE "LC_ALL=C", "", "--size 80x23 --glyphs ascii", "--glyphs unicode"},
        {80, 24, "LANG=C.UTF-8 TERM=linux", "", "--size 80x23 --color 16 --glyphs ascii",
         ") and --glyphs ascii"},
        {80, 24, "NO_COLOR=1", "--size 9x5 --color 256 --glyphs unicode", "--size 9x5 --color 256",
         NULL},
        {80, 24, "LANG=C.UTF-8", "--text", "--text --size 80x23", NULL},
        {80, 24, "NO_COLOR=1", "--hash", "--hash", NULL},
        {80, 24, "NO_COLOR=1", "--ansi --png a.png", "", "does not fit this window; --size 80x23"},
    };
    hx_scratch *scratch = *state;
    for (size_t i = 0; i < HX_COUNT(cases); i++) {
        char command[256];
        (void)snprintf(command, sizeof command, "%s hexrender room.snap %s", cases[i].environment,
                       cases[i].options);
        hx_scratch_start(
            scratch, command,
            (hx_plumbing){.terminal_columns = cases[i].columns, .terminal_rows = cases[i].rows});
        expect(hx_scratch_finish(scratch) == 0 && said_only(scratch, cases[i].message), scratch,
               command);
        char *shown = without_returns(scratch->out);
        char piped[256];
        (void)snprintf(piped, sizeof piped, "hexrender room.snap %s", cases[i].same_as);
        expect(hx_scratch_run(scratch, piped) == 0 && strcmp(scratch->out, shown) == 0, scratch,
               command);
        free(shown);
    }
}

static void a_terminal_is_spared_png_bytes(void **state)
{
    hx_scratch *scratch = *state;
    hx_scratch_start(scratch, "hexrender room.snap --png /dev/stdout", window);
    assert_int_equal(hx_scratch_finish(scratch), 2);
    assert_int_equal(scratch->out_size, 0);
    assert_true(said_only(scratch, "a PNG would garble the terminal"));
}

static void assert_cursor_was_given_back(const hx_scratch *scratch)
{
    const size_t length = strlen(SHOW_CURSOR);
    assert_int_equal(count_of(scratch->out, HIDE_CURSOR), count_of(scratch->out, SHOW_CURSOR));
    assert_memory_equal(scratch->out, HIDE_CURSOR, length);
    assert_string_equal(scratch->out + scratch->out_size - length, SHOW_CURSOR);
}

static void a_sequence_ends_on_its_last_frame(void **state)
{
    hx_scratch *scratch = *state;
    hx_frame *last = NULL;
    assert_int_equal(hx_frame_create(NULL, 80, 23, &last, NULL), HX_OK);
    test_terminal *alone = terminal_create(80, 24);
    test_terminal *played = terminal_create(80, 24);
    assert_int_equal(
        hx_scratch_run(scratch, "hexrender room.snap --path turn.path --frame 6 --size 80x23"), 0);
    terminal_feed(alone, scratch->out, scratch->out_size);
    terminal_read_frame(alone, last);

    hx_scratch_start(scratch, CAPABLE "hexrender room.snap --path turn.path", window);
    assert_int_equal(hx_scratch_finish(scratch), 0);
    assert_cursor_was_given_back(scratch);
    terminal_feed_raw(played, scratch->out, scratch->out_size);
    assert_terminal_shows(played, 0, last);
    assert_true(terminal_cursor_is_at(played, 0, 23));
    terminal_destroy(alone);
    terminal_destroy(played);
    hx_frame_destroy(last);
}

static void a_file_is_not_paced_and_keeps_its_cursor(void **state)
{
    /* Paced, these ten minutes would outlast the limit on a hang. */
    hx_scratch *scratch = *state;
    assert_int_equal(hx_scratch_run(scratch, "hexrender room.snap --size 4x2 --duration 600 --fps 1"
                                             " > a; grep -c '?25' a"),
                     1);
    assert_string_equal(scratch->out, "0\n");
}

/* Paced, the sequence is still running whenever the signal comes. */
static const char long_sequence[] =
    "export " CAPABLE "; exec hexrender room.snap --size 40x12 --path turn.path --duration 3600 "
    "--threads 2 --ansi --png a.png --cast old";

static void a_signal_restores_the_cursor_and_drops_the_files(void **state)
{
    static const int signals[] = {SIGINT, SIGTERM, SIGHUP};
    hx_scratch *scratch = *state;
    hx_scratch_write(scratch, "old", "old", 3);
    for (size_t i = 0; i < HX_COUNT(signals); i++) {
        char *before = inventory(scratch);
        hx_scratch_start(scratch, long_sequence, window);
        /* Into the second frame. */
        (void)hx_scratch_await(scratch, hx_scratch_await(scratch, 0, FIRST_FRAME_END), "\033");
        assert_int_equal(kill(scratch->process, signals[i]), 0);
        assert_int_equal(hx_scratch_finish(scratch), 128 + signals[i]);
        assert_cursor_was_given_back(scratch);
        test_terminal *terminal = terminal_create(80, 24);
        terminal_feed_raw(terminal, scratch->out, scratch->out_size);
        assert_true(terminal_cursor_is_at(terminal, 0, 12));
        terminal_destroy(terminal);
        expect_inventory(scratch, before, long_sequence);
    }
}

static void a_signal_ends_a_blocked_write(void **state)
{
    hx_scratch *scratch = *state;
    char *before = inventory(scratch);
    hx_scratch_start(scratch, long_sequence, (hx_plumbing){0});
    (void)hx_scratch_await(scratch, 0, "\n");
    assert_int_equal(kill(scratch->process, SIGTERM), 0);
    /* It must die while nothing drains its pipe. */
    siginfo_t ending;
    assert_int_equal(waitid(P_PID, (id_t)scratch->process, &ending, WEXITED | WNOWAIT), 0);
    assert_int_equal(hx_scratch_finish(scratch), 128 + SIGTERM);
    expect_inventory(scratch, before, long_sequence);
}

static void a_suspended_sequence_starts_afresh(void **state)
{
    hx_scratch *scratch = *state;
    hx_scratch_start(scratch, long_sequence, window);
    size_t seen = hx_scratch_await(scratch, 0, FIRST_FRAME_END);
    assert_int_equal(kill(scratch->process, SIGTSTP), 0);
    seen = hx_scratch_await(scratch, seen, SHOW_CURSOR);
    int status = 0;
    assert_int_equal(waitpid(scratch->process, &status, WUNTRACED), scratch->process);
    assert_true(WIFSTOPPED(status));
    assert_int_equal(kill(scratch->process, SIGCONT), 0);
    seen = hx_scratch_await(scratch, seen, HIDE_CURSOR);
    const size_t end = hx_scratch_await(scratch, seen, FIRST_FRAME_END);
    assert_int_equal(count_of(scratch->out + seen, "\n") - count_of(scratch->out + end, "\n"), 12);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        CLI_TEST(a_lone_terminal_gets_what_it_can_show),
        CLI_TEST(a_terminal_is_spared_png_bytes),
        CLI_TEST(a_sequence_ends_on_its_last_frame),
        CLI_TEST(a_file_is_not_paced_and_keeps_its_cursor),
        CLI_TEST(a_signal_restores_the_cursor_and_drops_the_files),
        CLI_TEST(a_signal_ends_a_blocked_write),
        CLI_TEST(a_suspended_sequence_starts_afresh),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
