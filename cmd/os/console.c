#include "cmd/os/console.h"

#include "cmd/os/machine.h"
#include "cmd/os/message.h"
#include "cmd/os/signals.h"
#include "render/base/fixed.h"

#include <fcntl.h>
#include <poll.h>
#include <termios.h>
#include <unistd.h>

/* The alternate screen, with no cursor and no wrapping; drags, in the long form; the focus. */
#define TAKE_OVER \
    "\033[?1049h\033[?25l\033[?7l\033[0m\033[H\033[2J\033[?1002h\033[?1006h\033[?1004h"
/* The screen is cleared for a terminal that has only the one. */
#define GIVE_BACK \
    "\033[?2026l\033[?1004l\033[?1006l\033[?1002l\033[0m\033[H\033[2J\033[?7h\033[?1049l\033[?25h"
#define PUSH_KEY_PROTOCOL "\033[>15u"
#define POP_KEY_PROTOCOL "\033[<u"

#define ASK_ATTRIBUTES "\033[c"
#define ASK_THE_REST \
    "\033[48:2:1:2:3m\033P$qm\033\\\033[0m\033[?1002$p\033[?1004$p\033[?2026$p\033[?u"

enum { MOUSE_MODE = 1002, FOCUS_MODE = 1004, SYNCHRONIZED_MODE = 2026 };
enum { PARTING_MICROS = 2 * HX_SECOND, MICROS_A_MILLI = 1000 };

/* The terminal is opened afresh: the shell shares the standard streams, and would find them
 * non-blocking too. */
hx_status hx_console_open(hx_console *console, hx_error *err)
{
    const int flags = O_RDWR | O_NOCTTY | O_NONBLOCK | O_CLOEXEC;
    char name[256];
    const bool is_named = ttyname_r(STDOUT_FILENO, name, sizeof name) == 0;
    *console = (hx_console){.terminal = is_named ? open(name, flags) : -1};
    if (console->terminal < 0) {
        console->terminal = open("/dev/tty", flags);
    }
    return console->terminal >= 0 ? HX_OK : hx_fail_system(err, "the terminal", "open it");
}

void hx_console_close(hx_console *console)
{
    hx_console_leave(console);
    (void)close(console->terminal);
    hx_buffer_release(&console->output);
}

hx_status hx_console_send(hx_console *console, const char *text, hx_error *err)
{
    return hx_buffer_append(&console->output, text, strlen(text), err);
}

static const char *farewell(const hx_console *console)
{
    return console->answers.key_releases == HX_YES ? POP_KEY_PROTOCOL GIVE_BACK : GIVE_BACK;
}

hx_status hx_console_enter(hx_console *console, hx_error *err)
{
    HX_TRY(hx_console_send(
        console, console->answers.key_releases == HX_YES ? TAKE_OVER PUSH_KEY_PROTOCOL : TAKE_OVER,
        err));
    /* This stops a job that is in the background, until it is brought forward. */
    (void)tcdrain(console->terminal);
    hx_signals_borrow_terminal(console->terminal, HX_TERMINAL_RAW);
    hx_signals_set_farewell(farewell(console));
    console->is_entered = true;
    return HX_OK;
}

hx_status hx_console_probe(hx_console *console, bool may_use_unicode, hx_error *err)
{
    console->probed_at = hx_clock_now();
    console->open_queries++;
    HX_TRY(hx_console_send(console, may_use_unicode ? "█" HX_ASK_CURSOR : HX_ASK_CURSOR, err));
    HX_TRY(hx_console_send(console, hx_terminal_mishandles_queries() ? "" : ASK_THE_REST, err));
    /* A terminal that prints part of a query gets it wiped at once. */
    return hx_console_send(console, "\033[H\033[2J" ASK_ATTRIBUTES, err);
}

bool hx_console_is_drained(const hx_console *console)
{
    return console->output.size == 0;
}

static void write_some(hx_console *console)
{
    hx_buffer *output = &console->output;
    const ssize_t written =
        write(console->terminal, output->data + console->written, output->size - console->written);
    console->written += written > 0 ? (size_t)written : 0;
    console->is_gone |= written < 0 && errno != EAGAIN && errno != EINTR;
    if (console->written == output->size) {
        output->size = console->written = 0;
    }
}

static bool read_some(hx_console *console)
{
    const ssize_t got = read(console->terminal, console->input + console->input_size,
                             sizeof console->input - console->input_size);
    console->input_size += got > 0 ? (size_t)got : 0;
    console->is_gone |= got == 0 || (got < 0 && errno != EAGAIN && errno != EINTR);
    return got > 0;
}

void hx_console_wait(hx_console *console, hx_micros until)
{
    const bool is_sending = !hx_console_is_drained(console);
    while (!console->is_gone) {
        const hx_micros left = until - hx_clock_now();
        struct pollfd wanted = {console->terminal, is_sending ? POLLIN | POLLOUT : POLLIN, 0};
        if (poll(&wanted, 1,
                 hx_clamp_wide((left + MICROS_A_MILLI - 1) / MICROS_A_MILLI, 0, INT32_MAX)) <= 0) {
            return;
        }
        if ((wanted.revents & POLLOUT) != 0) {
            write_some(console);
        }
        if (((wanted.revents & ~POLLOUT) != 0 && read_some(console)) || left <= 0 ||
            (is_sending && hx_console_is_drained(console))) {
            return;
        }
    }
}

