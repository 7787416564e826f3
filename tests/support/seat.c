#include "tests/support/seat.h"

#include "cmd/os/machine.h"
#include "tests/support/test.h"

#include <poll.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/ioctl.h>
#include <unistd.h>

/* Not a measure of speed: it only turns a hang into a failure. */
enum { HANG_MICROS = 120 * HX_SECOND };

seat *seat_create(void)
{
    seat *self = hx_allocate(NULL, 1, sizeof *self);
    self->scratch = hx_scratch_create();
    return self;
}

void seat_destroy(seat *self)
{
    hx_scratch_destroy(self->scratch);
    terminal_destroy(self->terminal);
    hx_release(NULL, self->answers.items);
    hx_release(NULL, self->keys.items);
    hx_release(NULL, self);
}

void seat_start(seat *self, const char *command, int32_t columns, int32_t rows, seat_manner manner)
{
    terminal_destroy(self->terminal);
    self->terminal = terminal_create(columns, rows);
    self->manner = manner;
    self->columns = columns;
    self->rows = rows;
    self->delivered = self->cursor_queries = self->answers.count = self->keys.count = 0;
    self->has_ended = false;
    /* The shell waits for a line, so that the modes can be read before anything changes them. */
    char line[1024];
    (void)snprintf(line, sizeof line, "read -r _; export LANG=C.UTF-8 TERM=xterm-256color; %s",
                   command);
    hx_scratch_start(
        self->scratch, line,
        (hx_plumbing){(unsigned short)columns, (unsigned short)rows, .controlling = true});
    assert_int_equal(tcgetattr(self->scratch->pipe, &self->modes), 0);
    seat_type(self, "\n");
}

bool seat_modes_are_restored(const seat *self)
{
    struct termios now;
    const struct termios *was = &self->modes;
    assert_int_equal(tcgetattr(self->scratch->pipe, &now), 0);
    return now.c_iflag == was->c_iflag && now.c_oflag == was->c_oflag &&
           now.c_cflag == was->c_cflag && now.c_lflag == was->c_lflag &&
           memcmp(now.c_cc, was->c_cc, sizeof now.c_cc) == 0;
}

static seat_message message_of(const seat *self, const char *text)
{
    seat_message message = {.due = hx_clock_now() + self->manner.round_trip};
    assert_in_range(snprintf(message.text, sizeof message.text, "%s", text), 0,
                    sizeof message.text - 1);
    return message;
}

static void send_due(const seat *self, seat_message *messages, size_t *count)
{
    while (*count > 0 && messages->due <= hx_clock_now()) {
        const ssize_t written = write(self->scratch->pipe, messages->text, strlen(messages->text));
        (void)written; /* the program may have ended */
        memmove(messages, messages + 1, --*count * sizeof *messages);
    }
}

void seat_type(seat *self, const char *keys)
{
    assert_true(HX_PUSH(NULL, self->keys, message_of(self, keys)));
    send_due(self, self->keys.items, &self->keys.count);
}

void seat_resize(seat *self, int32_t columns, int32_t rows)
{
    const struct winsize window = {(unsigned short)rows, (unsigned short)columns, 0, 0};
    terminal_resize(self->terminal, columns, rows);
    self->columns = columns;
    self->rows = rows;
    assert_int_equal(ioctl(self->scratch->pipe, TIOCSWINSZ, &window), 0);
}

/* Answers the query, if it is one, that starts at `sequence`. */
static void answer(seat *self, const char *sequence)
{
    const seat_manner *manner = &self->manner;
    const char *const pairs[][2] = {
        {"\033[6n", manner->wide_blocks ? "\033[1;3R" : "\033[1;2R"},
        {"\033[c", manner->attributes != NULL ? manner->attributes : "\033[?64;1;22c"},
        {"\033P$qm",
         manner->truecolor ? "\033P1$r0;48:2::1:2:3m\033\\" : "\033P1$r0;48;5;16m\033\\"},
        {"\033[?1002$p", manner->lacks_mouse ? "\033[?1002;0$y" : "\033[?1002;1$y"},
        {"\033[?2026$p", manner->synchronized ? "\033[?2026;2$y" : "\033[?2026;0$y"},
        {"\033[?u", manner->key_protocol ? "\033[?0u" : ""},
    };
    for (size_t i = 0; i < HX_COUNT(pairs); i++) {
        if (strncmp(sequence, pairs[i][0], strlen(pairs[i][0])) == 0) {
            self->cursor_queries += i == 0;
            assert_true(HX_PUSH(NULL, self->answers, message_of(self, pairs[i][1])));
        }
    }
}

