/* Playing inside tmux, from a shell with job control. The seat is the terminal that tmux draws on.
 */
#include "tests/play/fixture.h"

/* A server of its own, which ends with its one client. */
#define TMUX "exec tmux -u -S socket -f conf new-session 'PS1=\"ready> \" exec sh -i'"
static const char configuration[] = "set -g status off\n"
                                    "set -s escape-time 0\n"
                                    "set-hook -g client-attached 'set -s exit-unattached on'\n"
                                    "set -g default-terminal tmux-256color\n";

static void run_line(seat *self, const char *line, const char *result)
{
    seat_type(self, line);
    seat_await_text(self, result);
}

static void start_in_tmux(seat *self)
{
    write_text(self, "conf", configuration);
    write_text(self, "play", "#!/bin/sh\necho $$ > pid\n" PLAY "--at 4.5,3.5,0\n");
    seat_start(self, "chmod +x play;" TMUX, COLUMNS, ROWS, (seat_manner){0});
    seat_await_text(self, "ready>");
    run_line(self, "stty -g > modes; echo mark$((1+1)); ./play\r", "[q] quit");
}

/* The shell's screen and modes are back, with nothing typed for it, and tmux has no mode left on.
 */
static void expect_shell(seat *self, const char *tag)
{
    seat_await_text(self, "mark2");
    write_text(self, "check",
               "stty -g | cmp -s - modes && tmux display -p \"$1 "
               "#{alternate_on}#{mouse_any_flag}#{mouse_sgr_flag}#{cursor_flag}#{wrap_flag}\"\n");
    char line[64], result[64];
    (void)snprintf(line, sizeof line, "sh check %s\r", tag);
    (void)snprintf(result, sizeof result, "%s 00011", tag);
    run_line(self, line, result);
}

static bool shows_a_new_prompt(seat *self, const void *context)
{
    (void)context;
    bool is_last = false;
    for (int32_t row = 0; row < self->rows; row++) {
        const uint16_t first = terminal_cell(self->terminal, 0, row).glyph;
        const bool is_prompt = first == 'r' && terminal_cell(self->terminal, 7, row).glyph == ' ';
        is_last = first == ' ' ? is_last : is_prompt;
    }
    return is_last && seat_shows(self, "mark2");
}

static void expect_return(seat *self, const char *tag)
{
    seat_await(self, shows_a_new_prompt, NULL, "a prompt");
    expect_shell(self, tag);
}

static void leave_tmux(seat *self)
{
    seat_type(self, "exit\r");
    assert_int_equal(seat_finish(self), 0);
}

static void moving_cameras_and_resizing(void **state)
{
    seat *self = *state;
    start_in_tmux(self);
    await_view(self, "--at 4.5,3.5,0");
    expect_view(self, "\033[A", "--at 4.5,4,0");
    expect_view(self, "\t", "--at 4.5,4,0 --camera orbit");
    expect_view(self, "m", "--at 4.5,4,0 --camera tactical");
    run_line(self, "\033[5~", "z 2.4 m");
    run_line(self, "\033[1~", "z 1.9 m");
    expect_view(self, "\t", "--at 4.5,4,0");
    seat_resize(self, 90, 28);
    await_view(self, "--at 4.5,4,0");
    seat_type(self, "q");
    expect_return(self, "quit");
    leave_tmux(self);
}

static void signals_leave_the_shell_as_it_was(void **state)
{
    seat *self = *state;
    start_in_tmux(self);
    seat_type(self, "\032");
    expect_return(self, "suspended");
    run_line(self, "bg; fg\r", "[q] quit");
    expect_view(self, "w", "--at 4.5,4,0");
    seat_type(self, "\003");
    expect_return(self, "interrupted");

    run_line(self, "./play\r", "[q] quit");
    char *pid = hx_scratch_read(self->scratch, "pid", NULL);
    assert_int_equal(kill((pid_t)strtol(pid, NULL, 10), SIGTERM), 0);
    free(pid);
    expect_return(self, "terminated");
    leave_tmux(self);
}

int main(void)
{
    const struct CMUnitTest tests[] = {SEAT_TEST(moving_cameras_and_resizing),
                                       SEAT_TEST(signals_leave_the_shell_as_it_was)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
