#include "cmd/os/signals.h"

#include "render/base/memory.h"

#include <errno.h>
#include <poll.h>
#include <signal.h>
#include <string.h>
#include <termios.h>
#include <unistd.h>

enum { STALLED_TERMINAL_MS = 500 };

static const int caught_signals[] = {SIGHUP,  SIGINT,  SIGQUIT, SIGTERM, SIGALRM,
                                     SIGXCPU, SIGUSR1, SIGUSR2, SIGABRT, SIGTSTP};

/* A handler takes no context, so what it needs is global. */
static struct {
    hx_temporary *volatile temporaries;
    const char *volatile farewell;
    volatile sig_atomic_t terminal, suspended, muted;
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

/* Whether it changed. A job in the background leaves the terminal to whoever has it now. */
static bool set_echo(int terminal, bool echo)
{
    const pid_t foreground = tcgetpgrp(terminal);
    struct termios modes;
    if ((foreground > 0 && foreground != getpgrp()) || tcgetattr(terminal, &modes) != 0 ||
        ((modes.c_lflag & ECHO) != 0) == echo) {
        return false;
    }
    modes.c_lflag ^= ECHO;
    return tcsetattr(terminal, TCSANOW, &modes) == 0;
}

static void restore_echo(void)
{
    if (state.muted != 0) {
        (void)set_echo(state.terminal, true);
        state.muted = 0;
    }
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

static void handle(int number)
{
    const int interrupted_errno = errno;
    restore_echo();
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
    const sigset_t set = caught_set();
    (void)pthread_sigmask(SIG_BLOCK, &set, &mask_before_hold);
}

void hx_signals_release(void)
{
    (void)pthread_sigmask(SIG_SETMASK, &mask_before_hold, NULL);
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

void hx_signals_borrow_terminal(int terminal)
{
    install_handlers();
    hx_signals_hold();
    restore_echo();
    state.terminal = terminal;
    state.suspended = 0;
    state.muted = set_echo(terminal, false);
    hx_signals_release();
}

void hx_signals_set_farewell(const char *farewell)
{
    state.farewell = farewell;
}

void hx_signals_return_terminal(void)
{
    state.farewell = NULL;
    restore_echo();
}

bool hx_signals_were_suspended(void)
{
    return state.suspended != 0;
}