static void note_mode(hx_answers *answers, const hx_heard *heard)
{
    hx_answer *answer = heard->mode == MOUSE_MODE          ? &answers->mouse
                        : heard->mode == FOCUS_MODE        ? &answers->focus
                        : heard->mode == SYNCHRONIZED_MODE ? &answers->synchronized
                                                           : NULL;
    if (answer != NULL) {
        *answer = heard->usable ? HX_YES : HX_NO;
    }
}

static void note_answer(hx_console *console, hx_heard *heard)
{
    hx_answers *answers = &console->answers;
    if (heard->kind == HX_HEARD_CURSOR && console->round_trip == 0) {
        console->round_trip = hx_clock_now() - console->probed_at + 1;
        answers->narrow_blocks = heard->column > 1 ? HX_NO : HX_YES;
    } else if (heard->kind == HX_HEARD_ATTRIBUTES) {
        console->is_probed = true;
        console->open_queries = hx_max(console->open_queries - 1, 0);
    } else if (heard->kind == HX_HEARD_MODE) {
        note_mode(answers, heard);
    } else if (heard->kind == HX_HEARD_TRUECOLOR) {
        answers->truecolor = heard->usable ? HX_YES : HX_NO;
    } else if (heard->kind == HX_HEARD_KEY_PROTOCOL && answers->key_releases != HX_YES &&
               console->is_entered && hx_console_send(console, PUSH_KEY_PROTOCOL, NULL) == HX_OK) {
        answers->key_releases = HX_YES;
        hx_signals_set_farewell(farewell(console));
    }
}

bool hx_console_hear(hx_console *console, hx_heard *heard)
{
    const size_t length = hx_keys_read((hx_bytes){console->input, console->input_size}, heard);
    if (length == 0) {
        /* A lone escape is reported at once but kept, in case a slow link has cut a sequence. */
        if (console->input_size != 1 || console->input[0] != '\033' || console->told_of_escape) {
            return false;
        }
        *heard = (hx_heard){HX_HEARD_TYPED, .key = HX_KEY_ESCAPE};
        return console->told_of_escape = true;
    }
    /* Some terminals take up the key protocol without its releases, so one must be seen first. */
    console->reports_releases |=
        heard->kind == HX_HEARD_RELEASED || heard->kind == HX_HEARD_REPEATED;
    if (heard->kind == HX_HEARD_TYPED && length > 1 && console->input[0] == '\033' &&
        heard->key < HX_KEY_WHEEL_UP && console->reports_releases) {
        heard->kind = HX_HEARD_PRESSED;
    }
    if (length == 1 && console->told_of_escape) {
        *heard = (hx_heard){0};
    }
    console->told_of_escape = false;
    console->input_size -= length;
    memmove(console->input, console->input + length, console->input_size);
    note_answer(console, heard);
    return true;
}

/* The rest of a frame is dropped, from the next sequence on. */
static void cut_output_short(hx_console *console)
{
    hx_buffer *output = &console->output;
    if (console->written > 0) {
        const uint8_t *next =
            memchr(output->data + console->written, '\033', output->size - console->written);
        output->size = next != NULL ? (size_t)(next - output->data) : output->size;
    }
}

static void swallow_input(hx_console *console, hx_micros until)
{
    hx_console_wait(console, until);
    for (hx_heard heard; hx_console_hear(console, &heard);) {
    }
}

void hx_console_leave(hx_console *console)
{
    if (!console->is_entered) {
        return;
    }
    console->is_entered = false;
    cut_output_short(console);
    const bool is_queued = hx_console_send(console, farewell(console), NULL) == HX_OK;
    const hx_micros deadline = hx_clock_now() + PARTING_MICROS;
    /* Answers come in order, so one more marks the end of them, and of the mouse's reports. A
     * terminal that has never answered is only given the rest of its first chance. */
    const bool answers = console->is_probed || console->round_trip > 0;
    if (answers && hx_console_send(console, ASK_ATTRIBUTES, NULL) == HX_OK) {
        console->open_queries++;
    }
    while (!console->is_gone && !hx_console_is_drained(console) && hx_clock_now() < deadline) {
        swallow_input(console, deadline);
    }
    const hx_micros last_chance =
        answers ? hx_clock_now() + PARTING_MICROS : console->probed_at + PARTING_MICROS;
    if (!hx_console_is_drained(console)) {
        /* It has stalled. The farewell takes the place of the frames that it has yet to read. */
        (void)tcflush(console->terminal, TCOFLUSH);
        console->open_queries = 0;
    }
    if (!hx_console_is_drained(console) || !is_queued) {
        (void)!write(console->terminal, farewell(console), strlen(farewell(console)));
    }
    console->output.size = console->written = 0;
    hx_signals_set_farewell(NULL);
    while (!console->is_gone && console->open_queries > 0 && hx_clock_now() < last_chance) {
        swallow_input(console, last_chance);
    }
    console->input_size = 0;
    (void)tcflush(console->terminal, TCIFLUSH);
    hx_signals_return_terminal();
}
