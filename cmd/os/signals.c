#include "cmd/os/signals.h"

#include "cmd/os/terminal.h"
#include "render/base/error.h"
#include "render/base/memory.h"

#include <errno.h>
#include <poll.h>
#include <signal.h>
#include <string.h>
#include <termios.h>
#include <time.h>
#include <unistd.h>

enum { STALLED_TERMINAL_MS = 500, HUNG_PROGRAM_SECONDS = 5 };

static const int caught_signals[] = {SIGHUP,  SIGINT,  SIGQUIT, SIGTERM, SIGALRM,
                                     SIGXCPU, SIGUSR1, SIGUSR2, SIGABRT, SIGTSTP};
static const int crashes[] = {SIGSEGV, SIGBUS, SIGFPE, SIGILL, SIGABRT};

/* A handler takes no context, so what it needs is global. */
static struct {
    hx_temporary *volatile temporaries;
    const char *volatile farewell;
    volatile sig_atomic_t terminal, suspended, changed_modes;
    struct termios modes; /* as they were before that */
    volatile sig_atomic_t deferring, resized, suspending, ending;
    volatile time_t ending_since;
    bool installed;
} state;

static _Thread_local sigset_t mask_before_hold;

static sigset_t caught_set(void)
{
    sigset_t set;
    (void)sigemptyset(&set);
    for (size_t i = 0; i < HX_COUNT(caught_signals); i++) {
        (void)sigaddset(&set, caught_signals[i]);
    }
    return set;
}

/* Whether it did. A job in the background leaves the terminal to whoever has it now. */
static bool change_modes(int terminal, hx_terminal_use use)
{
    if (hx_is_in_background(terminal) || tcgetattr(terminal, &state.modes) != 0) {
        return false;
    }
    struct termios modes = state.modes;
    modes.c_lflag &= ~(tcflag_t)ECHO;
    if (use == HX_TERMINAL_RAW) {
        /* Without NOFLSH, Ctrl-C would cut the output off in the middle of a sequence. */
        modes.c_lflag = (modes.c_lflag & ~(tcflag_t)(ICANON | IEXTEN)) | ISIG | NOFLSH;
        modes.c_iflag &= ~(tcflag_t)(IXON | ICRNL | INLCR | IGNCR | ISTRIP);
        modes.c_oflag &= ~(tcflag_t)OPOST;
        modes.c_cc[VMIN] = 1;
        modes.c_cc[VTIME] = 0;
    }
    return tcsetattr(terminal, TCSANOW, &modes) == 0;
}

static void restore_modes(void)
{
    if (state.changed_modes != 0 && !hx_is_in_background(state.terminal)) {
        (void)tcsetattr(state.terminal, TCSANOW, &state.modes);
    }
    state.changed_modes = 0;
}

static void send_farewell(void)
{
    const char *farewell = state.farewell;
    struct pollfd terminal = {.fd = state.terminal, .events = POLLOUT};
    if (farewell != NULL && poll(&terminal, 1, STALLED_TERMINAL_MS) > 0 &&
        write(terminal.fd, farewell, strlen(farewell)) > 0) {
        state.farewell = NULL;
    }
}

/* Whether the signal can wait for the program to hear of it. */
static bool defer(int number)
{
    for (size_t i = 0; i < HX_COUNT(crashes); i++) {
        if (number == crashes[i]) {
            return false;
        }
    }
    if (number == SIGTSTP) {
        state.suspending = 1;
        return true;
    }
    if (state.ending == 0) {
        state.ending = number;
        state.ending_since = time(NULL);
    }
    return time(NULL) - state.ending_since < HUNG_PROGRAM_SECONDS;
}

static void handle(int number)
{
    if (state.deferring != 0 && defer(number)) {
        return;
    }
    const int interrupted_errno = errno;
    restore_modes();
    send_farewell();
    if (number == SIGTSTP) {
        state.suspended = 1;
        (void)raise(SIGSTOP);
    } else {
        for (const hx_temporary *file = state.temporaries; file != NULL; file = file->next) {
            (void)unlink(file->path);
        }
        /* Dying of the signal itself is what tells a shell to stop its loop. */
        (void)signal(number, SIG_DFL);
        (void)raise(number);
    }
    errno = interrupted_errno;
}

