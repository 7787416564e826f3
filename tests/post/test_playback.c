/* The real program: playing on a terminal, and the scene that shows the effects. */
#include "tests/cli/fixture.h"
#include "tests/support/terminal.h"

#include <signal.h>
#include <stdio.h>
#include <sys/wait.h>
#include <termios.h>
#include <time.h>

#define FIRST_FRAME_END "\0337"
#define PLAY "exec hexrender room.snap --size 20x6 --color 256 --glyphs unicode "

static const hx_plumbing window = {.terminal_columns = 80, .terminal_rows = 24};

static bool echoes(const hx_scratch *scratch)
{
    struct termios modes;
    assert_int_equal(tcgetattr(scratch->pipe, &modes), 0);
    return (modes.c_lflag & ECHO) != 0;
}

/* Leaves the ending for hx_scratch_finish to collect. */
static void await_state(const hx_scratch *scratch, int state)
{
    siginfo_t change;
    assert_int_equal(waitid(P_PID, (id_t)scratch->process, &change, state | WNOWAIT), 0);
}

static void keys_are_mute_until_a_signal_ends_or_suspends_it(void **state)
{
    static const int signals[] = {SIGINT, SIGTERM, SIGHUP, SIGUSR1};
    hx_scratch *scratch = *state;
    for (size_t i = 0; i < HX_COUNT(signals); i++) {
        hx_scratch_start(scratch, PLAY "--duration 3600", window);
        const size_t seen = hx_scratch_await(scratch, 0, FIRST_FRAME_END);
        assert_false(echoes(scratch));
        assert_int_equal(kill(scratch->process, SIGTSTP), 0);
        await_state(scratch, WSTOPPED);
        assert_true(echoes(scratch));
        assert_int_equal(kill(scratch->process, SIGCONT), 0);
        (void)hx_scratch_await(scratch, seen, FIRST_FRAME_END);
        assert_false(echoes(scratch));
        assert_int_equal(kill(scratch->process, signals[i]), 0);
        await_state(scratch, WEXITED);
        assert_true(echoes(scratch));
        assert_int_equal(hx_scratch_finish(scratch), 128 + signals[i]);
    }
}

static void the_terminal_is_left_as_it_was_found(void **state)
{
    static const char *const commands[] = {
        PLAY "--path turn.path",
        PLAY "--duration 0.1 --ansi --cast /dev/full",
        "stty -echo <&1; " PLAY "--path turn.path",
    };
    hx_scratch *scratch = *state;
    for (size_t i = 0; i < HX_COUNT(commands); i++) {
        hx_scratch_start(scratch, commands[i], window);
        (void)hx_scratch_await(scratch, 0, "\033[?25h");
        await_state(scratch, WEXITED);
        assert_int_equal(echoes(scratch), i != 2);
        assert_int_equal(hx_scratch_finish(scratch), i == 1 ? 2 : 0);
    }
}

/* Nothing reads the terminal until the sequence should be over, which no machine can keep up with.
 */
static void a_stalled_terminal_skips_to_the_last_frame(void **state)
{
    static const char *const outputs[] = {"", "--ansi --hash=played"};
    static const char path[] =
        "hexrender-path: 1\nkeys: [{time: 0, yaw: 0}, {time: 0.3, yaw: 170}]\n";
#define SPIN \
    "hexrender room.snap --path spin.path --fps 200 --size 80x23 --color truecolor --glyphs " \
    "unicode "
    hx_scratch *scratch = *state;
    hx_scratch_write(scratch, "spin.path", path, sizeof path - 1);
    hx_frame *last = NULL;
    assert_int_equal(hx_frame_create(NULL, 80, 23, &last, NULL), HX_OK);
    assert_int_equal(hx_scratch_run(scratch, SPIN "--ansi --hash=piped"), 0);
    const size_t whole = scratch->out_size;
    test_terminal *terminal = terminal_create(80, 24);
    terminal_feed(terminal, scratch->out, whole);
    terminal_read_frame(terminal, last);
    terminal_destroy(terminal);
    for (size_t i = 0; i < HX_COUNT(outputs); i++) {
        char command[256];
        (void)snprintf(command, sizeof command, SPIN "%s", outputs[i]);
        hx_scratch_start(scratch, command, window);
        (void)hx_scratch_await(scratch, 0, FIRST_FRAME_END);
        assert_int_equal(nanosleep(&(struct timespec){.tv_nsec = 500000000}, NULL), 0);
        assert_int_equal(hx_scratch_finish(scratch), 0);
        assert_true(scratch->out_size < whole / 2);
        terminal = terminal_create(80, 24);
        terminal_feed_raw(terminal, scratch->out, scratch->out_size);
        assert_terminal_shows(terminal, 0, last);
        terminal_destroy(terminal);
    }
    assert_int_equal(hx_scratch_run(scratch, "cmp piped played"), 0);
    hx_frame_destroy(last);
}

static void the_ambush_shows_every_effect(void **state)
{
    static const char *const sights[][2] = {
        {"--time 0 --report", "\"threat\""},
        {"--time 0 --report", "\"loot\""},
        {"--time 0 --report", "\"exit\""},
        {"--time 0 --text", "/ wand of sparks"},
        {"--time 0 --text", "[z] zap"},
        {"--time 0 --text", "You see the stairs down."},
        {"--time 1.5 --text", "!!!"},
        {"--time 2.5 --text", "‖ paused ‖"},
        {"--time 3.2 --report", "\"mean_luminance\": 1"},
        {"--time 7.5 --text", "W o r k s"},
    };
    hx_scratch *scratch = *state;
    for (size_t i = 0; i < HX_COUNT(sights); i++) {
        char command[256];
        (void)snprintf(command, sizeof command,
                       "cd \"$CHECKOUT/scenes\" && hexrender ambush.snap --path ambush.path %s",
                       sights[i][0]);
        expect(hx_scratch_run(scratch, command) == 0 && strstr(scratch->out, sights[i][1]) != NULL,
               scratch, sights[i][1]);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        CLI_TEST(keys_are_mute_until_a_signal_ends_or_suspends_it),
        CLI_TEST(the_terminal_is_left_as_it_was_found),
        CLI_TEST(a_stalled_terminal_skips_to_the_last_frame),
        CLI_TEST(the_ambush_shows_every_effect),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