/* The length of a sequence or a character; more than `size` if only a part of it has come. */
static size_t length_of(const char *text, size_t size)
{
    const unsigned char first = (unsigned char)text[0];
    if (first != '\033') {
        return first < 0x80 ? 1 : first < 0xE0 ? 2 : 3;
    }
    if (size > 1 && text[1] != '[' && text[1] != 'P') {
        return 2;
    }
    size_t length = 2;
    while (length < size && (text[1] == 'P' ? text[length] != '\\' : text[length] < '@')) {
        length++;
    }
    return length + 1;
}

static void deliver(seat *self)
{
    const char *out = self->scratch->out;
    const size_t from = self->delivered;
    const int64_t rate = self->manner.bytes_a_second;
    const size_t carried = (size_t)((hx_clock_now() - self->delivered_at) * rate / HX_SECOND);
    const size_t waiting = self->scratch->out_size - from;
    const size_t limit = from + (rate > 0 && carried < waiting ? carried : waiting);
    size_t end = from;
    while (end < limit && end + length_of(out + end, limit - end) <= limit) {
        if (out[end] == '\033' && strchr("6c?$", out[end + 2]) != NULL) {
            answer(self, out + end);
        }
        end += length_of(out + end, limit - end);
    }
    self->delivered = end;
    self->delivered_at += rate > 0 ? (hx_micros)(end - from) * HX_SECOND / rate : 0;
    if (!self->manner.is_blind && end > from) {
        terminal_feed_raw(self->terminal, out + from, end - from);
    }
}

void seat_pump(seat *self)
{
    struct pollfd output = {self->has_ended ? -1 : self->scratch->pipe, POLLIN, 0};
    const bool was_idle = self->delivered == self->scratch->out_size;
    if (poll(&output, 1, 1) > 0) {
        self->has_ended = !hx_scratch_read_more(self->scratch);
    }
    self->delivered_at =
        was_idle || self->manner.bytes_a_second == 0 ? hx_clock_now() : self->delivered_at;
    deliver(self);
    send_due(self, self->keys.items, &self->keys.count);
    if (!self->manner.withholds) {
        send_due(self, self->answers.items, &self->answers.count);
    }
}

static void print_row(const seat *self, int32_t row, char *text)
{
    for (int32_t column = 0; column < self->columns; column++) {
        const uint16_t glyph = terminal_cell(self->terminal, column, row).glyph;
        *text++ = (char)(glyph < 128 ? glyph : '#');
    }
    *text = '\0';
}

static bool is_over(seat *self, const void *context)
{
    (void)context;
    return self->has_ended && self->delivered == self->scratch->out_size;
}

void seat_await(seat *self, seat_condition condition, const void *context, const char *what)
{
    const hx_micros deadline = hx_clock_now() + HANG_MICROS;
    while (!condition(self, context)) {
        if (is_over(self, NULL) || hx_clock_now() > deadline) {
            for (int32_t row = 0; row < self->rows; row++) {
                char text[HX_MAX_COLUMNS + 1];
                print_row(self, row, text);
                print_error("%s\n", text);
            }
            fail_msg("waited in vain for %s: %s", what,
                     hx_scratch_read(self->scratch, "../stderr", NULL));
        }
        const size_t before = self->delivered;
        for (int i = 0; i < 10 && self->delivered == before; i++) {
            seat_pump(self);
        }
    }
}

int seat_finish(seat *self)
{
    seat_await(self, is_over, NULL, "the end");
    assert_true(seat_modes_are_restored(self));
    return hx_scratch_finish(self->scratch);
}

bool seat_shows(seat *self, const void *text)
{
    for (int32_t row = self->rows - 1; row >= 0; row--) {
        char shown[HX_MAX_COLUMNS + 1];
        print_row(self, row, shown);
        if (strstr(shown, text) != NULL) {
            return true;
        }
    }
    return false;
}

static bool lacks(seat *self, const void *text)
{
    return !seat_shows(self, text);
}

void seat_await_text(seat *self, const char *text)
{
    seat_await(self, seat_shows, text, text);
}

void seat_await_no_text(seat *self, const char *text)
{
    seat_await(self, lacks, text, "some words to go");
}

typedef struct search {
    size_t from;
    const char *bytes;
} search;

static size_t end_of(const seat *self, const search *wanted)
{
    const char *out = self->scratch->out;
    const char *found =
        self->delivered > wanted->from ? strstr(out + wanted->from, wanted->bytes) : NULL;
    return found != NULL ? (size_t)(found - out) + strlen(wanted->bytes) : SIZE_MAX;
}

static bool has_delivered(seat *self, const void *wanted)
{
    return end_of(self, wanted) <= self->delivered;
}

size_t seat_await_bytes(seat *self, size_t from, const char *bytes)
{
    const search wanted = {from, bytes};
    seat_await(self, has_delivered, &wanted, "some bytes");
    return end_of(self, &wanted);
}