/* Put off until there is something to undo, which a single frame on standard output never has. */
static void install_handlers(void)
{
    if (state.installed) {
        return;
    }
    state.installed = true;
    const struct sigaction action = {
        .sa_handler = handle, .sa_mask = caught_set(), .sa_flags = SA_RESTART};
    for (size_t i = 0; i < HX_COUNT(caught_signals); i++) {
        struct sigaction before;
        /* One that the caller ignores, as nohup does, stays ignored. */
        if (sigaction(caught_signals[i], NULL, &before) == 0 && before.sa_handler != SIG_IGN) {
            (void)sigaction(caught_signals[i], &action, NULL);
        }
    }
}

void hx_signals_ignore_write_failures(void)
{
    (void)signal(SIGPIPE, SIG_IGN);
    (void)signal(SIGXFSZ, SIG_IGN);
}

void hx_signals_hold(void)
{
    sigset_t set = caught_set();
    (void)sigaddset(&set, SIGCONT);
    (void)sigaddset(&set, SIGWINCH);
    (void)pthread_sigmask(SIG_BLOCK, &set, &mask_before_hold);
}

void hx_signals_release(void)
{
    (void)pthread_sigmask(SIG_SETMASK, &mask_before_hold, NULL);
}

hx_status hx_thread_start(pthread_t *thread, void *(*run)(void *), void *context, hx_error *err)
{
    hx_signals_hold();
    const int failure = pthread_create(thread, NULL, run, context);
    hx_signals_release();
    return failure == 0 ? HX_OK
                        : hx_fail(err, HX_ERROR_MEMORY,
                                  "cannot start a thread: out of memory, or too many processes");
}

void hx_signals_add_temporary(hx_temporary *temporary)
{
    install_handlers();
    temporary->next = state.temporaries;
    state.temporaries = temporary;
}

void hx_signals_forget_temporary(hx_temporary *temporary)
{
    hx_temporary *volatile *link = &state.temporaries;
    while (*link != temporary) {
        link = &(*link)->next;
    }
    *link = temporary->next;
}

void hx_signals_borrow_terminal(int terminal, hx_terminal_use use)
{
    install_handlers();
    hx_signals_hold();
    restore_modes();
    state.terminal = terminal;
    state.suspended = 0;
    state.changed_modes = change_modes(terminal, use);
    hx_signals_release();
}

void hx_signals_set_farewell(const char *farewell)
{
    state.farewell = farewell;
}

void hx_signals_return_terminal(void)
{
    state.farewell = NULL;
    restore_modes();
}

bool hx_signals_were_suspended(void)
{
    return state.suspended != 0;
}

static void note_resize(int number)
{
    state.resized = 1;
    if (number == SIGCONT) {
        state.suspending = 0;
    }
}

void hx_signals_defer(void)
{
    install_handlers();
    state.deferring = 1;
    /* After a stop that was not ours, the shell has written on the screen. */
    const struct sigaction redraw = {.sa_handler = note_resize, .sa_flags = SA_RESTART};
    (void)sigaction(SIGWINCH, &redraw, NULL);
    (void)sigaction(SIGCONT, &redraw, NULL);
    const struct sigaction crash = {.sa_handler = handle};
    for (size_t i = 0; i < HX_COUNT(crashes); i++) {
        struct sigaction before;
        if (sigaction(crashes[i], NULL, &before) == 0 && before.sa_handler == SIG_DFL) {
            (void)sigaction(crashes[i], &crash, NULL);
        }
    }
}

hx_signal_news hx_signals_take_news(void)
{
    if (state.ending != 0) {
        return HX_NEWS_END;
    }
    if (state.suspending != 0) {
        return HX_NEWS_SUSPEND;
    }
    if (state.resized != 0) {
        state.resized = 0;
        return HX_NEWS_REDRAW;
    }
    return HX_NEWS_NONE;
}

/* The rest of the job may have stopped, and been continued, before this program was ready. */
void hx_signals_suspend(void)
{
    while (state.ending == 0 && (state.suspending != 0 || hx_is_in_background(state.terminal))) {
        (void)raise(SIGSTOP);
    }
}

void hx_signals_stop_deferring(void)
{
    state.deferring = 0;
    if (state.ending != 0) {
        (void)raise(state.ending);
    }
}
